// The device's side of a reduction.
//
// Each work-item accumulates privately, each work-group stores one partial result, and the last
// group to finish combines those. Nothing depends on timing but which group that is, so a device
// gives the same result every time.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/item.hpp>
#include <sycl/reducer.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// What `sycl::reduction` returns. `Target` is a pointer or an accessor.
template <typename T, typename Function, typename Identity, int Dimensions, std::size_t Count,
          typename Target>
struct Reduction {
  using Partial = typename Combiner<T, Function, Identity>::Partial;

  /// One work-item's partial results.
  struct Accumulator {
    Partial partials[Count];
  };

  Accumulator start() const { return start(std::make_index_sequence<Count>()); }

  auto reducer_for(Accumulator &own) const {
    return Make::of<reducer<T, Function, Dimensions, Identity>>(&combiner, &own.partials[0]);
  }

  template <typename Group> void publish(const Group &g, const Accumulator &own) const {
    for (std::size_t k = 0; k < Count; ++k) {
      const Partial total = sycl::reduce_over_group(g, own.partials[k], combiner.of_partials());
      if (g.leader())
        ::new (by_group + k * g.get_group_linear_range() + g.get_group_linear_id()) Partial(total);
    }
  }

  template <typename Group> void finish(const Group &g) const {
    const std::size_t groups = g.get_group_linear_range();
    for (std::size_t k = 0; k < Count; ++k) {
      Partial sum = combiner.empty();
      // Unrolled, it makes `ptxas` keep fewer loads in flight in the kernel's own loop.
#pragma GCC unroll 1
      for (std::size_t i = g.get_local_linear_id(); i < groups; i += g.get_local_linear_range())
        combiner.add(sum, by_group[k * groups + i]);
      sum = sycl::reduce_over_group(g, sum, combiner.of_partials());
      if (g.leader())
        store(variables()[k], sum);
    }
  }

  Combiner<T, Function, Identity> combiner;
  Target target;
  bool ignores_old_value;

  /// Scratch memory: for each variable, each group's result.
  Partial *by_group = nullptr;
  static constexpr std::size_t bytes_per_group = Count * sizeof(Partial);

private:
  template <std::size_t... K> Accumulator start(std::index_sequence<K...>) const {
    return {{(static_cast<void>(K), combiner.empty())...}};
  }

  T *variables() const {
    if constexpr (std::is_pointer_v<Target>)
      return target;
    else
      return target.get_pointer();
  }

  void store(T &variable, Partial sum) const {
    if (!ignores_old_value)
      combiner.add(sum, variable);
    if constexpr (std::is_same_v<Partial, T>)
      variable = sum;
    else
      variable = *sum;
  }
};

/// Whether every other group has published its results. Leaves `finished` at zero for the next.
template <typename Group> bool is_last_to_finish(const Group &g, std::size_t &finished) {
  bool is_last = false;
  if (g.leader()) {
    const atomic_ref<std::size_t, memory_order::acq_rel, memory_scope::device> count(finished);
    is_last = ++count == g.get_group_linear_range();
    if (is_last)
      count.store(0, memory_order::relaxed);
  }
  return sycl::group_broadcast(g, is_last);
}

/// Calls `body` with a reducer for each of `reductions`, then completes them all.
template <typename Group, typename Body, typename... Reductions>
void run_reductions(const Group &g, std::size_t &finished, const Body &body,
                    const Reductions &...reductions) {
  [&](typename Reductions::Accumulator &&...own) {
    body(reductions.reducer_for(own)...);
    (reductions.publish(g, own), ...);
  }(reductions.start()...);

  if (detail::is_last_to_finish(g, finished))
    (reductions.finish(g), ...);
}

/// Calls `visit` with the caller's share of `begin` to `end`. Neighbouring work-items get
/// neighbouring numbers, and until the last round they all get one, so that nothing diverges.
template <typename Visit>
void sweep(const group<1> &g, std::size_t begin, std::size_t end, const Visit &visit) {
  const std::size_t size = g.get_local_range(0);
  // A loop that is counted can be unrolled, which keeps several loads in flight.
  for (std::size_t rounds = (end - begin) / size; rounds != 0; --rounds, begin += size)
    visit(begin + g.get_local_id(0));
  if (begin + g.get_local_id(0) < end)
    visit(begin + g.get_local_id(0));
}

/// Adds `step` to `position`, both being row-major numbers whose digits are the dimensions.
template <int Dimensions>
void advance(id<Dimensions> &position, const id<Dimensions> &step,
             const range<Dimensions> &extent) {
  position += step;
  for (int d = Dimensions - 1; d > 0; --d) {
    const bool carries = position[d] >= extent[d];
    position[d] -= carries ? extent[d] : 0;
    position[d - 1] += carries;
  }
}

/// Calls `visit` with the caller's share of the ids in its group's run of `chunk` positions.
template <int Dimensions, typename Visit>
void visit_chunk(const group<1> &g, const range<Dimensions> &extent, std::size_t chunk,
                 const Visit &visit) {
  const std::size_t total = extent.size();
  const std::size_t begin = g.get_group_id(0) * chunk;
  if (begin >= total)
    return;
  const std::size_t end = total - begin < chunk ? total : begin + chunk;

  if constexpr (Dimensions == 1) {
    detail::sweep(g, begin, end, visit);
  } else {
    constexpr int last = Dimensions - 1;
    const std::size_t size = g.get_local_range(0);
    if (extent[last] % size == 0 || extent[last] >= 4 * size) {
      // Row by row, so that loads along a row stay contiguous.
      for (std::size_t at = begin; at < end;) {
        id<Dimensions> position = delinearise(at, extent);
        const std::size_t first = position[last];
        const std::size_t count = extent[last] - first < end - at ? extent[last] - first : end - at;
        detail::sweep(g, first, first + count, [&](std::size_t column) {
          position[last] = column;
          visit(position);
        });
        at += count;
      }
    } else {
      const id<Dimensions> step = delinearise(size, extent);
      id<Dimensions> position = delinearise(begin + g.get_local_id(0), extent);
      for (std::size_t at = begin + g.get_local_id(0); at < end; at += size) {
        visit(position);
        detail::advance(position, step, extent);
      }
    }
  }
}

} // namespace detail
SCYTHE_END_SYCL
