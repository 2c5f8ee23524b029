// What the CUDA kernels share.
#pragma once

#include "device.hpp"

#include <stdexcept>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(status));
}

inline unsigned blocks(std::size_t items, unsigned size = group_size) {
  return (items + size - 1) / size;
}

/// Makes a kernel of a lambda, so that each body stands where its twin does.
template <typename Kernel> __global__ void run(Kernel kernel) { kernel(); }

template <typename Kernel> void line(std::size_t items, Kernel kernel) {
  run<<<blocks(items), group_size>>>(kernel);
}

template <typename Kernel> void square(int side, Kernel kernel, dim3 block = dim3(tile, tile)) {
  run<<<dim3(blocks(side, block.x), blocks(side, block.y)), block>>>(kernel);
}

inline __device__ int global_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
inline __device__ int global_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

} // namespace bench
