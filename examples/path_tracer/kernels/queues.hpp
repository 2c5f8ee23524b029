// Sorting and compaction keep the lanes of a vector, or of a warp, busy with the same thing.
// Both are scans over a work-group, so these kernels have a fixed work-group size.
#pragma once

#include "arrays.hpp"

namespace tracer {

/// Four counters of 8 bits fit in one word, so a group must have fewer than 256 work-items.
inline constexpr int queue_group_size = 128;

/// Within each work-group, puts together the paths that hit the same kind of thing.
inline void sort_paths(sycl::nd_item<1> item, const Arrays &arrays, int count) {
  const bool is_real = index_of(item) < count;
  const int path = is_real ? arrays.queue[index_of(item)] : 0;
  const int triangle = arrays.paths[path].hit.triangle;
  const int kind = triangle < 0 ? 3 : arrays.materials[arrays.faces[triangle].material].kind;

  // One scan counts all four kinds at once.
  const std::uint32_t vote = is_real ? 1U << 8 * kind : 0;
  const sycl::group<1> group = item.get_group();
  const std::uint32_t earlier = sycl::exclusive_scan_over_group(group, vote, sycl::plus<>());
  const std::uint32_t totals = sycl::reduce_over_group(group, vote, sycl::plus<>());
  // The product puts in each byte the sum of the bytes below it.
  const std::uint32_t place = (totals * 0x01010100U + earlier) >> 8 * kind & 0xffU;
  if (is_real)
    arrays.sorted_queue[group.get_group_id(0) * queue_group_size + place] = path;
}

/// Appends the chosen paths to a queue, with one atomic addition for the whole group.
inline void append(sycl::group<1> group, bool is_chosen, int path, int *queue, int &length) {
  const int vote = is_chosen ? 1 : 0;
  const int earlier = sycl::exclusive_scan_over_group(group, vote, sycl::plus<>());
  constexpr int last = queue_group_size - 1;
  int start = 0;
  if (group.get_local_id(0) == last)
    start = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(length)
                .fetch_add(earlier + vote);
  start = sycl::group_broadcast(group, start, last);
  if (is_chosen)
    queue[start + earlier] = path;
}

/// Drops the paths that have ended, and lists those that have a shadow ray.
inline void compact_paths(sycl::nd_item<1> item, const Arrays &arrays, int count, Counts *counts) {
  const int index = index_of(item);
  const int path = index < count ? arrays.sorted_queue[index] : 0;
  const int next = index < count ? arrays.next_steps[index] : 0;
  append(item.get_group(), (next & goes_on) != 0, path, arrays.queue, counts->paths);
  append(item.get_group(), (next & casts_shadow) != 0, path, arrays.shadow_queue, counts->shadows);
}

} // namespace tracer
