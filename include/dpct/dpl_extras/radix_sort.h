// `cub::DeviceRadixSort` and `cub::DeviceSegmentedRadixSort`: stable sorts by some bits of a key.
#pragma once

#include <dpct/dpl_extras/numeric.h>

namespace dpct {
namespace detail {

/// Turns a key into an unsigned number that sorts upwards.
template <typename Key> struct SortCode {
  using Code = std::conditional_t<(sizeof(Key) > 4), std::uint64_t, std::uint32_t>;
  static constexpr int bits = 8 * sizeof(Key);

  SortCode(bool descending, int begin_bit, int end_bit) : flip_(descending ? ~Code{0} : 0) {
    if (begin_bit < 0 || begin_bit > end_bit)
      core::refuse("cannot sort by the bits from " + std::to_string(begin_bit) + " to " +
                   std::to_string(end_bit) + " of a key");
    for (int bit = begin_bit; bit < end_bit && bit < bits; ++bit)
      mask_ |= Code{1} << bit;
  }

  Code operator()(const Key &key) const {
    constexpr Code sign = Code{1} << (bits - 1);
    Code code = 0;
    std::memcpy(&code, &key, sizeof key);
    // The two zeros are equal keys.
    if constexpr (!std::is_integral_v<Key>)
      code = code > sign ? ~code : code | sign;
    else if constexpr (std::is_signed_v<Key>)
      code ^= sign;
    return (code ^ flip_) & mask_;
  }

private:
  Code flip_;
  Code mask_ = 0;
};

/// Where each element of the sorted range comes from.
template <typename Policy> class SortedOrder {
public:
  template <typename Keys>
  SortedOrder(const Policy &policy, Keys keys, std::ptrdiff_t count, SortCode<ValueOf<Keys>> code)
      : policy_(policy), count_(count), sources_(policy, indices(), count) {
    const Scratch<typename decltype(code)::Code> codes(policy, count);
    dpl::transform(policy, keys, keys + count, codes.get(), code);
    dpl::stable_sort_by_key(policy, codes.get(), codes.get() + count, sources_.get());
  }

  /// Keeps each element within its segment. A place outside them all gets no source.
  template <typename Offsets> void confine(std::ptrdiff_t segments, Offsets begins, Offsets ends) {
    // For each place, the end of the last segment that has begun.
    const Scratch<std::ptrdiff_t> reach(policy_, constant_iterator<std::ptrdiff_t>(0), count_);
    const auto mark = [reach = reach.get()](std::ptrdiff_t begin, std::ptrdiff_t end) {
      if (begin < end)
        reach[begin] = end;
    };
    detail::for_each_of(policy_, segments, mark, begins, ends);
    dpl::inclusive_scan(policy_, reach.get(), reach.get() + count_, reach.get(),
                        dpl::maximum<std::ptrdiff_t>());

    const Scratch<std::uint64_t> groups(policy_, count_);
    const auto assign = [reach = reach.get()](std::uint64_t &group, std::ptrdiff_t &source) {
      const bool is_inside = source < reach[source];
      group = is_inside ? reach[source] - 1 : source;
      source = is_inside ? source : -1;
    };
    detail::for_each_of(policy_, count_, assign, groups.get(), sources_.get());
    dpl::stable_sort_by_key(policy_, groups.get(), groups.get() + count_, sources_.get());
  }

  template <typename In, typename Out> void apply(In input, Out out) const {
    const Scratch<ValueOf<In>> copy(policy_, input, count_);
    const auto fetch = [values = copy.get()](auto &&result, std::ptrdiff_t source) {
      if (source >= 0)
        result = values[source];
    };
    detail::for_each_of(policy_, count_, fetch, out, sources_.get());
  }

private:
  Policy policy_;
  std::ptrdiff_t count_;
  Scratch<std::ptrdiff_t> sources_;
};

} // namespace detail

// Each sort has a form from one range to another, and one from the first to the second iterator of
// an `io_iterator_pair`, which can then swap them.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_BITS int begin_bit = 0, int end_bit = 8 * sizeof(detail::ValueOf<Keys>)
#define SCYTHE_SORTS(prefix, types, extent, given, confine)                                        \
  template <typename Policy, typename Keys, typename KeysOut SCYTHE_LIST types,                    \
            SCYTHE_IF(detail::is_iterator_v<Keys>)>                                                \
  void prefix##_keys(Policy &&policy, Keys keys, KeysOut keys_out, SCYTHE_LIST extent,             \
                     bool descending = false, SCYTHE_BITS) {                                       \
    detail::SortedOrder order(policy, keys, count, {descending, begin_bit, end_bit});              \
    confine;                                                                                       \
    order.apply(keys, keys_out);                                                                   \
  }                                                                                                \
  template <typename Policy, typename Keys, typename KeysOut, typename Values,                     \
            typename ValuesOut SCYTHE_LIST types, SCYTHE_IF(detail::is_iterator_v<Keys>)>          \
  void prefix##_pairs(Policy &&policy, Keys keys, KeysOut keys_out, Values values,                 \
                      ValuesOut values_out, SCYTHE_LIST extent, bool descending = false,           \
                      SCYTHE_BITS) {                                                               \
    detail::SortedOrder order(policy, keys, count, {descending, begin_bit, end_bit});              \
    confine;                                                                                       \
    order.apply(values, values_out);                                                               \
    if constexpr (detail::is_iterator_v<KeysOut>)                                                  \
      order.apply(keys, keys_out);                                                                 \
  }                                                                                                \
  template <typename Policy, typename Keys SCYTHE_LIST types>                                      \
  void prefix##_keys(Policy &&policy, io_iterator_pair<Keys> &keys, SCYTHE_LIST extent,            \
                     bool descending = false, bool swap = false, SCYTHE_BITS) {                    \
    dpct::prefix##_keys(policy, keys.first(), keys.second(), SCYTHE_LIST given, descending,        \
                        begin_bit, end_bit);                                                       \
    keys.selector ^= swap;                                                                         \
  }                                                                                                \
  template <typename Policy, typename Keys, typename Values SCYTHE_LIST types>                     \
  void prefix##_pairs(Policy &&policy, io_iterator_pair<Keys> &keys,                               \
                      io_iterator_pair<Values> &values, SCYTHE_LIST extent,                        \
                      bool descending = false, bool swap = false, SCYTHE_BITS) {                   \
    dpct::prefix##_pairs(policy, keys.first(), keys.second(), values.first(), values.second(),     \
                         SCYTHE_LIST given, descending, begin_bit, end_bit);                       \
    keys.selector ^= swap;                                                                         \
    values.selector ^= swap;                                                                       \
  }
SCYTHE_SORTS(sort, (), (std::int64_t count), (count), )
SCYTHE_SORTS(segmented_sort, (, typename Offsets),
             (std::int64_t count, std::int64_t segments, Offsets begins, Offsets ends),
             (count, segments, begins, ends), order.confine(segments, begins, ends))
#undef SCYTHE_SORTS
#undef SCYTHE_BITS
#undef SCYTHE_LIST

} // namespace dpct
