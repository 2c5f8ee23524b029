// What the harness and the generated kernels agree on.
#pragma once

#include <sycl/queue.hpp>

#include <cstdint>

namespace fuzz {

using u8 = std::uint8_t;
using i8 = std::int8_t;
using u16 = std::uint16_t;
using i16 = std::int16_t;
using u32 = std::uint32_t;
using i32 = std::int32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;

inline constexpr int max_items = 1024;
/// Of a launch with long rows, which writes only `finals`.
inline constexpr int max_row_items = 16 * max_items;
inline constexpr int shapes_per_case = 3;

/// Records, which are copied whole. The first is aligned as a `float4` is.
struct alignas(16) Quad {
  u32 x, y, z, w;
};
struct Triple {
  u32 x, y, z;
};
struct alignas(4) Pixel {
  u8 x, y, z, w;
};
struct DeepPixel {
  i16 x, y, z, w;
};

// ARRAY(type, name, count). Above `sums`, each element has one writer. All but `inexact` must have
// the same bits on every device.
#define FUZZ_OUTPUTS(ARRAY)                                                                        \
  ARRAY(u32, finals, max_row_items)                                                                \
  ARRAY(u32, rows, 4 * max_items)                                                                  \
  ARRAY(u32, columns, 3 * max_items)                                                               \
  ARRAY(u32, scattered, max_items)                                                                 \
  ARRAY(u32, reversed, max_items)                                                                  \
  ARRAY(u32, wrapped, max_items)                                                                   \
  ARRAY(u32, groups, max_items)                                                                    \
  ARRAY(u8, bytes, max_items)                                                                      \
  ARRAY(i16, shorts, max_items)                                                                    \
  ARRAY(u64, longs, max_items)                                                                     \
  ARRAY(float, floats, max_items)                                                                  \
  ARRAY(float, inexact, max_items)                                                                 \
  ARRAY(Quad, quads, max_items)                                                                    \
  ARRAY(Triple, triples, max_items)                                                                \
  ARRAY(Pixel, pixels, max_items)                                                                  \
  ARRAY(DeepPixel, deep_pixels, max_items)                                                         \
  ARRAY(u32, fields, 8 * max_items)                                                                \
  ARRAY(u32, streamed, max_items + 4)                                                              \
  ARRAY(Quad, streamed_quads, max_items)                                                           \
  ARRAY(u32, owned, max_items)                                                                     \
  ARRAY(u32, sums, 8)                                                                              \
  ARRAY(u32, bins, 4 * max_items)                                                                  \
  ARRAY(u64, long_sums, 8)                                                                         \
  ARRAY(float, float_sums, 8)                                                                      \
  ARRAY(i32, minima, 8)                                                                            \
  ARRAY(u32, maxima, 8)                                                                            \
  ARRAY(u32, parities, 8)                                                                          \
  ARRAY(u32, flags, 8)                                                                             \
  ARRAY(u32, reduced, 2)                                                                           \
  ARRAY(u32, locked, 2)                                                                            \
  ARRAY(u32, tickets, 2)                                                                           \
  ARRAY(u32, tickets_seen, 62)

struct Output {
#define FUZZ_MEMBER(type, name, count) alignas(64) type name[count];
  FUZZ_OUTPUTS(FUZZ_MEMBER)
#undef FUZZ_MEMBER
};

/// Inputs can be indexed from minus this up to this, so any 16-bit index is in bounds.
inline constexpr int input_reach = 1 << 16;

struct Table {
  u32 words[8];
};

struct Arguments {
  const u8 *bytes;
  const i16 *shorts;
  const u32 *words;
  const u64 *longs;
  const Quad *quads;
  const Triple *triples;
  const Pixel *pixels;
  const DeepPixel *deep_pixels;
  const float *floats;
  /// Of the numbers below `max_items`.
  const u32 *permutation;
  /// `words`, less 2^31 elements.
  const u32 *biased;
  /// Null: a load that no work-item makes must not be made for it.
  const u32 *nowhere;
  Output *out;
  /// Parts of `out`. A store is streamed only through a pointer that nothing else uses.
  u32 *streamed;
  Quad *streamed_quads;
  Table table;
  u32 random[4];
  /// From 0 to 4.
  int small[4];
  u32 gap;
  /// Less aligned than a function's own copy of it would be.
  Table shifted_table;
};

/// In SYCL's order, with 1 for a dimension that the kernel lacks.
struct Shape {
  std::size_t global[3];
  std::size_t local[3];
};

struct Case {
  unsigned seed;
  /// Zero if it requires none.
  unsigned sub_group_size;
  void (*launch)(sycl::handler &, const Shape &, const Arguments &);
  Shape shapes[shapes_per_case];
};

/// The generated file defines these.
extern const Case cases[];
extern const std::size_t case_count;

} // namespace fuzz
