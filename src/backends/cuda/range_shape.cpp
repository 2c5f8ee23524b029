#include "backends/cuda/range_shape.hpp"

#include <scythe/abi/ptx_image.hpp>

#include <algorithm>
#include <bit>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t warp_size = 32;
constexpr std::size_t max_block_z = 64;
/// Blocks smaller than this leave a multiprocessor short of threads.
constexpr std::size_t min_block_size = 64;

std::size_t divide_up(std::size_t a, std::size_t b) { return a / b + (a % b != 0); }

/// The widest side that leaves at most an eighth of its threads idle, or else a warp's width.
std::size_t choose_side(std::size_t needed, std::size_t limit) {
  std::size_t side = needed < limit ? std::bit_ceil(needed) : limit;
  while (side > warp_size && (side - needed % side) % side > needed / 8)
    side /= 2;
  return side;
}

RangeShape shape_with(std::size_t threads, const Extent &global_size, const Extent &repeats) {
  RangeShape shape{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    shape.block[axis] = choose_side(divide_up(global_size[axis], repeats[axis]),
                                    axis == 2 ? std::min(threads, max_block_z) : threads);
    threads /= shape.block[axis];
    shape.span[axis] = shape.block[axis] * repeats[axis];
    shape.blocks[axis] = divide_up(global_size[axis], shape.span[axis]);
  }
  return shape;
}

} // namespace

RangeShape shape_range(const Extent &global_size, unsigned dimensions, unsigned items_per_thread,
                       unsigned multiprocessors) {
  Extent repeats{1, 1, 1};
  repeats[abi::ptx_repeated_axis(dimensions)] = items_per_thread;
  // A small launch takes smaller blocks, to reach every multiprocessor.
  const std::size_t all_threads =
      global_size[0] * global_size[1] * global_size[2] / items_per_thread;
  const std::size_t threads =
      std::clamp<std::size_t>(std::bit_floor(all_threads / (2 * multiprocessors)), min_block_size,
                              abi::ptx_range_block_size);
  return shape_with(threads, global_size, repeats);
}

} // namespace scythe::backend::cuda
