// CUDA's atomic functions, and `cuda::atomic`. Each function returns the value from before.
#pragma once

#include <scythe/compat/intrinsics/bits.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

namespace scythe::compat {
namespace atomics {

/// Keeps `T` from being deduced, so that its overload serves only calls that name the type.
template <typename T> using Given = typename std::enable_if<true, T>::type;

template <typename T>
inline constexpr bool is_single = std::is_scalar_v<T> || sycl::detail::is_short_float_v<T>;

template <typename Reference, typename Function>
auto update(const Reference &word, sycl::memory_order order, const Function &function) {
  auto seen = word.load(sycl::memory_order::relaxed);
  while (!word.compare_exchange_weak(seen, function(seen), order)) {
  }
  return seen;
}

/// Like an `atomic_ref`, for a pair of 16-bit numbers such as `half2`.
template <typename T, sycl::memory_order Order, sycl::memory_scope Scope,
          sycl::access::address_space Space>
class PairReference {
public:
  static_assert(sizeof(T) == 4, "an atomic function takes a number, a pointer or a 32-bit vector");

  explicit PairReference(T &pair) : word_(reinterpret_cast<std::uint32_t &>(pair)) {}

  T fetch_sub(const T &operand, sycl::memory_order order) const {
    return fetch_add(-operand, order);
  }
  T fetch_add(const T &operand, sycl::memory_order order) const {
    return sycl::bit_cast<T>(atomics::update(word_, order, [&](std::uint32_t seen) {
      return sycl::bit_cast<std::uint32_t>(sycl::bit_cast<T>(seen) + operand);
    }));
  }

private:
  sycl::atomic_ref<std::uint32_t, Order, Scope, Space> word_;
};

template <typename T, sycl::memory_order Order, sycl::memory_scope Scope,
          sycl::access::address_space Space>
using Reference = std::conditional_t<is_single<T>, sycl::atomic_ref<T, Order, Scope, Space>,
                                     PairReference<T, Order, Scope, Space>>;

/// `atomicInc` or `atomicDec`.
template <abi::Atomic Kind, sycl::memory_scope Scope, sycl::access::address_space Space>
unsigned count_round(unsigned *address, unsigned limit, sycl::memory_order order) {
  if (has_warp_instructions())
    return sycl::detail::atomic_apply<Kind>(address, limit, order, Scope);
  const sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, Scope, Space> word(*address);
  return atomics::update(word, order, [&](unsigned seen) {
    if constexpr (Kind == abi::Atomic::increment)
      return seen >= limit ? 0 : seen + 1;
    else
      return seen == 0 || seen > limit ? limit : seen - 1;
  });
}

} // namespace atomics

#define SCYTHE_ATOMIC_OPTIONS                                                                      \
  sycl::access::address_space Space = sycl::access::address_space::generic_space,                  \
                              sycl::memory_order Order = sycl::memory_order::relaxed,              \
                              sycl::memory_scope Scope = sycl::memory_scope::device

#define SCYTHE_ATOMIC(name)                                                                        \
  template <SCYTHE_ATOMIC_OPTIONS, typename T, typename Operand = T>                               \
  T atomic_##name(T *address, Operand operand, sycl::memory_order order = Order) {                 \
    return atomics::Reference<T, Order, Scope, Space>(*address).name(operand, order);              \
  }                                                                                                \
  template <typename T, SCYTHE_ATOMIC_OPTIONS>                                                     \
  T atomic_##name(atomics::Given<T> *address, atomics::Given<T> operand,                           \
                  sycl::memory_order order = Order) {                                              \
    return compat::atomic_##name<Space, Order, Scope>(address, operand, order);                    \
  }
SCYTHE_ATOMIC(fetch_add)
SCYTHE_ATOMIC(fetch_sub)
SCYTHE_ATOMIC(fetch_and)
SCYTHE_ATOMIC(fetch_or)
SCYTHE_ATOMIC(fetch_xor)
SCYTHE_ATOMIC(fetch_min)
SCYTHE_ATOMIC(fetch_max)
SCYTHE_ATOMIC(exchange)
#undef SCYTHE_ATOMIC

/// `atomicInc`: adds 1, or starts again at 0 once the value has reached `limit`.
template <SCYTHE_ATOMIC_OPTIONS>
unsigned atomic_fetch_compare_inc(unsigned *address, unsigned limit,
                                  sycl::memory_order order = Order) {
  return atomics::count_round<abi::Atomic::increment, Scope, Space>(address, limit, order);
}

/// `atomicDec`: subtracts 1, or starts again at `limit` if the value is 0 or above that.
template <SCYTHE_ATOMIC_OPTIONS>
unsigned atomic_fetch_compare_dec(unsigned *address, unsigned limit,
                                  sycl::memory_order order = Order) {
  return atomics::count_round<abi::Atomic::decrement, Scope, Space>(address, limit, order);
}

/// `atomicCAS`, through a plain pointer or a `multi_ptr`.
template <SCYTHE_ATOMIC_OPTIONS, typename Pointer,
          typename T = std::remove_reference_t<decltype(*std::declval<Pointer>())>>
T atomic_compare_exchange_strong(Pointer address, atomics::Given<T> expected,
                                 atomics::Given<T> desired, sycl::memory_order success = Order,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  sycl::atomic_ref<T, Order, Scope, Space>(*address).compare_exchange_strong(expected, desired,
                                                                             success, failure);
  return expected;
}
template <typename T, SCYTHE_ATOMIC_OPTIONS, typename Pointer,
          SCYTHE_IF(std::is_same_v<decltype(*std::declval<Pointer>()), T &>)>
T atomic_compare_exchange_strong(Pointer address, atomics::Given<T> expected,
                                 atomics::Given<T> desired, sycl::memory_order success = Order,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  return compat::atomic_compare_exchange_strong<Space, Order, Scope>(address, expected, desired,
                                                                     success, failure);
}
#undef SCYTHE_ATOMIC_OPTIONS

/// Holds a value, and has the named operations of an `atomic_ref` to it.
template <typename T, sycl::memory_scope DefaultScope = sycl::memory_scope::system,
          sycl::memory_order DefaultOrder = sycl::memory_order::seq_cst,
          sycl::access::address_space Space = sycl::access::address_space::generic_space>
class atomic {
  using Reference = sycl::atomic_ref<T, DefaultOrder, DefaultScope, Space>;

public:
  static constexpr sycl::memory_order default_read_order = Reference::default_read_order;
  static constexpr sycl::memory_order default_write_order = Reference::default_write_order;
  static constexpr sycl::memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr sycl::memory_scope default_scope = DefaultScope;

  atomic() noexcept = default;
  constexpr atomic(T value) noexcept : value_(value) {}

  T load(sycl::memory_order order = default_read_order,
         sycl::memory_scope scope = DefaultScope) const noexcept {
    return Reference(const_cast<T &>(value_)).load(order, scope);
  }

#define SCYTHE_FORWARD(name)                                                                       \
  template <typename... Arguments> auto name(Arguments &&...arguments) noexcept {                  \
    return Reference(value_).name(static_cast<Arguments &&>(arguments)...);                        \
  }
  SCYTHE_FORWARD(store)
  SCYTHE_FORWARD(exchange)
  SCYTHE_FORWARD(compare_exchange_weak)
  SCYTHE_FORWARD(compare_exchange_strong)
  SCYTHE_FORWARD(fetch_add)
  SCYTHE_FORWARD(fetch_sub)
  SCYTHE_FORWARD(fetch_and)
  SCYTHE_FORWARD(fetch_or)
  SCYTHE_FORWARD(fetch_xor)
  SCYTHE_FORWARD(fetch_min)
  SCYTHE_FORWARD(fetch_max)
#undef SCYTHE_FORWARD

private:
  T value_;
};

} // namespace scythe::compat
