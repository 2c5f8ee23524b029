// The twin of sycl_warps.cpp.

#include "cuda.hpp"

namespace bench {

constexpr unsigned all_lanes = ~0U;

void shuffle_sum(int *sums, const int *values, int count) {
  line(count / 8, [=] __device__ {
    const int id = threadIdx.x;
    const int group = blockIdx.x;
    for (int k = 0; k < 8; ++k) {
      const int i = (group * 8 + k) * group_size + id;
      int sum = values[i];
      for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(all_lanes, sum, distance);
      if (id % 32 == 0)
        sums[i / 32] = sum;
    }
  });
}

void match_histogram(unsigned *bins, const std::uint8_t *values, int count) {
  cudaMemsetAsync(bins, 0, histogram_bins * sizeof *bins);
  line(count / 64, [=] __device__ {
    __shared__ unsigned counts[histogram_bins];
    const int id = threadIdx.x;
    const int group = blockIdx.x;
    counts[id] = 0;
    __syncthreads();
    for (int k = 0; k < 64; ++k) {
      const unsigned value = values[(group * 64 + k) * group_size + id];
      const unsigned peers = __match_any_sync(all_lanes, value);
      if (__ffs(peers) - 1 == id % 32)
        atomicAdd(&counts[value], __popc(peers));
    }
    __syncthreads();
    atomicAdd(&bins[id], counts[id]);
  });
}

} // namespace bench
