// Thrust's `*_by_key` algorithms, in which each value goes where its key does.
#pragma once

#include <dpct/dpl_extras/iterators.h>

namespace dpct {
namespace detail {

template <typename Compare> struct OnKeys {
  template <typename A, typename B> bool operator()(const A &a, const B &b) const {
    return compare(std::get<0>(a), std::get<0>(b));
  }

  mutable Compare compare;
};

/// Runs `algorithm` from two ranges of keys and values to one, and returns its ends.
template <typename Algorithm, typename KeysA, typename KeysB, typename ValuesA, typename ValuesB,
          typename Keys, typename Values>
std::pair<Keys, Values> combine_by_key(Algorithm algorithm, KeysA a, KeysA a_end, KeysB b,
                                       KeysB b_end, ValuesA a_values, ValuesB b_values, Keys keys,
                                       Values values) {
  const auto first = dpl::make_zip_iterator(a, a_values);
  const auto second = dpl::make_zip_iterator(b, b_values);
  const auto out = dpl::make_zip_iterator(keys, values);
  const auto count = algorithm(first, first + (a_end - a), second, second + (b_end - b), out) - out;
  return {keys + count, values + count};
}

} // namespace detail

// Thrust's `sort_by_key` is stable in practice, and programs count on that.
#define SCYTHE_SORT(name)                                                                          \
  template <typename Policy, typename Keys, typename Values,                                       \
            typename Less = std::less<detail::ValueOf<Keys>>>                                      \
  void name(Policy &&policy, Keys first, Keys last, Values values, Less less = {}) {               \
    oneapi::dpl::stable_sort_by_key(policy, first, last, values, less);                            \
  }
SCYTHE_SORT(sort)
SCYTHE_SORT(stable_sort)
#undef SCYTHE_SORT

template <typename Policy, typename Keys, typename Values, typename Equal = std::equal_to<>>
std::pair<Keys, Values> unique(Policy &&policy, Keys first, Keys last, Values values,
                               Equal equal = {}) {
  const auto both = oneapi::dpl::make_zip_iterator(first, values);
  const auto count =
      oneapi::dpl::unique(policy, both, both + (last - first), detail::OnKeys<Equal>{equal}) - both;
  return {first + count, values + count};
}

template <typename Policy, typename Keys, typename Values, typename KeysOut, typename ValuesOut,
          typename Equal = std::equal_to<>>
std::pair<KeysOut, ValuesOut> unique_copy(Policy &&policy, Keys first, Keys last, Values values,
                                          KeysOut keys_out, ValuesOut values_out,
                                          Equal equal = {}) {
  const auto in = oneapi::dpl::make_zip_iterator(first, values);
  const auto out = oneapi::dpl::make_zip_iterator(keys_out, values_out);
  const auto count =
      oneapi::dpl::unique_copy(policy, in, in + (last - first), out, detail::OnKeys<Equal>{equal}) -
      out;
  return {keys_out + count, values_out + count};
}

#define SCYTHE_BY_KEY(name)                                                                        \
  [&](auto... ranges) { return oneapi::dpl::name(policy, ranges..., detail::OnKeys<Less>{less}); }
#define SCYTHE_COMBINATION(name)                                                                   \
  template <typename Policy, typename KeysA, typename KeysB, typename ValuesA, typename ValuesB,   \
            typename Keys, typename Values, typename Less = std::less<>,                           \
            SCYTHE_IF(detail::is_policy_v<Policy>)>                                                \
  std::pair<Keys, Values> name(Policy &&policy, KeysA a, KeysA a_end, KeysB b, KeysB b_end,        \
                               ValuesA a_values, ValuesB b_values, Keys keys, Values values,       \
                               Less less = {}) {                                                   \
    return detail::combine_by_key(SCYTHE_BY_KEY(name), a, a_end, b, b_end, a_values, b_values,     \
                                  keys, values);                                                   \
  }
SCYTHE_COMBINATION(merge)
SCYTHE_COMBINATION(set_union)
SCYTHE_COMBINATION(set_difference)
SCYTHE_COMBINATION(set_symmetric_difference)

/// The values all come from the first range.
template <typename Policy, typename KeysA, typename KeysB, typename ValuesA, typename Keys,
          typename Values, typename Less = std::less<>>
std::pair<Keys, Values> set_intersection(Policy &&policy, KeysA a, KeysA a_end, KeysB b,
                                         KeysB b_end, ValuesA a_values, Keys keys, Values values,
                                         Less less = {}) {
  return detail::combine_by_key(SCYTHE_BY_KEY(set_intersection), a, a_end, b, b_end, a_values,
                                constant_iterator<detail::ValueOf<ValuesA>>(), keys, values);
}
#undef SCYTHE_COMBINATION
#undef SCYTHE_BY_KEY

} // namespace dpct
