// Algorithms on a range of memory, which the work-items of a group share out.
#pragma once

#include <sycl/group_algorithm.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename Pointer>
using Pointee = std::remove_cv_t<typename std::iterator_traits<Pointer>::value_type>;

/// Calls `visit` with the caller's share of the elements.
template <typename Group, typename Pointer, typename Visit>
void visit_share(const Group &g, Pointer first, Pointer last, const Visit &visit) {
  const auto count = static_cast<std::size_t>(last - first);
  for (std::size_t i = g.get_local_linear_id(); i < count; i += g.get_local_linear_range())
    visit(first[i]);
}

template <typename T, typename Group, typename Pointer, typename Function>
Maybe<T> reduce_range(const Group &g, Pointer first, Pointer last, const Function &function) {
  if constexpr (has_known_identity_v<Function, T>) {
    T sum = known_identity_v<Function, T>;
    detail::visit_share(g, first, last,
                        [&](const auto &x) { sum = static_cast<T>(function(sum, T(x))); });
    return sycl::reduce_over_group(g, sum, function);
  } else {
    const SkippingAbsent<Function> lifted{function};
    Maybe<T> sum;
    detail::visit_share(g, first, last, [&](const auto &x) { sum = lifted(sum, Maybe<T>(T(x))); });
    return sycl::reduce_over_group(g, sum, lifted);
  }
}

/// Scans as many elements at a time as the group has work-items. An exclusive scan needs a `carry`.
template <bool Inclusive, typename T, typename Group, typename In, typename Out, typename Function>
Out scan_range(const Group &g, In first, In last, Out result, Maybe<T> carry,
               const Function &function) {
  const auto count = static_cast<std::size_t>(last - first);
  const auto size = g.get_local_linear_range();
  for (std::size_t start = 0; start < count; start += size) {
    const std::size_t i = start + g.get_local_linear_id();
    // Work-items past the end take part with any valid value. It reaches no result.
    const auto x = static_cast<T>(first[i < count ? i : start]);
    const T scanned = [&] {
      if constexpr (Inclusive) {
        const T partial = sycl::inclusive_scan_over_group(g, x, function);
        return carry ? static_cast<T>(function(*carry, partial)) : partial;
      } else {
        return sycl::exclusive_scan_over_group(g, x, *carry, function);
      }
    }();
    if (i < count)
      result[i] = scanned;
    carry = sycl::group_broadcast(g, Inclusive ? scanned : static_cast<T>(function(scanned, x)),
                                  size - 1);
  }
  // A work-group's broadcast has barriers of its own.
  if constexpr (!is_work_group_v<Group>)
    sycl::group_barrier(g);
  return result + count;
}

} // namespace detail

#define SCYTHE_IF_GROUP SCYTHE_IF(is_group_v<Group>)

template <typename Group, typename Ptr, typename Predicate, SCYTHE_IF_GROUP>
bool joint_any_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  bool found = false;
  detail::visit_share(g, first, last, [&](auto &&x) { found = found || predicate(x); });
  return sycl::any_of_group(g, found);
}

template <typename Group, typename Ptr, typename Predicate, SCYTHE_IF_GROUP>
bool joint_all_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, [&](auto &&x) { return !predicate(x); });
}

template <typename Group, typename Ptr, typename Predicate, SCYTHE_IF_GROUP>
bool joint_none_of(Group g, Ptr first, Ptr last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, predicate);
}

template <typename Group, typename Ptr, typename BinaryOperation, SCYTHE_IF_GROUP>
detail::Pointee<Ptr> joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation operation) {
  return *detail::reduce_range<detail::Pointee<Ptr>>(g, first, last, operation);
}

template <typename Group, typename Ptr, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T joint_reduce(Group g, Ptr first, Ptr last, T init, BinaryOperation operation) {
  const auto sum = detail::reduce_range<T>(g, first, last, operation);
  return sum ? static_cast<T>(operation(init, *sum)) : init;
}

template <typename Group, typename InPtr, typename OutPtr, typename BinaryOperation,
          SCYTHE_IF_GROUP>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation operation) {
  return detail::scan_range<true, detail::Pointee<OutPtr>>(g, first, last, result, {}, operation);
}

template <typename Group, typename InPtr, typename OutPtr, typename T, typename BinaryOperation,
          SCYTHE_IF_GROUP>
OutPtr joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation operation, T init) {
  return detail::scan_range<true, T>(g, first, last, result, init, operation);
}

template <typename Group, typename InPtr, typename OutPtr, typename T, typename BinaryOperation,
          SCYTHE_IF_GROUP>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, T init,
                            BinaryOperation operation) {
  return detail::scan_range<false, T>(g, first, last, result, init, operation);
}

template <typename Group, typename InPtr, typename OutPtr, typename BinaryOperation,
          SCYTHE_IF_GROUP>
OutPtr joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                            BinaryOperation operation) {
  using T = detail::Pointee<OutPtr>;
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "an exclusive scan needs an initial value if the operation has no known identity");
  return sycl::joint_exclusive_scan(g, first, last, result, known_identity_v<BinaryOperation, T>,
                                    operation);
}

#undef SCYTHE_IF_GROUP

SCYTHE_END_SYCL
