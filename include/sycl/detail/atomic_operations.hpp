// Atomic operations on values of one to eight bytes.
#pragma once

#include <sycl/detail/scalar_type.hpp>
#include <sycl/memory_model.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

using scythe::abi::Atomic;

/// The weakest order that gives a compare-and-exchange both of its guarantees.
constexpr memory_order join(memory_order success, memory_order failure) {
  if (success == memory_order::release && failure == memory_order::acquire)
    return memory_order::acq_rel;
  return success > failure ? success : failure;
}

/// The part of `order` that applies to a load.
constexpr memory_order read_order(memory_order order) {
  if (order == memory_order::release)
    return memory_order::relaxed;
  return order == memory_order::acq_rel ? memory_order::acquire : order;
}

/// The part of `order` that applies to a store.
constexpr memory_order write_order(memory_order order) {
  if (order == memory_order::acquire)
    return memory_order::relaxed;
  return order == memory_order::acq_rel ? memory_order::release : order;
}

template <Atomic Kind, typename T>
T atomic_apply(T *address, T operand, memory_order order, memory_scope scope);

template <typename T>
bool atomic_compare_exchange(T *address, T &expected, T desired, memory_order order,
                             memory_scope scope);

/// Replaces a value that is too narrow for the hardware with `update` of it, by exchanging the
/// word around it. Returns the value from before.
template <typename T, typename Update>
T update_within_word(T *address, memory_order order, memory_scope scope, const Update &update) {
  const auto offset = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(address) % 4);
  auto *word = reinterpret_cast<std::uint32_t *>(reinterpret_cast<char *>(address) - offset);
  std::uint32_t seen = detail::atomic_apply<Atomic::load>(word, 0U, read_order(order), scope);
  for (;;) {
    const T before = from_bits<T>(seen >> 8 * offset);
    const std::uint32_t change = to_bits(before) ^ to_bits<T>(update(before));
    if (detail::atomic_compare_exchange(word, seen, seen ^ change << 8 * offset, order, scope))
      return before;
  }
}

template <Atomic Kind, typename T> constexpr T atomic_result(T old, T operand) {
  if constexpr (Kind == Atomic::load)
    return old;
  else if constexpr (Kind == Atomic::store || Kind == Atomic::exchange)
    return operand;
  else if constexpr (Kind == Atomic::add || Kind == Atomic::subtract)
    return Kind == Atomic::add ? old + operand : old - operand;
  else if constexpr (Kind == Atomic::min || Kind == Atomic::max)
    return (Kind == Atomic::min ? operand < old : operand > old) ? operand : old;
  else if constexpr (Kind == Atomic::bit_xor)
    return old ^ operand;
  else
    return Kind == Atomic::bit_and ? old & operand : old | operand;
}

/// Returns the value from before the operation.
template <Atomic Kind, typename T>
T atomic_apply(T *address, T operand, memory_order order, memory_scope scope) {
  if constexpr (sizeof(T) < 4)
    return detail::update_within_word(address, order, scope,
                                      [&](T old) { return atomic_result<Kind>(old, operand); });
  else
    return from_bits<T>(__scythe_atomic(static_cast<void *>(address), to_bits(operand), Kind,
                                        scalar_type_v<T>, to_abi(order), to_abi(scope)));
}

template <typename T>
bool atomic_compare_exchange(T *address, T &expected, T desired, memory_order order,
                             memory_scope scope) {
  const auto wanted = to_bits(expected);
  if constexpr (sizeof(T) < 4)
    expected = detail::update_within_word(
        address, order, scope, [&](T old) { return to_bits(old) == wanted ? desired : old; });
  else
    expected = from_bits<T>(__scythe_compare_exchange(static_cast<void *>(address), wanted,
                                                      to_bits(desired), scalar_type_v<BitsOf<T>>,
                                                      to_abi(order), to_abi(scope)));
  return to_bits(expected) == wanted;
}

} // namespace detail
SCYTHE_END_SYCL
