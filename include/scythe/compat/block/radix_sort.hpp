// CUB's `BlockRadixSort`: a stable sort of a blocked tile, by the bits from `begin_bit` up to
// `end_bit` of a key's place in the order of its type. -0 and +0 are equal.
#pragma once

#include <scythe/compat/block/exchange.hpp>
#include <sycl/detail/short_float.hpp>
#include <sycl/group_algorithm.hpp>

namespace scythe::compat::block {

template <typename T, int Count, int RadixBits = 4> class group_radix_sort {
  static_assert(std::is_arithmetic_v<T> || sycl::detail::is_short_float_v<T>,
                "a radix sort's keys are numbers");

  static constexpr int key_bits = 8 * sizeof(T);
  static constexpr unsigned digits = 1U << RadixBits;
  using Bits = sycl::detail::BitsOf<T>;
  using Counter =
      std::conditional_t<(Count * abi::max_work_group_size <= 0xffff), std::uint16_t, unsigned>;

public:
  static constexpr std::size_t get_local_memory_size(std::size_t group_size) {
    const std::size_t to_count =
        Storage<Counter>::bytes_for(padded(static_cast<unsigned>(group_size * digits)));
    const std::size_t to_move = exchange<T, Count>::get_local_memory_size(group_size);
    return to_count > to_move ? to_count : to_move;
  }

  group_radix_sort(std::uint8_t *local_memory) : memory_(local_memory) {}

#define SCYTHE_SORT(name, is_descending, is_striped)                                               \
  template <typename Item>                                                                         \
  void name(const Item &item, T(&keys)[Count], int begin_bit = 0, int end_bit = key_bits) {        \
    sort_as<is_descending>(item, keys, begin_bit, end_bit, is_striped);                            \
  }
  SCYTHE_SORT(sort, false, false)
  SCYTHE_SORT(sort_descending, true, false)
  SCYTHE_SORT(sort_blocked_to_striped, false, true)
  SCYTHE_SORT(sort_descending_blocked_to_striped, true, true)
#undef SCYTHE_SORT

protected:
  template <bool IsDescending, typename Item>
  void sort_as(const Item &item, T (&keys)[Count], int begin_bit, int end_bit, bool is_striped) {
    if (begin_bit < 0 || begin_bit > end_bit || end_bit > key_bits)
      __scythe_raise("a radix sort needs 0 <= begin_bit <= end_bit <= the bits of a key");
    exchange<T, Count> tile(memory_);
    for (int bit = begin_bit; bit < end_bit; bit += RadixBits) {
      const unsigned mask = end_bit - bit < RadixBits ? (1U << (end_bit - bit)) - 1 : digits - 1;
      unsigned ranks[Count];
      rank(item, ranks, [&](int i) {
        const Bits order = order_of(keys[i]);
        return static_cast<unsigned>((IsDescending ? ~order : order) >> bit) & mask;
      });
      tile.scatter_to_blocked(item, keys, ranks);
    }
    if (is_striped)
      tile.blocked_to_striped(item, keys);
  }

private:
  /// An unsigned number that rises with `key`.
  static Bits order_of(T key) {
    constexpr Bits sign = Bits{1} << (key_bits - 1);
    const Bits bits = sycl::detail::to_bits(key);
    if constexpr (sycl::detail::is_real_v<T>)
      return static_cast<Bits>(bits > sign ? ~bits : bits | sign);
    else
      return std::is_signed_v<T> ? bits ^ sign : bits;
  }

  /// A word of padding after each run of `digits` counters spreads the runs over memory's banks.
  static constexpr unsigned padded(unsigned index) {
    return index + index / digits * (4 / sizeof(Counter));
  }

  /// Each item counts its keys of each digit. Summed in order of digit and then of item, the
  /// counters say where each item's keys of that digit go.
  template <typename Item, typename DigitOf>
  void rank(const Item &item, unsigned (&ranks)[Count], const DigitOf &digit_of) {
    Counter *counters = Storage<Counter>::in(memory_);
    const auto own = [&](unsigned digit) -> Counter & {
      return counters[padded(digit * size_of(item) + id_of(item))];
    };
    for (unsigned digit = 0; digit < digits; ++digit)
      own(digit) = 0;
    SCYTHE_EACH_ELEMENT
    for (int i = 0; i < Count; ++i)
      ranks[i] = own(digit_of(i))++;
    sycl::group_barrier(item.get_group());

    Counter *run = counters + padded(id_of(item) * digits);
    unsigned sum = 0;
    for (unsigned i = 0; i < digits; ++i)
      sum += run[i];
    sum = sycl::exclusive_scan_over_group(item.get_group(), sum, sycl::plus<>());
    for (unsigned i = 0; i < digits; ++i)
      sum += std::exchange(run[i], static_cast<Counter>(sum));
    sycl::group_barrier(item.get_group());

    SCYTHE_EACH_ELEMENT
    for (int i = 0; i < Count; ++i)
      ranks[i] += own(digit_of(i));
    sycl::group_barrier(item.get_group());
  }

  std::uint8_t *memory_;
};

/// The earlier spelling.
template <typename T, int Count, bool IsDescending = false>
class radix_sort : group_radix_sort<T, Count> {
public:
  using group_radix_sort<T, Count>::group_radix_sort;
  using group_radix_sort<T, Count>::get_local_memory_size;

#define SCYTHE_SORT(name, is_striped)                                                              \
  template <typename Item>                                                                         \
  void name(const Item &item, T(&keys)[Count], int begin_bit = 0, int end_bit = 8 * sizeof(T)) {   \
    this->template sort_as<IsDescending>(item, keys, begin_bit, end_bit, is_striped);              \
  }
  SCYTHE_SORT(sort, false)
  SCYTHE_SORT(sort_blocked, false)
  SCYTHE_SORT(sort_blocked_to_striped, true)
#undef SCYTHE_SORT
};

} // namespace scythe::compat::block
