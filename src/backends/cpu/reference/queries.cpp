// The builtins that ask where a work-item is, and those that end it.

#include "backends/cpu/reference/work_group.hpp"

#include <cstdio>

using scythe::backend::cpu::WorkGroup;

// <cassert> declares it only without NDEBUG.
extern "C" [[noreturn]] void __assert_fail(const char *condition, const char *file, unsigned line,
                                           const char *function) noexcept;

namespace {

WorkGroup &group() { return WorkGroup::inside("asking for a work-item's position"); }

} // namespace

bool __scythe_is_lowered() noexcept { return false; }

bool __scythe_has(scythe::abi::Feature) noexcept { return false; }

const void *__scythe_call_key(const void *fallback) noexcept { return fallback; }

std::size_t __scythe_global_id(std::uint32_t axis) noexcept {
  const WorkGroup &own = group();
  return own.group_id(axis) * own.context().local_size[axis] + own.item().local_id[axis];
}

std::size_t __scythe_global_size(std::uint32_t axis) noexcept {
  return group().context().global_size[axis];
}

std::size_t __scythe_global_offset(std::uint32_t axis) noexcept {
  return group().context().global_offset[axis];
}

std::size_t __scythe_local_id(std::uint32_t axis) noexcept { return group().item().local_id[axis]; }

std::size_t __scythe_local_size(std::uint32_t axis) noexcept {
  return group().context().local_size[axis];
}

std::size_t __scythe_group_id(std::uint32_t axis) noexcept { return group().group_id(axis); }

std::size_t __scythe_group_count(std::uint32_t axis) noexcept {
  return group().context().group_count[axis];
}

std::uint32_t __scythe_sub_group_size() noexcept { return group().sub_group_size(); }

std::uint32_t __scythe_sub_group_id() noexcept {
  return group().item().linear_id / group().sub_group_size();
}

std::uint32_t __scythe_lane_id() noexcept {
  return group().item().linear_id % group().sub_group_size();
}

void *__scythe_local_memory() noexcept {
  return WorkGroup::inside("using local memory").local_memory();
}

void *__scythe_group_memory(const void *key, std::size_t size, std::size_t alignment) noexcept {
  return WorkGroup::inside("using local memory").group_memory(key, size, alignment);
}

void __scythe_raise(const char *message) noexcept {
  if (WorkGroup *own = WorkGroup::current())
    own->raise(message);
  std::fprintf(stderr, "scythe: %s\n", message);
  std::abort();
}

void __scythe_assert_fail(const char *condition, const char *file, unsigned line,
                          const char *function) noexcept {
  if (WorkGroup::current() == nullptr)
    __assert_fail(condition, file, line, function);
  // Nothing on the heap, because raising runs no destructors.
  char message[sizeof(scythe::abi::ErrorRecord::message)];
  std::snprintf(message, sizeof message, "%s:%u: assertion '%s' failed in %s", file, line,
                condition, function);
  __scythe_raise(message);
}
