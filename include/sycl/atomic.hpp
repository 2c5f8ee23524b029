// The atomics of SYCL 1.2.1.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

SCYTHE_BEGIN_SYCL

// clang-format off
#define SCYTHE_UPDATES(X)                                                                          \
  X(store) X(exchange) X(fetch_add) X(fetch_sub) X(fetch_and) X(fetch_or) X(fetch_xor)             \
  X(fetch_min) X(fetch_max)
// clang-format on

template <typename T, access::address_space AddressSpace = access::address_space::global_space>
class atomic {
public:
  using value_type = T;

  template <typename Pointee, access::decorated IsDecorated>
  atomic(multi_ptr<Pointee, AddressSpace, IsDecorated> address)
      : address_(reinterpret_cast<T *>(address.get())) {}

  T load(memory_order order = memory_order::relaxed) const { return reference().load(order); }

  bool compare_exchange_strong(T &expected, T desired, memory_order success = memory_order::relaxed,
                               memory_order failure = memory_order::relaxed) const {
    return reference().compare_exchange_strong(expected, desired, success, failure);
  }

#define SCYTHE_MEMBER(name)                                                                        \
  auto name(T operand, memory_order order = memory_order::relaxed) const {                         \
    return reference().name(operand, order);                                                       \
  }
  SCYTHE_UPDATES(SCYTHE_MEMBER)
#undef SCYTHE_MEMBER

private:
  auto reference() const {
    return atomic_ref<T, memory_order::relaxed, memory_scope::device, AddressSpace>(*address_);
  }

  T *address_;
};

template <typename T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <typename T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T &expected,
                                    typename atomic<T, Space>::value_type desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define SCYTHE_FUNCTION(name)                                                                      \
  template <typename T, access::address_space Space>                                               \
  auto atomic_##name(atomic<T, Space> object, typename atomic<T, Space>::value_type operand,       \
                     memory_order order = memory_order::relaxed) {                                 \
    return object.name(operand, order);                                                            \
  }
SCYTHE_UPDATES(SCYTHE_FUNCTION)
#undef SCYTHE_FUNCTION
#undef SCYTHE_UPDATES

SCYTHE_END_SYCL
