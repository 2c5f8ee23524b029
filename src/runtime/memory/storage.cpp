#include "runtime/memory/storage.hpp"

#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"
#include "runtime/native/mirror.hpp"

#include <utility>

namespace scythe::runtime {
namespace {

struct UsersOfTwins : std::vector<std::weak_ptr<Storage>> {};

bool can_copy_directly(const Device &from, const Device &to) {
  return &from.platform() == &to.platform() && !from.is_twin() && !to.is_twin();
}

} // namespace

Storage::Storage(std::size_t bytes, sycl::detail::BufferSource source)
    : bytes_(bytes), segments_{{0, {}}, {bytes, {}}} {
  if (source.data != nullptr)
    mark_initialised();
  replicas_ = std::make_shared<Replicas>(bytes, std::move(source));
}

Storage::~Storage() {
  print_errors_of("while destroying a buffer", [this] {
    run_after(users({0, bytes_}), [last_owner = std::move(replicas_)] {});
  });
}

std::unique_lock<std::mutex> Storage::lock_all() {
  struct Lock : std::mutex {};
  return std::unique_lock<std::mutex>(immortal<Lock>());
}

void Storage::mark_initialised() { segments_[0].current[host_place] = {}; }

Storage::Segments::iterator Storage::cut_at(std::size_t offset) {
  const auto around = std::prev(segments_.upper_bound(offset));
  return segments_.try_emplace(offset, around->second).first;
}

void Storage::Segment::add_reader(const Event &event) {
  // Sweeping only when the vector would grow keeps the cost of a submission level.
  if (readers.size() == readers.capacity()) {
    std::erase_if(readers, std::mem_fn(&Event::is_complete));
    readers.reserve(2 * readers.size());
  }
  if (!readers.empty() && readers.back().source == event.source)
    readers.back().ticket = std::max(readers.back().ticket, event.ticket);
  else
    readers.push_back(event);
}

void Storage::fetch(Segment &segment, Region region, Place place, Lane *lane) {
  if (segment.current.empty() || segment.current.contains(place))
    return;

  // The host sorts first, and is the only source that every back end can read.
  Place from = segment.current.begin()->first;
  if (from != host_place && place != host_place && !can_copy_directly(*from, *place)) {
    fetch(segment, region, host_place, nullptr);
    from = host_place;
  }

  // The source follows the writer, which followed every use of the bytes being replaced.
  const Event ready = segment.current[from];
  Lane &carrier = place == host_place ? *ready.source->lane() : *lane;
  const Copy copy{replicas_->address_at(place) + region.offset,
                  replicas_->address_at(from) + region.offset, region.bytes};
  const Event arrival = carrier.submit({copy, {}}, {ready}, Sequence::aside);
  segment.current[place] = arrival;
  segment.add_reader(arrival);
}

void Storage::prepare(const Use &use, Place place, Lane *lane, Events &dependencies) {
  const auto last = cut_at(use.region.end());
  for (auto it = cut_at(use.region.offset); it != last; ++it) {
    auto &[offset, segment] = *it;
    if (use.needs_contents)
      fetch(segment, {offset, std::next(it)->first - offset}, place, lane);

    const auto here = segment.current.find(place);
    dependencies.push_back(here != segment.current.end() ? here->second : segment.writer);
    if (use.writes)
      dependencies.insert(dependencies.end(), segment.readers.begin(), segment.readers.end());
  }
}

void Storage::evacuate(Place twin) {
  // Declared first, because a storage must not die under the lock.
  std::vector<std::shared_ptr<Storage>> storages;
  const auto lock = lock_all();
  for (const auto &reference : immortal<UsersOfTwins>())
    if (auto storage = reference.lock())
      storages.push_back(std::move(storage));

  for (const auto &storage : storages)
    for (auto it = storage->segments_.begin(); it->first != storage->bytes_; ++it) {
      auto &[offset, segment] = *it;
      if (segment.current.size() == 1 && segment.current.contains(twin))
        storage->fetch(segment, {offset, std::next(it)->first - offset}, host_place, nullptr);
      segment.current.erase(twin);
    }
}

void Storage::write_through(Lane &lane) {
  if (origin && &origin->device() == &lane.device())
    origin->update(*this, lane);
}

void Storage::record(const Use &use, Place place, const Event &event) {
  if (place != host_place && place->is_twin() && !std::exchange(has_been_on_twin_, true)) {
    std::erase_if(immortal<UsersOfTwins>(), [](const auto &other) { return other.expired(); });
    immortal<UsersOfTwins>().push_back(weak_from_this());
  }
  const auto first = cut_at(use.region.offset);
  const auto last = cut_at(use.region.end());
  if (!use.writes) {
    for (auto it = first; it != last; ++it)
      it->second.add_reader(event);
  } else if (first != last) {
    first->second = {.writer = event, .readers = {}, .current = {{place, event}}};
    segments_.erase(std::next(first), last);
    ++version_;
  }
}

Events Storage::users(Region region) {
  Events events;
  prepare({.region = region, .needs_contents = false, .writes = true}, host_place, nullptr, events);
  return events;
}

} // namespace scythe::runtime
