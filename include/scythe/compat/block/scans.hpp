// CUB's `BlockScan`, `BlockReduce` and `DeviceSegmentedReduce`. An array holds an item's part of a
// blocked tile. A scan's operation need be neither commutative nor one with a known identity.
#pragma once

#include <scythe/compat/block/arrangement.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/joint_algorithm.hpp>
#include <sycl/queue.hpp>

namespace scythe::compat::block {

template <typename T, int Count, typename Operation>
T fold(const T (&elements)[Count], const Operation &operation) {
  T result = elements[0];
  SCYTHE_EACH_ELEMENT
  for (int i = 1; i < Count; ++i)
    result = operation(result, elements[i]);
  return result;
}

template <typename Item, typename T> T from_last_item(const Item &item, const T &value) {
  return sycl::group_broadcast(item.get_group(), value, std::size_t{size_of(item) - 1});
}

template <typename Item, typename T, typename Operation, int Count>
T reduce(const Item &item, T (&inputs)[Count], Operation operation) {
  return sycl::reduce_over_group(item.get_group(), block::fold(inputs, operation), operation);
}

/// `WarpReduce`, of the first `valid_count` lanes of each sub-group.
template <typename Item, typename T, typename Operation>
T reduce_over_partial_group(const Item &item, const T &value, unsigned valid_count,
                            Operation operation) {
  const sycl::sub_group lanes = item.get_sub_group();
  const T identity = sycl::known_identity_v<Operation, T>;
  return sycl::reduce_over_group(
      lanes, lanes.get_local_linear_id() < valid_count ? value : identity, operation);
}

template <typename Item, typename T, typename Operation>
T inclusive_scan(const Item &item, T input, Operation operation, T &aggregate) {
  const T output = sycl::inclusive_scan_over_group(item.get_group(), input, operation);
  aggregate = block::from_last_item(item, output);
  return output;
}

/// `aggregate` leaves `init` out.
template <typename Item, typename T, typename Operation>
T exclusive_scan(const Item &item, T input, std::common_type_t<T> init, Operation operation,
                 T &aggregate) {
  block::inclusive_scan(item, input, operation, aggregate);
  return sycl::exclusive_scan_over_group(item.get_group(), input, init, operation);
}

// Every item calls `prefix_of` with the group's aggregate. The first item's answer starts the scan.
template <typename Item, typename T, typename Operation, typename Callback>
T inclusive_scan(const Item &item, T input, Operation operation, Callback &prefix_of) {
  T aggregate = input;
  const T output = block::inclusive_scan(item, input, operation, aggregate);
  return operation(sycl::group_broadcast(item.get_group(), T(prefix_of(aggregate))), output);
}
template <typename Item, typename T, typename Operation, typename Callback>
T exclusive_scan(const Item &item, T input, Operation operation, Callback &prefix_of) {
  T aggregate = input;
  block::inclusive_scan(item, input, operation, aggregate);
  const T prefix = sycl::group_broadcast(item.get_group(), T(prefix_of(aggregate)));
  return sycl::exclusive_scan_over_group(item.get_group(), input, prefix, operation);
}

template <typename Item, typename T, typename Operation, int Count>
void exclusive_scan(const Item &item, T (&inputs)[Count], T (&outputs)[Count],
                    std::common_type_t<T> init, Operation operation) {
  T running = sycl::exclusive_scan_over_group(item.get_group(), block::fold(inputs, operation),
                                              init, operation);
  SCYTHE_EACH_ELEMENT
  for (int i = 0; i < Count; ++i) {
    const T input = inputs[i];
    outputs[i] = running;
    running = operation(running, input);
  }
}

template <typename Item, typename T, typename Operation, int Count>
void inclusive_scan(const Item &item, T (&inputs)[Count], T (&outputs)[Count],
                    Operation operation) {
  const auto all = item.get_group();
  T earlier = block::fold(inputs, operation);
  if constexpr (sycl::has_known_identity_v<Operation, T>)
    earlier = sycl::exclusive_scan_over_group(all, earlier, operation);
  else
    earlier =
        sycl::shift_group_right(all, sycl::inclusive_scan_over_group(all, earlier, operation));
  outputs[0] = all.leader() ? inputs[0] : T(operation(earlier, inputs[0]));
  SCYTHE_EACH_ELEMENT
  for (int i = 1; i < Count; ++i)
    outputs[i] = operation(outputs[i - 1], inputs[i]);
}

/// Gives each segment to a work-group of `GroupSize`. One that is empty gives `init`.
template <int GroupSize, typename T, typename Offset, typename Operation>
void segmented_reduce(sycl::queue queue, const T *inputs, T *outputs, std::size_t segment_count,
                      const Offset *begin_offsets, const Offset *end_offsets, Operation operation,
                      std::common_type_t<T> init) {
  const sycl::nd_range<1> groups(segment_count * GroupSize, GroupSize);
  queue.parallel_for(groups, [=](sycl::nd_item<1> item) {
    const std::size_t segment = item.get_group_linear_id();
    const Offset begin = begin_offsets[segment], end = end_offsets[segment];
    const T total = begin < end ? sycl::joint_reduce(item.get_group(), inputs + begin, inputs + end,
                                                     init, operation)
                                : init;
    if (item.get_group().leader())
      outputs[segment] = total;
  });
}

} // namespace scythe::compat::block
