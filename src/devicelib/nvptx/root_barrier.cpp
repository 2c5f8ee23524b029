// `__scythe_root_barrier` in a cooperative launch. Unlike CUDA's own, it counts the threads and
// blocks that have left the kernel as arrived.

#include "devicelib/nvptx/ptx.hpp"

#include <scythe/abi/builtins.hpp>

namespace {

using namespace scythe;
using abi::Atomic;
using abi::Order;
using abi::Scalar;
using abi::Scope;

/// In shared memory.
struct Block {
  std::uint32_t threads_gone;
  /// Any thread that is at the barrier. It waits for the grid on behalf of the others.
  std::uint32_t delegate;
};

// The grid's word counts the blocks that wait and those that are gone. Its top bit flips to release
// the former.
constexpr std::uint32_t one_waiting = 1;
constexpr std::uint32_t one_gone = 1U << 15;
constexpr std::uint32_t release_bit = 1U << 31;

std::uint32_t waiting(std::uint32_t word) { return word % one_gone; }
std::uint32_t gone(std::uint32_t word) { return word % release_bit / one_gone; }

/// The driver gives each cooperative launch a word for its barrier, whose low 31 bits are zero
/// before and after.
std::uint32_t *grid_word() {
  const std::uint64_t workspace = std::uint64_t{ptx::environment_1()} << 32 | ptx::environment_2();
  return reinterpret_cast<std::uint32_t *>(workspace) + 1; // NOLINT(performance-no-int-to-ptr)
}

template <Atomic Operation, Order Ordering, Scope Among>
[[gnu::always_inline]] inline std::uint32_t atomic(std::uint32_t *word, std::uint32_t operand = 0) {
  return __scythe_atomic(word, operand, Operation, Scalar::u32, Ordering, Among);
}

/// Counts this block, and ends the barrier if it was the last. Returns the word from before that.
[[gnu::always_inline]] inline std::uint32_t arrive(std::uint32_t one) {
  const std::uint32_t word =
      atomic<Atomic::add, Order::acq_rel, Scope::device>(grid_word(), one) + one;
  if (waiting(word) + gone(word) == ptx::nctaid_x() * ptx::nctaid_y() * ptx::nctaid_z())
    atomic<Atomic::add, Order::release, Scope::device>(
        grid_word(), waiting(word) != 0 ? release_bit - waiting(word) : -(gone(word) * one_gone));
  return word;
}

} // namespace

extern "C" {

[[gnu::always_inline]] void __scythe_root_enter(Block *block) {
  atomic<Atomic::store, Order::relaxed, Scope::work_group>(&block->threads_gone, 0);
  ptx::barrier(0);
}

[[gnu::always_inline]] void __scythe_root_wait(Block *block) {
  const std::uint32_t self = ptx::tid_x() | ptx::tid_y() << 10 | ptx::tid_z() << 20;
  atomic<Atomic::store, Order::relaxed, Scope::work_group>(&block->delegate, self);
  ptx::barrier(0);
  if (block->delegate == self) {
    // What the threads that are gone wrote must reach the grid too.
    atomic<Atomic::load, Order::acquire, Scope::work_group>(&block->threads_gone);
    const std::uint32_t before = arrive(one_waiting);
    std::uint32_t now = 0;
    do
      now = atomic<Atomic::load, Order::acquire, Scope::device>(grid_word());
    while (((now ^ before) & release_bit) == 0);
  }
  ptx::barrier(0);
}

[[gnu::always_inline]] void __scythe_root_leave(Block *block) {
  const std::uint32_t before =
      atomic<Atomic::add, Order::acq_rel, Scope::work_group>(&block->threads_gone, 1);
  if (before + 1 == ptx::ntid_x() * ptx::ntid_y() * ptx::ntid_z())
    arrive(one_gone);
}
}
