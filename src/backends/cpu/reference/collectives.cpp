// The builtins at which work-items meet.

#include "backends/cpu/reference/scalars.hpp"
#include "backends/cpu/reference/work_group.hpp"

#include <scythe/abi/call_sites.hpp>

#include <algorithm>
#include <bit>
#include <optional>

using namespace scythe;
using namespace scythe::backend::cpu;

namespace {

using Lanes = std::span<Item *const>;

std::uint64_t take_part(const Collective &collective) {
  return WorkGroup::inside("a sub-group operation").take_part(collective);
}

void give_all(Lanes lanes, std::uint64_t result) {
  for (Item *lane : lanes)
    if (lane != nullptr)
      lane->collective.result = result;
}

void resolve_barrier(Lanes) {}

void resolve_ballot(Lanes lanes) {
  std::uint32_t votes = 0;
  for (std::size_t id = 0; id < lanes.size(); ++id)
    if (lanes[id] != nullptr && lanes[id]->collective.operand != 0)
      votes |= 1U << id;
  give_all(lanes, votes);
}

/// An operand holds the source lane above the value.
void resolve_shuffle(Lanes lanes) {
  for (Item *lane : lanes) {
    if (lane == nullptr)
      continue;
    const Item *source = lanes[(lane->collective.operand >> 32) % lanes.size()];
    lane->collective.result = (source != nullptr ? source : lane)->collective.operand;
  }
}

void resolve_match_any(Lanes lanes) {
  for (Item *lane : lanes) {
    if (lane == nullptr)
      continue;
    for (std::size_t id = 0; id < lanes.size(); ++id)
      if (lanes[id] != nullptr && lanes[id]->collective.operand == lane->collective.operand)
        lane->collective.result |= 1U << id;
  }
}

void resolve_match_all(Lanes lanes) {
  resolve_match_any(lanes);
  const auto lane_count = std::ssize(lanes) - std::ranges::count(lanes, nullptr);
  for (Item *lane : lanes)
    if (lane != nullptr && std::popcount(lane->collective.result) != lane_count)
      lane->collective.result = 0;
}

/// A variant holds the operation above the type.
void resolve_reduce(Lanes lanes) {
  std::array<std::optional<std::uint64_t>, abi::max_sub_group_size> values;
  std::uint32_t variant = 0;
  for (std::size_t id = 0; id < lanes.size(); ++id) {
    if (lanes[id] != nullptr) {
      values[id] = lanes[id]->collective.operand;
      variant = lanes[id]->collective.variant;
    }
  }
  const auto operation = static_cast<abi::Combine>(variant >> 16);
  const auto type = static_cast<abi::Scalar>(variant & 0xffff);

  for (std::size_t half = lanes.size() / 2; half > 0; half /= 2) {
    for (std::size_t id = 0; id < half; ++id) {
      auto &low = values[id];
      const auto &high = values[id + half];
      if (low && high)
        low = with_type(type, [&]<typename T>(T) -> std::uint64_t {
          return combine<T>(operation, *low, *high);
        });
      else if (high)
        low = high;
    }
  }
  give_all(lanes, *values[0]);
}

} // namespace

void __scythe_work_group_barrier() noexcept { WorkGroup::inside("a barrier").wait_at_barrier(); }

void __scythe_sub_group_barrier() noexcept {
  take_part({.resolve = resolve_barrier, .return_address = __builtin_return_address(0)});
}

std::uint32_t __scythe_ballot(bool vote) noexcept {
  return take_part(
      {.resolve = resolve_ballot, .operand = vote, .return_address = __builtin_return_address(0)});
}

std::uint32_t __scythe_shuffle(std::uint32_t value, std::uint32_t source) noexcept {
  return take_part({.resolve = resolve_shuffle,
                    .operand = std::uint64_t{source} << 32 | value,
                    .return_address = __builtin_return_address(0)});
}

std::uint64_t __scythe_reduce(std::uint64_t value, abi::Combine operation,
                              abi::Scalar type) noexcept {
  return take_part(
      {.resolve = resolve_reduce,
       .variant = static_cast<std::uint32_t>(operation) << 16 | static_cast<std::uint32_t>(type),
       .operand = value,
       .return_address = __builtin_return_address(0)});
}

void __scythe_masked_barrier(std::uint32_t members) noexcept {
  take_part({.resolve = resolve_barrier,
             .members = members,
             .return_address = __builtin_return_address(0)});
}

std::uint32_t __scythe_meet(std::uint32_t members, std::uint64_t value, std::uint32_t source,
                            abi::Meeting kind, abi::Scalar type) noexcept {
  constexpr std::array by_kind{resolve_ballot, resolve_shuffle, resolve_match_any,
                               resolve_match_all};
  return take_part(
      {.resolve = by_kind[static_cast<std::size_t>(kind)],
       .variant = static_cast<std::uint32_t>(type),
       .members = members,
       .operand = kind == abi::Meeting::shuffle ? std::uint64_t{source} << 32 | value : value,
       .return_address = __builtin_return_address(0)});
}

std::uint32_t __scythe_step_depth() noexcept {
  const WorkGroup *group = WorkGroup::current();
  return group != nullptr ? group->item().place.size() : 0;
}

void __scythe_mark_step(std::uint32_t depth, std::uint32_t index) noexcept {
  const WorkGroup *group = WorkGroup::current();
  if (group == nullptr)
    return;
  std::vector<Step> &place = group->item().place;
  place.resize(depth + 1);
  Step &step = place.back();
  step = {index, step.index == index ? step.repeats + 1 : 0};
}

void __scythe_mark_call(std::uint32_t depth, std::uint32_t index, const char *site,
                        std::uint32_t needs_sub_group) noexcept {
  WorkGroup *group = WorkGroup::current();
  if (group == nullptr)
    return;
  __scythe_mark_step(depth, index);
  group->item().place.back().site = site;
  if (needs_sub_group != 0)
    group->expect_whole_sub_group();
}

void __scythe_leave_steps(std::uint32_t depth) noexcept {
  if (const WorkGroup *group = WorkGroup::current())
    group->item().place.resize(depth);
}
