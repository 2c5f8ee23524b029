#include "backends/cpu/threads/fiber.hpp"

#include "backends/cpu/limits.hpp"

// The layer below `boost::context::fiber`, which can end early only by unwinding: kernels raise
// errors from `noexcept` functions.
#include <boost/context/detail/fcontext.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

// Present when the program was built with AddressSanitizer, which must know of each switch.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void **fake_stack, const void *stack,
                                                  std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void *fake_stack, const void **former_stack,
                                                   std::size_t *former_bytes);
[[gnu::weak]] void __asan_handle_no_return();
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *address, std::size_t bytes);
}

namespace scythe::backend::cpu {
namespace {

namespace context = boost::context::detail;

/// Wide, so that a large frame does not step over it.
constexpr std::size_t guard_bytes = 1 * mib;

/// Keeps the busy ends of many stacks out of each other's cache sets.
std::size_t next_stagger() {
  static std::atomic<std::size_t> count;
  return count.fetch_add(1, std::memory_order_relaxed) % 64 * 7 * cache_line_bytes;
}

std::byte *map_stack(std::size_t bytes) {
  void *mapping = mmap(nullptr, guard_bytes + bytes, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  int problem = errno;
  if (mapping != MAP_FAILED) {
    std::byte *stack = static_cast<std::byte *>(mapping) + guard_bytes;
    if (mprotect(stack, bytes, PROT_READ | PROT_WRITE) == 0)
      return stack;
    problem = errno;
    munmap(mapping, guard_bytes + bytes);
  }
  throw std::system_error(problem, std::generic_category(), "cannot map a work-item's stack");
}

void note_departure(void **fake_stack, const void *next_stack, std::size_t bytes) {
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(fake_stack, next_stack, bytes);
}

} // namespace

Fiber::Fiber(std::size_t stack_bytes) : stack_bytes_(stack_bytes + next_stagger()) {
  stack_ = map_stack(stack_bytes_);
}

Fiber::~Fiber() { munmap(stack_ - guard_bytes, guard_bytes + stack_bytes_); }

void Fiber::start(Function function, void *argument) {
  function_ = function;
  argument_ = argument;
  other_side_ =
      context::make_fcontext(stack_ + stack_bytes_, stack_bytes_, [](context::transfer_t from) {
        Fiber &self = *static_cast<Fiber *>(from.data);
        self.other_side_ = from.fctx;
        self.note_arrival(nullptr);
        self.function_(self.argument_);
        self.abandon();
      });
  resume();
}

void Fiber::resume() {
  void *fake_stack = nullptr;
  note_departure(&fake_stack, stack_, stack_bytes_);
  other_side_ = context::jump_fcontext(other_side_, this).fctx;
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

// A paused function's registers are at the top of its stack, where `other_side_` points.
void Fiber::save(std::vector<std::byte> &frames) const {
  const auto *top = static_cast<const std::byte *>(other_side_);
  const std::byte *bottom = stack_ + stack_bytes_;
  if (__asan_unpoison_memory_region != nullptr)
    __asan_unpoison_memory_region(top, bottom - top);
  frames.assign(top, bottom);
}

void Fiber::restore(const std::vector<std::byte> &frames) {
  other_side_ = std::ranges::copy_backward(frames, stack_ + stack_bytes_).out;
}

void Fiber::pause() {
  void *fake_stack = nullptr;
  note_departure(&fake_stack, outer_stack_, outer_stack_bytes_);
  other_side_ = context::jump_fcontext(other_side_, nullptr).fctx;
  note_arrival(fake_stack);
}

void Fiber::abandon() {
  if (__asan_handle_no_return != nullptr)
    __asan_handle_no_return();
  note_departure(nullptr, outer_stack_, outer_stack_bytes_);
  context::jump_fcontext(other_side_, nullptr);
  std::abort();
}

void Fiber::note_arrival(void *fake_stack) {
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(fake_stack, &outer_stack_, &outer_stack_bytes_);
}

} // namespace scythe::backend::cpu
