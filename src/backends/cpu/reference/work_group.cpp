#include "backends/cpu/reference/work_group.hpp"

#include "backends/cpu/reference/attendance.hpp"
#include "backends/cpu/sanitiser.hpp"

#include <cstdio>
#include <utility>

namespace scythe::backend::cpu {
namespace {

using State = Item::State;

constexpr std::uint32_t atomics_between_yields = 64;

/// Code that the plugin did not see marks no steps. There the kind of operation is all that we can
/// trust, because an optimiser may have made several calls of one.
bool go_together(const Item &a, const Item &b, std::uint32_t live) {
  return a.collective.resolve == b.collective.resolve &&
         a.collective.variant == b.collective.variant &&
         (a.collective.members & live) == (b.collective.members & live) &&
         (a.collective.members != 0 || a.place == b.place);
}

template <typename Test> std::uint32_t lanes_where(std::span<const Item> sub_group, Test test) {
  std::uint32_t lanes = 0;
  for (std::size_t lane = 0; lane < sub_group.size(); ++lane)
    lanes |= std::uint32_t{test(sub_group[lane])} << lane;
  return lanes;
}

/// Nothing can advance: lanes that are still at an operation go on without a result, to raise.
bool release_stranded(std::span<Item> sub_group) {
  bool has_released = false;
  for (Item &lane : sub_group) {
    if (lane.state == State::at_collective) {
      lane.collective.resolve = nullptr;
      lane.state = State::ready;
      has_released = true;
    }
  }
  return has_released;
}

/// Stands for a meeting that only counts the lanes.
void resolve_roll_call(std::span<Item *const>) {}

bool comes_before(const Item &a, const Item &b) {
  if (const auto order = a.place <=> b.place; order != 0)
    return order < 0;
  return std::less()(a.collective.return_address, b.collective.return_address);
}

} // namespace

WorkGroup &WorkGroup::inside(const char *operation) {
  if (current_ == nullptr) {
    std::fprintf(stderr, "scythe: %s is possible only inside a kernel\n", operation);
    std::abort();
  }
  return *current_;
}

void WorkGroup::prepare(const KernelRun &run) {
  run_ = &run;
  // Memory is fresh and of the exact size, so that a sanitiser sees an overrun.
  state_.local_memory = {};
  state_.group_memory.clear();
  state_.items.clear();
  if (run.kernel->item_stack_bytes > stack_bytes_) {
    stack_bytes_ = run.kernel->item_stack_bytes;
    fibers_.clear();
  }
}

std::uint64_t WorkGroup::linear_id() const {
  const std::uint64_t *count = context().group_count;
  return (state_.id[2] * count[1] + state_.id[1]) * count[0] + state_.id[0];
}

void WorkGroup::make_state() {
  std::byte *memory = state_.local_memory.reserve(run_->local_bytes, abi::cpu_memory_alignment);
  for (const LocalGap *gap = run_->last_gap; gap != nullptr; gap = gap->previous)
    __asan_poison_memory_region(memory + gap->offset, gap->bytes);
  const std::uint64_t *size = context().local_size;
  state_.items.resize(size[0] * size[1] * size[2]);
  for (std::uint32_t id = 0; id < state_.items.size(); ++id) {
    state_.items[id].linear_id = id;
    state_.items[id].local_id = {static_cast<std::uint32_t>(id % size[0]),
                                 static_cast<std::uint32_t>(id / size[0] % size[1]),
                                 static_cast<std::uint32_t>(id / size[0] / size[1])};
  }
}

void WorkGroup::start(std::uint64_t linear_id) {
  if (state_.items.empty())
    make_state();
  const std::uint64_t *count = context().group_count;
  state_.id = {linear_id % count[0], linear_id / count[0] % count[1],
               linear_id / count[0] / count[1]};

  items_ = state_.items;
  const std::uint64_t row_left = context().global_size[0] - state_.id[0] * context().local_size[0];
  if (row_left < context().local_size[0])
    items_ = items_.first(row_left);
  for (Item &item : items_) {
    item.state = State::unstarted;
    item.place.clear();
    item.atomic_count = 0;
  }
  idle_fibers_.clear();
  for (auto fiber = fibers_.rbegin(); fiber != fibers_.rend(); ++fiber)
    idle_fibers_.push_back(&*fiber);
  run_to_root_barrier();
}

void WorkGroup::resume_all() {
  for (GroupState &state : std::exchange(waiting_, {})) {
    state_ = std::move(state);
    items_ = state_.items;
    for (Item &item : items_)
      if (item.state == State::at_barrier)
        item.fiber->restore(item.frames);
    idle_fibers_.clear();
    release_barrier();
    run_to_root_barrier();
  }
}

void WorkGroup::list_waiting(std::vector<const Item *> &items) const {
  for (const GroupState &state : waiting_)
    items.push_back(&*std::ranges::find(state.items, State::at_barrier, &Item::state));
}

void WorkGroup::run_to_root_barrier() {
  is_at_root_barrier_ = false;
  for (bool can_go_on = true; can_go_on;) {
    bool has_yielded = false;
    for (std::size_t first = 0; first < items_.size(); first += sub_group_size())
      has_yielded |= advance(
          items_.subspan(first, std::min<std::size_t>(sub_group_size(), items_.size() - first)));
    if (run_->kernel->is_checked && !has_yielded)
      check_barrier(*run_, items_, linear_id());
    can_go_on = has_yielded || (!is_at_root_barrier_ && release_barrier());
  }
  if (!is_at_root_barrier_)
    return;
  for (Item &item : items_)
    if (item.state == State::at_barrier)
      item.fiber->save(item.frames);
  waiting_.push_back(std::exchange(state_, {}));
}

/// Runs until every lane has returned or is at the barrier, or else one has yielded: then true.
bool WorkGroup::advance(std::span<Item> sub_group) {
  do {
    for (Item &lane : sub_group)
      if (lane.state == State::unstarted || lane.state == State::ready)
        switch_to(lane);
    if (std::ranges::any_of(sub_group, [](Item &lane) { return lane.state == State::ready; }))
      return true;
  } while (release_first_collective(sub_group));
  return false;
}

/// Lanes that are further on must wait, for those behind may yet catch up with them.
bool WorkGroup::release_first_collective(std::span<Item> sub_group) {
  const std::uint32_t live =
      lanes_where(sub_group, [](const Item &lane) { return lane.state != State::returned; });
  const auto party_of = [&](const Item &item) {
    return lanes_where(sub_group, [&](const Item &lane) {
      return lane.state == State::at_collective && go_together(lane, item, live);
    });
  };
  const auto lacks_members = [&](const Item &item) {
    return item.collective.members != 0 && (item.collective.members & live & ~party_of(item)) != 0;
  };
  const Item *first = nullptr;
  for (const Item &lane : sub_group)
    if (lane.state == State::at_collective && (first == nullptr || comes_before(lane, *first)) &&
        !lacks_members(lane))
      first = &lane;
  if (first == nullptr)
    return release_stranded(sub_group);

  const std::uint32_t party = party_of(*first);
  if (first->collective.resolve == resolve_roll_call)
    check_sub_group(*run_, sub_group, *first, party, linear_id());
  std::array<Item *, abi::max_sub_group_size> active{};
  for (std::size_t lane = 0; lane < sub_group.size(); ++lane) {
    if ((party >> lane & 1) != 0) {
      active[lane] = &sub_group[lane];
      active[lane]->state = State::ready;
    }
  }
  first->collective.resolve(std::span(active).first(sub_group_size()));
  return true;
}

/// Every item has returned or is at the barrier. False if all have returned.
bool WorkGroup::release_barrier() {
  bool has_released = false;
  for (Item &item : items_) {
    if (item.state == State::at_barrier) {
      item.state = State::ready;
      has_released = true;
    }
  }
  return has_released;
}

void WorkGroup::switch_to(Item &item) {
  const bool is_new = item.state == State::unstarted;
  Fiber &fiber = is_new ? take_fiber() : *item.fiber;
  item.fiber = &fiber;
  item_ = &item;
  current_ = this;
  if (is_new)
    fiber.start([](void *self) noexcept { static_cast<WorkGroup *>(self)->run_items(); }, this);
  else
    fiber.resume();
  current_ = nullptr;
  if (item_->state == State::returned)
    idle_fibers_.push_back(&fiber);
}

Fiber &WorkGroup::take_fiber() {
  if (idle_fibers_.empty())
    return fibers_.emplace_back(std::max(stack_bytes_, fibers_.empty() ? large_stack_bytes : 0));
  Fiber &fiber = *idle_fibers_.back();
  idle_fibers_.pop_back();
  return fiber;
}

/// On a fiber: runs the current item, and those after it that have not started.
void WorkGroup::run_items() noexcept {
  while (true) {
    item_->state = State::ready;
    try {
      run_->kernel->host.entry(run_->closure);
    } catch (const std::exception &error) {
      run_->fail(std::string("it threw an exception: ") + error.what());
    } catch (...) {
      run_->fail("it threw an exception");
    }
    item_->state = State::returned;

    const std::size_t next = item_->linear_id + 1;
    if (next == items_.size() || items_[next].state != State::unstarted)
      return;
    items_[next].fiber = item_->fiber;
    item_ = &items_[next];
  }
}

void WorkGroup::block(State state) {
  item_->state = state;
  item_->fiber->pause();
}

void WorkGroup::wait_at_root_barrier() {
  if (!run_->kernel->may_synchronise_groups)
    raise("it waits at a root barrier, which needs a launch with an 'nd_range'");
  is_at_root_barrier_ = true;
  wait_at_barrier();
}

std::uint64_t WorkGroup::take_part(const Collective &collective) {
  item_->collective = collective;
  block(State::at_collective);
  if (item_->collective.resolve != nullptr)
    return item_->collective.result;
  if (run_->kernel->is_checked)
    report_stranded(*run_, *item_);
  raise(abi::stranded_lanes_message);
}

void WorkGroup::expect_whole_sub_group() {
  if (run_->kernel->is_checked)
    take_part({.resolve = resolve_roll_call});
}

void WorkGroup::note_atomic() {
  if (++item_->atomic_count % atomics_between_yields == 0)
    block(State::ready);
}

void WorkGroup::raise(std::string_view message) {
  run_->fail(message);
  item_->state = State::returned;
  item_->fiber->abandon();
}

void *WorkGroup::group_memory(const void *key, std::size_t size, std::size_t alignment) {
  if (size > local_memory_bytes)
    raise("it declares more work-group memory than the device's 256 KiB");
  return state_.group_memory[key].reserve(size, alignment);
}

} // namespace scythe::backend::cpu
