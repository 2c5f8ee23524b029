// Group operations made of the device's own ballots, shuffles and barriers.

#include "devicelib/reduce.hpp"

using namespace scythe;

extern "C" {

/// The last three parameters are constant.
[[gnu::always_inline]] std::uint64_t __scythe_spirv_reduce(std::uint32_t lane, std::uint64_t bits,
                                                           abi::Combine operation, abi::Scalar type,
                                                           std::uint32_t size) {
  return with_type(type, [&]<typename T>(T) __attribute__((always_inline)) -> std::uint64_t {
    const auto shuffle = [&](T value, std::uint32_t source) {
      const auto own = std::bit_cast<Bits<T>>(value);
      Bits<T> other = __scythe_shuffle(own, source % size);
      if constexpr (sizeof(T) == 8)
        other |= Bits<T>{__scythe_shuffle(own >> 32, source % size)} << 32;
      return std::bit_cast<T>(other);
    };
    const T value = std::bit_cast<T>(static_cast<Bits<T>>(bits));
    return std::bit_cast<Bits<T>>(
        reduce_among(__scythe_ballot(true), lane, size, value, operation, shuffle));
  });
}

/// A barrier that tells whether any work-item `remains`. `stamp` starts as zero, `trip` counts the
/// calls from 1, and another barrier lies between each two of them.
[[gnu::always_inline]] bool __scythe_spirv_any_remain(std::uint32_t *stamp, std::uint32_t trip,
                                                      bool remains) {
  if (remains)
    *stamp = trip;
  __scythe_work_group_barrier();
  return *stamp == trip;
}
}
