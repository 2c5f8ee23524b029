// Algorithms that choose elements by a test of another range, the stencil, or place them by a map.
#pragma once

#include <dpct/dpl_extras/iterators.h>

namespace dpct {
namespace detail {

template <typename Test> auto negated(Test test) {
  return [test](const auto &value) { return !Test{test}(value); };
}

struct IsSet {
  template <typename T> bool operator()(const T &flag) const { return static_cast<bool>(flag); }
};

template <typename Policy, typename Out, typename Count>
void store_count(const Policy &policy, Count place, Out first, Out last) {
  dpl::fill_n(policy, place, 1, last - first);
}

} // namespace detail

template <typename Policy, typename In, typename Stencil, typename Out, typename Test>
Out copy_if(Policy &&policy, In first, In last, Stencil stencil, Out out, Test test) {
  using oneapi::dpl::make_zip_iterator;
  const auto from = make_zip_iterator(first, stencil);
  const auto to = make_zip_iterator(out, oneapi::dpl::discard_iterator());
  return out + (oneapi::dpl::copy_if(
                    policy, from, from + (last - first), to,
                    [test](const auto &both) -> bool { return Test{test}(std::get<1>(both)); }) -
                to);
}

template <typename Policy, typename In, typename Stencil, typename Out, typename Test>
Out remove_copy_if(Policy &&policy, In first, In last, Stencil stencil, Out out, Test test) {
  return dpct::copy_if(policy, first, last, stencil, out, detail::negated(test));
}

template <typename Policy, typename Iterator, typename Stencil, typename Test>
Iterator remove_if(Policy &&policy, Iterator first, Iterator last, Stencil stencil, Test test) {
  const detail::Scratch<detail::ValueOf<Iterator>> kept(policy, last - first);
  return oneapi::dpl::copy(policy, kept.get(),
                           dpct::remove_copy_if(policy, first, last, stencil, kept.get(), test),
                           first);
}

template <typename Policy, typename In, typename Stencil, typename Out, typename Test, typename T>
Out replace_copy_if(Policy &&policy, In first, In last, Stencil stencil, Out out, Test test,
                    const T &value) {
  using Value = detail::ValueOf<In>;
  return oneapi::dpl::transform(policy, first, last, stencil, out,
                                [=](const Value &element, const auto &mark) {
                                  return Test{test}(mark) ? Value(value) : element;
                                });
}

template <typename Policy, typename In, typename Stencil, typename Out, typename Function,
          typename Test>
Out transform_if(Policy &&policy, In first, In last, Stencil stencil, Out out, Function function,
                 Test test) {
  const auto apply = [=](auto &&result, const auto &element, const auto &mark) mutable {
    if (test(mark))
      result = function(element);
  };
  detail::for_each_of(policy, last - first, apply, out, first, stencil);
  return out + (last - first);
}
template <typename Policy, typename In, typename Out, typename Function, typename Test>
Out transform_if(Policy &&policy, In first, In last, Out out, Function function, Test test) {
  return dpct::transform_if(policy, first, last, first, out, function, test);
}
template <typename Policy, typename A, typename B, typename Stencil, typename Out,
          typename Function, typename Test>
Out transform_if(Policy &&policy, A first, A last, B other, Stencil stencil, Out out,
                 Function function, Test test) {
  const auto both = oneapi::dpl::make_zip_iterator(first, other);
  return dpct::transform_if(
      policy, both, both + (last - first), stencil, out,
      [=](const auto &pair) mutable { return function(std::get<0>(pair), std::get<1>(pair)); },
      test);
}

template <typename Policy, typename Iterator, typename Stencil, typename Test, typename T>
void replace_if(Policy &&policy, Iterator first, Iterator last, Stencil stencil, Test test,
                const T &value) {
  const constant_iterator<T> values(value);
  dpct::transform_if(policy, values, values + (last - first), stencil, first,
                     oneapi::dpl::identity(), test);
}

// Maps

template <typename Policy, typename In, typename Map, typename Out>
void scatter(Policy &&policy, In first, In last, Map map, Out out) {
  oneapi::dpl::copy(policy, first, last, oneapi::dpl::make_permutation_iterator(out, map));
}
template <typename Policy, typename Map, typename In, typename Out>
Out gather(Policy &&policy, Map first, Map last, In input, Out out) {
  const auto chosen = oneapi::dpl::make_permutation_iterator(input, first);
  return oneapi::dpl::copy(policy, chosen, chosen + (last - first), out);
}

template <typename Policy, typename In, typename Map, typename Stencil, typename Out,
          typename Test = detail::IsSet>
void scatter_if(Policy &&policy, In first, In last, Map map, Stencil stencil, Out out,
                Test test = {}) {
  dpct::transform_if(policy, first, last, stencil, oneapi::dpl::make_permutation_iterator(out, map),
                     oneapi::dpl::identity(), test);
}
template <typename Policy, typename Map, typename Stencil, typename In, typename Out,
          typename Test = detail::IsSet>
Out gather_if(Policy &&policy, Map first, Map last, Stencil stencil, In input, Out out,
              Test test = {}) {
  const auto chosen = oneapi::dpl::make_permutation_iterator(input, first);
  return dpct::transform_if(policy, chosen, chosen + (last - first), stencil, out,
                            oneapi::dpl::identity(), test);
}

// Partitions, all of which are stable

template <typename Policy, typename In, typename Stencil, typename Yes, typename No, typename Test>
std::pair<Yes, No> stable_partition_copy(Policy &&policy, In first, In last, Stencil stencil,
                                         Yes passed, No failed, Test test) {
  return {dpct::copy_if(policy, first, last, stencil, passed, test),
          dpct::remove_copy_if(policy, first, last, stencil, failed, test)};
}
template <typename Policy, typename In, typename Yes, typename No, typename Test>
std::pair<Yes, No> stable_partition_copy(Policy &&policy, In first, In last, Yes passed, No failed,
                                         Test test) {
  return oneapi::dpl::partition_copy(policy, first, last, passed, failed, test);
}
template <typename Policy, typename In, typename Stencil, typename Yes, typename No, typename Test>
std::pair<Yes, No> partition_copy(Policy &&policy, In first, In last, Stencil stencil, Yes passed,
                                  No failed, Test test) {
  return dpct::stable_partition_copy(policy, first, last, stencil, passed, failed, test);
}

namespace detail {

/// Returns the end of those that pass, which the others follow.
template <typename Policy, typename In, typename Stencil, typename Out, typename Test>
Out split(const Policy &policy, In input, std::ptrdiff_t count, Stencil stencil, Out out, Test test,
          bool reverse_rest) {
  // oneDPL takes an output to be as long as the input, which the second part of `out` is not.
  const Scratch<ValueOf<In>> parts(policy, count);
  auto *const middle = dpct::copy_if(policy, input, input + count, stencil, parts.get(), test);
  dpct::remove_copy_if(policy, input, input + count, stencil, middle, test);
  if (reverse_rest)
    dpl::reverse(policy, middle, parts.get() + count);
  dpl::copy(policy, parts.get(), parts.get() + count, out);
  return out + (middle - parts.get());
}

} // namespace detail

template <typename Policy, typename Iterator, typename Stencil, typename Test>
Iterator stable_partition(Policy &&policy, Iterator first, Iterator last, Stencil stencil,
                          Test test) {
  return detail::split(policy, first, last - first, stencil, first, test, false);
}
template <typename Policy, typename Iterator, typename Stencil, typename Test>
Iterator partition(Policy &&policy, Iterator first, Iterator last, Stencil stencil, Test test) {
  return dpct::stable_partition(policy, first, last, stencil, test);
}

// `cub::DevicePartition`, which leaves the last part in reverse order.

template <typename Policy, typename In, typename Flags, typename Out, typename Count>
void partition_flagged(Policy &&policy, In input, Flags flags, Out out, Count passed, int count,
                       bool reverse_rest = true) {
  detail::store_count(
      policy, passed, out,
      detail::split(policy, input, count, flags, out, detail::IsSet(), reverse_rest));
}
template <typename Policy, typename In, typename Out, typename Count, typename Test>
void partition_if(Policy &&policy, In input, Out out, Count passed, int count, Test test,
                  bool reverse_rest = true) {
  detail::store_count(policy, passed, out,
                      detail::split(policy, input, count, input, out, test, reverse_rest));
}
/// Gives three counts, where CUB gives only the first two.
template <typename Policy, typename In, typename A, typename B, typename C, typename Counts,
          typename TestA, typename TestB>
void partition_if(Policy &&policy, In input, A first_part, B second_part, C rest, Counts counts,
                  int count, TestA first_test, TestB second_test, bool reverse_rest = true) {
  const auto copy_part = [&](auto out, int part) {
    return oneapi::dpl::copy_if(policy, input, input + count, out, [=](const auto &element) {
      return part == (first_test(element) ? 0 : second_test(element) ? 1 : 2);
    });
  };
  detail::store_count(policy, counts, first_part, copy_part(first_part, 0));
  detail::store_count(policy, counts + 1, second_part, copy_part(second_part, 1));
  const C end = copy_part(rest, 2);
  detail::store_count(policy, counts + 2, rest, end);
  if (reverse_rest)
    oneapi::dpl::reverse(policy, rest, end);
}

} // namespace dpct
