// What record.cu and the test share: the inputs, and the form of the answers.
#pragma once

#include <cstdint>
#include <cstdio>
#include <iterator>
#include <vector>

namespace truth {

using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;

struct Input {
  u32 a, b, c;
  /// `a` and `b` are their high words, so the edges of `double` are among them.
  u64 x, y;
  /// Counts through the inputs, and so through every table of `lop3`.
  u32 index;
  // The rest are the same for all the lanes of a warp, which `mask` divides in two.
  u32 mask;
  /// Like `mask`, but made of whole segments.
  u32 segments;
  int width;
  int distance;
};

/// Every pair of edges, and then random words.
inline std::vector<Input> make_inputs() {
  // Among the limits of integers are zeros, ones, infinities and NaNs of each floating-point type.
  constexpr u32 edges[] = {0,          1,          2,          7,          16,         31,
                           32,         33,         63,         64,         0xff,       0x104,
                           0x7fff,     0x8000,     0xffff,     0x80000001, 0x3c00bc00, 0x3f800000,
                           0x7c00fc00, 0x7e003c00, 0x7f7f7f7f, 0x7f800000, 0x7fc00000, 0x7ff80000,
                           0x7fffffff, 0x80000000, 0x80008000, 0x80808080, 0xbf800000, 0xff800000,
                           0xfffffffe, 0xffffffff};
  constexpr u32 edge_count = std::size(edges);
  constexpr u32 masks[] = {0xffffffff, 0x0000ffff, 0x55555555, 0x80000001, 0x00000001};
  constexpr u32 widths = 6, distances = 48;

  u64 state = 1;
  const auto random = [&] {
    state = state * 6364136223846793005 + 1442695040888963407;
    return static_cast<u32>(state >> 32);
  };
  std::vector<Input> inputs;
  for (u32 warp = 0; warp < widths * distances; ++warp) {
    Input in{};
    in.width = 1 << warp % widths;
    in.distance = static_cast<int>(warp / widths) - 8;
    in.mask = warp % 7 < std::size(masks) ? masks[warp % 7] : random();
    for (u32 lane = 0; lane < 32; ++lane)
      in.segments |= (in.mask >> (lane & -in.width) & 1) << lane;
    for (u32 lane = 0; lane < 32; ++lane) {
      in.index = warp * 32 + lane;
      const bool is_edge = in.index < 2 * edge_count * edge_count;
      in.a = is_edge ? edges[in.index % edge_count] : random();
      in.b = is_edge ? edges[in.index / edge_count % edge_count] : random() >> warp % 2 * 26;
      in.c = warp % 4 < 2 ? edges[random() % edge_count] : random() >> lane % 2 * 26;
      in.x = u64{in.a} << 32 | (in.a % 2 != 0 ? in.c : 0);
      in.y = u64{in.b} << 32 | (in.b % 2 != 0 ? in.c : 0);
      inputs.push_back(in);
    }
  }
  return inputs;
}

inline u64 digest_of(const u64 *answers, std::size_t count) {
  u64 digest = 0xcbf29ce484222325;
  for (std::size_t i = 0; i < count; ++i) {
    digest = (digest ^ answers[i]) * 0x9e3779b97f4a7c15;
    digest ^= digest >> 29;
  }
  return digest;
}

inline void print_all(std::FILE *file, const char *name, const std::vector<Input> &inputs,
                      const u64 *answers) {
  for (const Input &in : inputs)
    std::fprintf(file, "%s #%u %x %x %x: %llx\n", name, in.index, in.a, in.b, in.c,
                 static_cast<unsigned long long>(answers[in.index]));
}

} // namespace truth
