// Collective operations among the work-items of a work-group.
//
// Each has two barriers. Memory that is written before the first is read before the second, and
// memory that is read after the second is written after the first. So one operation may follow
// another at once, though both use the same scratch memory.
#pragma once

#include <sycl/detail/features.hpp>
#include <sycl/detail/lane_collectives.hpp>
#include <sycl/detail/maybe.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

inline constexpr std::size_t max_sub_groups =
    scythe::abi::max_work_group_size / scythe::abi::min_sub_group_size;

enum class Written { before_barriers, between_barriers };

template <typename T, std::size_t Count, Written When> struct Scratch {
  static inline const char key = 0;
  static T *get() {
    return static_cast<T *>(__scythe_group_memory(&key, Count * sizeof(T), alignof(T)));
  }
};

/// The `x` of the work-item for which `is_source` is true.
template <typename T> T broadcast_in_work_group(const T &x, bool is_source) {
  T *slot = Scratch<T, 1, Written::before_barriers>::get();
  if (is_source)
    ::new (slot) T(x);
  __scythe_work_group_barrier();
  const T result = *slot;
  __scythe_work_group_barrier();
  return result;
}

template <typename T> T exchange_in_work_group(const T &x, std::size_t self, std::size_t source) {
  T *slots = Scratch<T, scythe::abi::max_work_group_size, Written::before_barriers>::get();
  ::new (slots + self) T(x);
  __scythe_work_group_barrier();
  const T result = slots[source];
  __scythe_work_group_barrier();
  return result;
}

/// Combines numbers in order, but reads eight at a time: a GPU's whole group waits for each read.
template <typename T, typename Function>
T combine_in_batches(const T *values, std::uint32_t count, const Function &function) {
  constexpr std::uint32_t batch_size = 8;
  static_assert(max_sub_groups % batch_size == 0);
  T sum = values[0];
  const auto add_batch = [&](std::uint32_t first, auto skips_one) {
    T batch[batch_size];
    __builtin_memcpy(batch, values + first, sizeof batch);
    for (std::uint32_t i = skips_one; i < batch_size; ++i)
      sum = first + i < count ? static_cast<T>(function(sum, batch[i])) : sum;
  };
  add_batch(0, std::true_type());
#pragma GCC unroll 1
  for (std::uint32_t first = batch_size; first < count; first += batch_size)
    add_batch(first, std::false_type());
  return sum;
}

/// Stores the last `Kept` running totals of `values`: either one or all.
template <std::size_t Kept, typename T, typename Function>
void combine_in_order(const T *values, std::uint32_t count, T *running, const Function &function) {
  T sum = values[0];
  for (std::uint32_t i = 1; i < count; ++i) {
    if constexpr (Kept > 1)
      ::new (running + i - 1) T(sum);
    sum = static_cast<T>(function(sum, values[i]));
  }
  ::new (running + (Kept > 1 ? count - 1 : 0)) T(sum);
}

/// The same results, by all that is left of a warp, which has a lane for each value.
template <std::size_t Kept, typename T, typename Function>
void combine_in_warp(const T *values, std::uint32_t count, T *running, const Function &function) {
  const std::uint32_t lane = __scythe_lane_id();
  constexpr Operation kind = operation_v<Function, T>;
  constexpr bool is_one_number = Kept == 1 && std::is_arithmetic_v<T>;
  constexpr bool is_one_instruction =
      is_one_number && std::is_integral_v<T> && sizeof(T) == 4 && has_identity<T>(kind);
  if constexpr (is_one_instruction)
    if (__scythe_ballot(true) == ~Lanes{0}) {
      const T sum = reduce_by_builtin<kind>(lane < count ? values[lane] : identity<kind, T>());
      if (lane == 0)
        *running = sum;
      return;
    }
  if (lane != 0)
    return;
  if constexpr (is_one_number && !is_one_instruction)
    *running = detail::combine_in_batches(values, count, function);
  else
    detail::combine_in_order<Kept>(values, count, running, function);
}

/// Takes each sub-group's `total` from the lane for which `has_total` is true, and combines them in
/// order. Returns the last `Kept` running totals: either one or all.
template <std::size_t Kept, typename T, typename Function>
const T *combine_sub_groups(const T &total, bool has_total, const Function &function) {
  const auto lanes = Make::of<sub_group>();
  T *totals = Scratch<T, max_sub_groups, Written::before_barriers>::get();
  T *running = Scratch<T, Kept, Written::between_barriers>::get();

  if (has_total)
    ::new (totals + lanes.get_group_linear_id()) T(total);
  __scythe_work_group_barrier();

  if (device_has_feature<scythe::abi::Feature::warp_instructions>()) {
    if (lanes.get_group_linear_id() == 0)
      detail::combine_in_warp<Kept>(totals, lanes.get_group_linear_range(), running, function);
  } else if (lanes.get_group_linear_id() == 0 && lanes.leader()) {
    // So few values are combined sooner by one work-item than by another round of shuffles.
    detail::combine_in_order<Kept>(totals, lanes.get_group_linear_range(), running, function);
  }
  __scythe_work_group_barrier();
  return running;
}

template <typename T, typename Function>
T reduce_in_work_group(const T &x, const Function &function) {
  const auto lanes = Make::of<sub_group>();
  const T total = detail::reduce_lanes(lanes, x, function);
  return *detail::combine_sub_groups<1>(total, lanes.leader(), function);
}

/// The combined values of all earlier sub-groups, given the inclusive scan within this one.
template <typename T, typename Function>
Maybe<T> carry_into_sub_group(const T &scanned, const Function &function) {
  const bool is_last = __scythe_lane_id() == highest(__scythe_ballot(true));
  const T *running = detail::combine_sub_groups<max_sub_groups>(scanned, is_last, function);
  if (__scythe_sub_group_id() == 0)
    return {};
  return running[__scythe_sub_group_id() - 1];
}

} // namespace detail
SCYTHE_END_SYCL
