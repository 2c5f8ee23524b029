// Atomic access to an ordinary object.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/atomic_operations.hpp>
#include <sycl/detail/short_float.hpp>

SCYTHE_BEGIN_SYCL

template <typename T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  static_assert(sizeof(T) <= 8 &&
                    (std::is_integral_v<T> || detail::is_real_v<T> || std::is_pointer_v<T>),
                "atomic_ref needs an integer, a floating-point number or a pointer");

  using Atomic = detail::Atomic;

public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order = detail::read_order(DefaultOrder);
  static constexpr memory_order default_write_order = detail::write_order(DefaultOrder);
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T &object) noexcept : address_(__builtin_addressof(object)) {}
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept { return true; }

  T load(memory_order order = default_read_order,
         memory_scope scope = DefaultScope) const noexcept {
    return apply<Atomic::load>(T{}, detail::read_order(order), scope);
  }
  operator T() const noexcept { return load(); }

  void store(T operand, memory_order order = default_write_order,
             memory_scope scope = DefaultScope) const noexcept {
    apply<Atomic::store>(operand, detail::write_order(order), scope);
  }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }

  T exchange(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    return apply<Atomic::exchange>(operand, order, scope);
  }

#define SCYTHE_COMPARE_EXCHANGE(name)                                                              \
  bool name(T &expected, T desired, memory_order order = DefaultOrder,                             \
            memory_scope scope = DefaultScope) const noexcept {                                    \
    return detail::atomic_compare_exchange(address_, expected, desired, order, narrowed(scope));   \
  }                                                                                                \
  bool name(T &expected, T desired, memory_order success, memory_order failure,                    \
            memory_scope scope = DefaultScope) const noexcept {                                    \
    return name(expected, desired, detail::join(success, failure), scope);                         \
  }
  SCYTHE_COMPARE_EXCHANGE(compare_exchange_weak)
  SCYTHE_COMPARE_EXCHANGE(compare_exchange_strong)
#undef SCYTHE_COMPARE_EXCHANGE

#define SCYTHE_FETCH(name, kind, condition)                                                        \
  template <typename U = T, SCYTHE_IF(condition)>                                                  \
  T name(difference_type operand, memory_order order = DefaultOrder,                               \
         memory_scope scope = DefaultScope) const noexcept {                                       \
    return apply<Atomic::kind>(to_operand(operand), order, scope);                                 \
  }
#define SCYTHE_OPERATOR(name, kind, op, condition)                                                 \
  SCYTHE_FETCH(name, kind, condition)                                                              \
  template <typename U = T, SCYTHE_IF(condition)>                                                  \
  T operator op## = (difference_type operand) const noexcept {                                     \
    return static_cast<T>(wrapping(name(operand)) op wrapping(operand));                           \
  }
  SCYTHE_OPERATOR(fetch_add, add, +, !std::is_void_v<std::remove_pointer_t<U>>)
  SCYTHE_OPERATOR(fetch_sub, subtract, -, !std::is_void_v<std::remove_pointer_t<U>>)
  SCYTHE_OPERATOR(fetch_and, bit_and, &, std::is_integral_v<U>)
  SCYTHE_OPERATOR(fetch_or, bit_or, |, std::is_integral_v<U>)
  SCYTHE_OPERATOR(fetch_xor, bit_xor, ^, std::is_integral_v<U>)
  SCYTHE_FETCH(fetch_min, min, !std::is_pointer_v<U>)
  SCYTHE_FETCH(fetch_max, max, !std::is_pointer_v<U>)
#undef SCYTHE_OPERATOR
#undef SCYTHE_FETCH

  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }

private:
  /// No work-item outside the group can see local memory.
  static constexpr memory_scope narrowed(memory_scope scope) {
    const bool is_local = AddressSpace == access::address_space::local_space;
    return is_local && scope > memory_scope::work_group ? memory_scope::work_group : scope;
  }

  template <Atomic Kind> T apply(T operand, memory_order order, memory_scope scope) const {
    return detail::atomic_apply<Kind>(address_, operand, order, narrowed(scope));
  }

  /// A pointer moves by a number of bytes.
  static T to_operand(difference_type operand) {
    if constexpr (std::is_pointer_v<T>)
      return detail::from_bits<T>(operand * sizeof(std::remove_pointer_t<T>));
    else
      return operand;
  }

  /// Atomic arithmetic on signed integers wraps around.
  template <typename U> static auto wrapping(U value) {
    if constexpr (std::is_integral_v<T>)
      return detail::to_bits(value);
    else
      return value;
  }

  T *address_;
};

SCYTHE_END_SYCL
