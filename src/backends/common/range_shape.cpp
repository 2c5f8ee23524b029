#include "backends/common/range_shape.hpp"

#include <algorithm>
#include <bit>

namespace scythe::backend {
namespace {

constexpr std::size_t warp_size = 32;
constexpr std::size_t max_block_z = 64;
/// Smaller blocks leave a GPU's compute unit short of threads, or a CPU's vectors short of lanes.
constexpr std::size_t min_gpu_block_size = 64;
constexpr std::size_t min_cpu_block_size = 16;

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

RangeShape shape_range(const Extent &global_size, const Extent &repeats, std::size_t max_threads,
                       const DeviceInfo &device) {
  // A small launch takes smaller blocks, to reach every compute unit.
  const std::size_t all_threads =
      global_size[0] * global_size[1] * global_size[2] / (repeats[0] * repeats[1] * repeats[2]);
  const std::size_t threads =
      std::max(std::bit_floor(all_threads / (2 * device.compute_units)),
               device.type == DeviceType::gpu ? min_gpu_block_size : min_cpu_block_size);
  return shape_with(std::min(threads, max_threads), global_size, repeats);
}

} // namespace scythe::backend
