// The atomic builtins. Each is sequentially consistent, which satisfies every order and scope.

#include "backends/cpu/reference/scalars.hpp"
#include "backends/cpu/reference/work_group.hpp"

#include <atomic>

using namespace scythe;
using namespace scythe::backend::cpu;

namespace {

void let_others_run() {
  if (WorkGroup *group = WorkGroup::current())
    group->note_atomic();
}

template <typename T> Bits<T> updated(abi::Atomic operation, Bits<T> old, Bits<T> operand) {
  switch (operation) {
  case abi::Atomic::load:
    return old;
  case abi::Atomic::store:
  case abi::Atomic::exchange:
    return operand;
  case abi::Atomic::add:
    return combine<T>(abi::Combine::add, old, operand);
  case abi::Atomic::subtract:
    return std::is_floating_point_v<T> ? to_bits<T>(from_bits<T>(old) - from_bits<T>(operand))
                                       : old - operand;
  case abi::Atomic::min:
    return combine<T>(abi::Combine::min, old, operand);
  case abi::Atomic::max:
    return combine<T>(abi::Combine::max, old, operand);
  case abi::Atomic::bit_and:
    return old & operand;
  case abi::Atomic::bit_or:
    return old | operand;
  case abi::Atomic::bit_xor:
    return old ^ operand;
  case abi::Atomic::increment:
    return old >= operand ? 0 : old + 1;
  case abi::Atomic::decrement:
    return old == 0 || old > operand ? operand : old - 1;
  }
  std::abort();
}

} // namespace

std::uint64_t __scythe_atomic(void *address, std::uint64_t operand, abi::Atomic operation,
                              abi::Scalar type, abi::Order, abi::Scope) noexcept {
  let_others_run();
  return with_type(type, [&]<typename T>(T) -> std::uint64_t {
    const std::atomic_ref target(*static_cast<Bits<T> *>(address));
    Bits<T> old = target.load();
    // A load must not write: its memory may be read-only.
    while (operation != abi::Atomic::load &&
           !target.compare_exchange_weak(old, updated<T>(operation, old, operand))) {
    }
    return old;
  });
}

std::uint64_t __scythe_compare_exchange(void *address, std::uint64_t expected,
                                        std::uint64_t desired, abi::Scalar type, abi::Order,
                                        abi::Scope) noexcept {
  let_others_run();
  return with_type(type, [&]<typename T>(T) -> std::uint64_t {
    auto found = static_cast<Bits<T>>(expected);
    std::atomic_ref(*static_cast<Bits<T> *>(address)).compare_exchange_strong(found, desired);
    return found;
  });
}

void __scythe_fence(abi::Order, abi::Scope) noexcept {
  let_others_run();
  std::atomic_thread_fence(std::memory_order_seq_cst);
}
