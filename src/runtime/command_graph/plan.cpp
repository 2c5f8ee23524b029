#include "runtime/command_graph/plan.hpp"

#include "runtime/command_graph/flatten.hpp"
#include "runtime/graph/batch.hpp"

#include <set>
#include <tuple>

namespace scythe::runtime {
namespace {

using Indices = std::vector<std::size_t>;

bool involves_host(const Task &task, Device &device) {
  return task.host_work || std::ranges::any_of(task.buffers, [&](const BufferUse &buffer) {
           return buffer.place != place_for(device);
         });
}

/// The nodes of each stage, in an order in which the stages could run. A device's node joins the
/// batch of those that have as many host nodes on their longest way from a root.
std::vector<Indices> partition(const std::vector<FlatNode> &nodes, Device &device) {
  // A batch has an even wave, and each host node that follows it the next.
  Indices wave_of;
  std::map<std::pair<std::size_t, std::size_t>, Indices> by_wave;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    std::size_t wave = 0;
    for (const std::size_t earlier : nodes[index].after)
      wave = std::max(wave, wave_of[earlier] + wave_of[earlier] % 2);
    const bool stands_alone = involves_host(*nodes[index].task, device);
    wave_of.push_back(wave + stands_alone);
    by_wave[{wave_of.back(), stands_alone ? index : 0}].push_back(index);
  }

  std::vector<Indices> stages;
  stages.reserve(by_wave.size());
  for (auto &[wave, members] : by_wave)
    stages.push_back(std::move(members));
  return stages;
}

/// One use for each region: the first says whether its contents are needed.
std::vector<BufferUse> merge_buffers(const std::vector<FlatNode> &nodes, const Indices &members) {
  std::vector<BufferUse> merged;
  std::map<std::tuple<Storage *, std::size_t, std::size_t, Place>, BufferUse> by_region;
  for (const std::size_t member : members) {
    std::set<const BufferUse *> first_used_here;
    for (const BufferUse &buffer : nodes[member].task->buffers) {
      const Region &region = buffer.use.region;
      const auto [entry, is_new] = by_region.try_emplace(
          {buffer.storage.get(), region.offset, region.bytes, buffer.place}, buffer);
      Use &use = entry->second.use;
      if (is_new)
        first_used_here.insert(&entry->second);
      if (first_used_here.contains(&entry->second))
        use.needs_contents = use.needs_contents || buffer.use.needs_contents;
      use.writes = use.writes || buffer.use.writes;
    }
  }
  merged.reserve(by_region.size());
  for (auto &[region, buffer] : by_region)
    merged.push_back(std::move(buffer));
  return merged;
}

Operation batch_of(const std::vector<FlatNode> &nodes, const Indices &members, Device &device,
                   const std::shared_ptr<const Outline> &owner) {
  std::vector<Batch::Entry> entries;
  bool has_work = false;
  for (const std::size_t member : members) {
    Batch::Entry &entry = entries.emplace_back(Batch::Entry{nodes[member].task->operation(), {}});
    has_work = has_work || !entry.operation.is_empty();
    for (const std::size_t earlier : nodes[member].after)
      if (const auto found = std::ranges::lower_bound(members, earlier); *found == earlier)
        entry.after.push_back(found - members.begin());
  }
  if (!has_work)
    return {};
  return {Replay{std::make_shared<Batch>(device, std::move(entries), owner)}, {}};
}

} // namespace

Plan::Plan(std::shared_ptr<const Outline> outline, Device &device) : outline_(std::move(outline)) {
  const std::vector<FlatNode> nodes = flatten(*outline_);
  Indices stage_of(nodes.size());
  for (const Indices &members : partition(nodes, device)) {
    std::set<std::size_t> after;
    for (const std::size_t member : members) {
      stage_of[member] = stages_.size();
      for (const std::size_t earlier : nodes[member].after)
        after.insert(stage_of[earlier]);
    }
    after.erase(stages_.size());
    stages_.push_back({batch_of(nodes, members, device, outline_),
                       nodes[members.front()].task->host_work,
                       merge_buffers(nodes, members),
                       {after.begin(), after.end()}});
  }
}

Event Plan::Stage::submit(Lane &lane, Events dependencies, Sequence sequence) const {
  for (const auto &[storage, use, place] : buffers)
    storage->prepare(use, place, &lane, dependencies);
  Event event = host_work ? lane.submit_host_work(host_work, std::move(dependencies), sequence)
                          : lane.submit(Operation(operation), std::move(dependencies), sequence);
  for (const auto &[storage, use, place] : buffers)
    storage->record(use, place, event);
  return event;
}

Event Plan::submit(Lane &lane, Events dependencies, Sequence sequence) const {
  if (stages_.size() == 1 && !stages_.front().host_work)
    return stages_.front().submit(lane, std::move(dependencies), sequence);

  // Two empty commands give the graph its place in the queue. The stages run between them.
  const Event start = lane.submit({}, std::move(dependencies), sequence);
  Events events;
  for (const Stage &stage : stages_) {
    Events after{start};
    for (const std::size_t earlier : stage.after)
      after.push_back(events[earlier]);
    events.push_back(stage.submit(lane, std::move(after), Sequence::aside));
  }
  events.push_back(start);
  Event end = lane.submit({}, std::move(events), sequence);
  if (lane.is_profiled())
    end.source->as_command()->take_start_from(start.source->as_command()->shared_from_this());
  return end;
}

} // namespace scythe::runtime
