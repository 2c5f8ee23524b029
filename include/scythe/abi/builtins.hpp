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
  /// These count round from 0 to the operand. They need `Feature::warp_instructions` and `u32`.
  increment,
  decrement,
};

enum class Order : std::uint32_t { relaxed, acquire, release, acq_rel, seq_cst };
enum class Scope : std::uint32_t { work_item, sub_group, work_group, device, system };

/// Functions that may trade accuracy for speed.
enum class Approximate : std::uint32_t { sin, cos, exp2, log2, sqrt, rsqrt, reciprocal };

/// Instructions that only some devices have.
enum class Feature : std::uint32_t {
  byte_dot_product,
  matrix_tiles,
  texture_units,
  warp_instructions,
  bfloat16_conversion
};

/// What each lane gets from `__scythe_meet`.
enum class Meeting : std::uint32_t {
  /// The lanes whose value is not zero.
  ballot,
  /// The value of lane `source`, which is below 32; unspecified if that lane takes no part.
  shuffle,
  /// The lanes whose value has the same bits as its own.
  match_any,
  /// The lanes that take part if all their values have the same bits, and otherwise none.
  match_all,
};

/// The modes of PTX's `shfl`.
enum class WarpShuffle : std::uint32_t { index, up, down, butterfly };

/// The error when lanes wait for members of their mask that can never come.
inline constexpr char stranded_lanes_message[] =
    "a sub-group operation waits for lanes of its mask that are at a barrier or at another "
    "operation; name only the lanes that take part";

/// The type of a matrix's elements. A `tf32` is a `float` whose low 13 bits are ignored.
enum class MatrixElement : std::uint32_t { i8, u8, i32, f16, bf16, tf32, f32, f64 };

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

/// Folded before the target's own steps, so it can guard the builtins that need `feature`, which is
/// constant. False on the reference path.
[[gnu::const]] bool __scythe_has(scythe::abi::Feature feature) noexcept;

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

/// A constant key that differs for each chain of calls from a kernel to here. In code that the
/// plugin did not see, it is `fallback`.
const void *__scythe_call_key(const void *fallback) noexcept;

/// Waits for every work-item of the group that has not returned, and orders memory among them.
void __scythe_work_group_barrier() noexcept;

/// The same for every work-item of an `nd_range` launch.
void __scythe_root_barrier() noexcept;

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

// A masked operation involves the lanes of `members` that exist and have not returned, among which
// must be the caller. It waits until each of them is at an operation of the same kind and with the
// same mask, though that may be another call or another trip of a loop.

/// Orders memory among the members.
void __scythe_masked_barrier(std::uint32_t members) noexcept;

/// `kind` and `type` are constant. `type` is `u32`, or for a match may be `u64`.
std::uint32_t __scythe_meet(std::uint32_t members, std::uint64_t value, std::uint32_t source,
                            scythe::abi::Meeting kind, scythe::abi::Scalar type) noexcept;

/// PTX's `shfl.sync`, among the active lanes if `members` is the constant 0. Needs
/// `Feature::warp_instructions`. `mode` is constant.
std::uint32_t __scythe_warp_shuffle(std::uint32_t members, std::uint32_t value,
                                    std::uint32_t operand, std::uint32_t control,
                                    scythe::abi::WarpShuffle mode) noexcept;

/// Adds to `sums` the product of a 16 x 16 tile and a 16 x 8 one. Needs `Feature::matrix_tiles`,
/// and all 32 lanes. Lane 4 * g + t holds:
///   `sums[2][2]`  of rows g and g + 8, columns 2 * t and 2 * t + 1;
///   `a[2][4]`     of rows g and g + 8, the t-th quarter;
///   `b[4]`        of column g, the t-th quarter.
/// The two types are equal, or both of 8 bits. Sums are `int32_t` for integers, `double` for `f64`
/// and otherwise `float`. `a` is zero from `rows` on, which is 8 or 16, and each quarter is zero
/// from `depth` on. The last four parameters are constant.
void __scythe_multiply_tiles(void *sums, const void *a, const void *b,
                             scythe::abi::MatrixElement a_type, scythe::abi::MatrixElement b_type,
                             std::uint32_t rows, std::uint32_t depth) noexcept;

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

/// Rounds to nearest even, and any NaN becomes 0x7fc0. Needs `Feature::bfloat16_conversion`.
[[gnu::const]] std::uint16_t __scythe_float_to_bfloat16(float value) noexcept;

/// `function` is constant.
[[gnu::const]] float __scythe_approximate(scythe::abi::Approximate function, float x) noexcept;

/// `sum` plus the products of the words' corresponding bytes. Needs `Feature::byte_dot_product`.
/// The last two parameters are constant.
[[gnu::const]] std::uint32_t __scythe_dot_bytes(std::uint32_t a, std::uint32_t b, std::uint32_t sum,
                                                bool a_is_signed, bool b_is_signed) noexcept;

/// PTX's `prmt`. Needs `Feature::warp_instructions`.
[[gnu::const]] std::uint32_t __scythe_permute_bytes(std::uint32_t low, std::uint32_t high,
                                                    std::uint32_t selector) noexcept;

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
