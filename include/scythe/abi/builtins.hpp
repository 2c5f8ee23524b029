// Everything that a kernel can ask of its device.
//
// Each lowering replaces these calls with its target's instructions. The runtime defines them as
// ordinary functions, for the reference path and for host code. Stored objects call those
// definitions: add builtins and enumerators, but never change one.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scythe::abi {

/// What the low bits of a builtin's 64-bit operand hold. The bits above are zero.
enum class Scalar : std::uint32_t { i32, u32, i64, u64, f32, f64 };

/// Floating-point `min` and `max` ignore a NaN operand, as `fmin` and `fmax` do.
enum class Combine : std::uint32_t { add, multiply, min, max, bit_and, bit_or, bit_xor };

enum class Atomic : std::uint32_t {
  load,
  store,
  exchange,
  add,
  subtract,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
};

enum class Order : std::uint32_t { relaxed, acquire, release, acq_rel, seq_cst };
enum class Scope : std::uint32_t { work_item, sub_group, work_group, device, system };

/// Functions that may trade accuracy for speed.
enum class Approximate : std::uint32_t { sin, cos, exp2, log2, sqrt, rsqrt, reciprocal };

inline constexpr std::uint32_t max_work_group_size = 1024;
inline constexpr std::uint32_t min_sub_group_size = 8;
inline constexpr std::uint32_t max_sub_group_size = 32;

} // namespace scythe::abi

// A parameter marked "constant" must be a constant expression at the call itself.
extern "C" {
#pragma GCC visibility push(default)

/// True in code that a lowering compiled; false on the host and on the reference path. It is
/// folded before anything else, so it can guard work that no device could do.
bool __scythe_is_lowered() noexcept;

// Position. Axis 0 varies fastest, so it is SYCL's last dimension. A `range` kernel may ask only
// for its global id and size. The global id leaves the offset out.
std::size_t __scythe_global_id(std::uint32_t axis) noexcept;
std::size_t __scythe_global_size(std::uint32_t axis) noexcept;
std::size_t __scythe_global_offset(std::uint32_t axis) noexcept;
std::size_t __scythe_local_id(std::uint32_t axis) noexcept;
std::size_t __scythe_local_size(std::uint32_t axis) noexcept;
std::size_t __scythe_group_id(std::uint32_t axis) noexcept;
std::size_t __scythe_group_count(std::uint32_t axis) noexcept;

// Sub-groups are runs of consecutive local linear ids. The last one of a group may be partial.
std::uint32_t __scythe_sub_group_size() noexcept;
std::uint32_t __scythe_sub_group_id() noexcept;
std::uint32_t __scythe_lane_id() noexcept;

/// The work-group's memory that `local_accessor`s divide among themselves, aligned to 128 bytes.
void *__scythe_local_memory() noexcept;

/// Uninitialised work-group memory: the same for all calls with one `key`. Every parameter is
/// constant; only the identity of `key` matters, and it is never dereferenced.
void *__scythe_group_memory(const void *key, std::size_t size, std::size_t alignment) noexcept;

/// Waits for every work-item of the group that has not returned, and orders memory among them.
void __scythe_work_group_barrier() noexcept;

// A sub-group operation involves the lanes that are at that call: the active lanes.
void __scythe_sub_group_barrier() noexcept;

/// One bit for each active lane whose `vote` is true.
std::uint32_t __scythe_ballot(bool vote) noexcept;

/// The `value` of lane `source` modulo the sub-group size; unspecified if that lane is not active.
std::uint32_t __scythe_shuffle(std::uint32_t value, std::uint32_t source) noexcept;

/// Combines the active lanes' values in one order on every device: lane i with lane i + size / 2,
/// then those results likewise, skipping absent lanes. `operation` and `type` are constant.
std::uint64_t __scythe_reduce(std::uint64_t value, scythe::abi::Combine operation,
                              scythe::abi::Scalar type) noexcept;

/// Returns the value from before the operation. `operation` and `type` are constant.
std::uint64_t __scythe_atomic(void *address, std::uint64_t operand, scythe::abi::Atomic operation,
                              scythe::abi::Scalar type, scythe::abi::Order order,
                              scythe::abi::Scope scope) noexcept;

/// Returns the bits that were there, which equal `expected` on success. `type` is constant.
std::uint64_t __scythe_compare_exchange(void *address, std::uint64_t expected,
                                        std::uint64_t desired, scythe::abi::Scalar type,
                                        scythe::abi::Order order,
                                        scythe::abi::Scope scope) noexcept;

void __scythe_fence(scythe::abi::Order order, scythe::abi::Scope scope) noexcept;

// Conversions of IEEE binary16, rounding to nearest even.
[[gnu::const]] float __scythe_half_to_float(std::uint16_t bits) noexcept;
[[gnu::const]] std::uint16_t __scythe_float_to_half(float value) noexcept;
[[gnu::const]] std::uint16_t __scythe_double_to_half(double value) noexcept;

/// `function` is constant.
[[gnu::const]] float __scythe_approximate(scythe::abi::Approximate function, float x) noexcept;

/// Reports `message` as the launch's error, unless it has one, and ends this work-item.
[[noreturn]] void __scythe_raise(const char *message) noexcept;

/// Stands for `__assert_fail` in host functions that a kernel reaches: raises inside a kernel,
/// and aborts as usual outside one.
[[noreturn]] void __scythe_assert_fail(const char *condition, const char *file, unsigned line,
                                       const char *function) noexcept;

// The plugin adds calls of these to host functions that reach a sub-group operation, and to
// nothing that is lowered. They tell the reference path where each lane is, so that lanes which
// diverged can meet again. A place has a step for each enclosing call and loop.

/// The number of steps in the work-item's place: where a function's own steps begin.
std::uint32_t __scythe_step_depth() noexcept;

/// Makes `index` the last step, at `depth`. Indices start at 1 and rise in program order. A step
/// that is marked again, as a loop's is on each trip, comes after its former self.
void __scythe_mark_step(std::uint32_t depth, std::uint32_t index) noexcept;

/// Drops the steps from `depth` on.
void __scythe_leave_steps(std::uint32_t depth) noexcept;

#pragma GCC visibility pop
}
