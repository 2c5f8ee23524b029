// The algorithms of Thrust and CUB that oneDPL lacks.
#pragma once

#include <dpct/dpl_extras/by_key.h>
#include <dpct/dpl_extras/numeric.h>
#include <dpct/dpl_extras/radix_sort.h>
#include <dpct/dpl_extras/stencils.h>
#include <dpct/dpl_extras/vector.h>

namespace dpct {

/// The range is partitioned, so the point is at the number of elements that pass.
template <typename Policy, typename Iterator, typename Test>
Iterator partition_point(Policy &&policy, Iterator first, Iterator last, Test test) {
  return first + oneapi::dpl::count_if(policy, first, last, test);
}

template <typename Policy, typename Iterator, typename T, typename Less = std::less<>>
std::pair<Iterator, Iterator> equal_range(Policy &&policy, Iterator first, Iterator last,
                                          const T &value, Less less = {}) {
  return {
      dpct::partition_point(policy, first, last, [=](const auto &x) { return less(x, value); }),
      dpct::partition_point(policy, first, last, [=](const auto &x) { return !less(value, x); })};
}

template <typename Policy, typename Iterator, typename Equal = std::equal_to<>>
std::ptrdiff_t unique_count(Policy &&policy, Iterator first, Iterator last, Equal equal = {}) {
  if (last - first < 2)
    return last - first;
  const auto neighbours = oneapi::dpl::make_zip_iterator(first, first + 1);
  return 1 + oneapi::dpl::count_if(
                 policy, neighbours, neighbours + (last - first - 1),
                 [=](const auto &both) { return !equal(std::get<0>(both), std::get<1>(both)); });
}

/// Gives the start and the length of each run of two or more equal elements, and their number.
template <typename Policy, typename In, typename Starts, typename Lengths, typename Count>
void nontrivial_run_length_encode(Policy &&policy, In input, Starts starts, Lengths lengths,
                                  Count runs, std::int64_t count) {
  const detail::Scratch<detail::ValueOf<In>> copy(policy, input, count);
  const detail::Scratch<std::ptrdiff_t> firsts(policy, count / 2), lasts(policy, count / 2);
  const auto repeats = [count, values = copy.get()](std::ptrdiff_t i) {
    return 0 < i && i < count && values[i - 1] == values[i];
  };
  const auto find = [&](std::ptrdiff_t *found, bool is_first) {
    return oneapi::dpl::copy_if(
        policy, detail::indices(), detail::indices() + count, found,
        [=](std::ptrdiff_t i) { return repeats(i) != is_first && repeats(i + 1) == is_first; });
  };
  const std::ptrdiff_t found = find(firsts.get(), true) - firsts.get();
  find(lasts.get(), false);
  const auto store = [](auto &&start, auto &&length, std::ptrdiff_t first, std::ptrdiff_t last) {
    start = first;
    length = last - first + 1;
  };
  detail::for_each_of(policy, found, store, starts, lengths, firsts.get(), lasts.get());
  oneapi::dpl::fill_n(policy, runs, 1, found);
}

} // namespace dpct
