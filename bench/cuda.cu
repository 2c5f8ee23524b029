// The twin of sycl.cpp. Where SYCL leaves the shape to the implementation, this uses CUDA's
// custom: a thread for each element, in blocks of 256.

#include "cuda.hpp"

namespace bench {
namespace {

constexpr unsigned all_lanes = ~0U;

template <typename T> __device__ T warp_sum(T value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(all_lanes, value, distance);
  return value;
}

__device__ float warp_max(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = fmaxf(value, __shfl_xor_sync(all_lanes, value, distance));
  return value;
}

__device__ float normal_distribution(float d) {
  const float k = 1 / (1 + 0.2316419F * fabsf(d));
  const float series =
      k * (0.31938153F +
           k * (-0.356563782F + k * (1.781477937F + k * (-1.821255978F + k * 1.330274429F))));
  const float tail = 0.39894228F * expf(-0.5F * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

const cudaDeviceProp &properties() {
  static const cudaDeviceProp instance = [] {
    cudaDeviceProp read{};
    check(cudaGetDeviceProperties(&read, 0));
    return read;
  }();
  return instance;
}

} // namespace

std::string device_name() { return properties().name; }
bool device_is_gpu() { return true; }

void *allocate(std::size_t bytes) {
  void *memory = nullptr;
  return cudaMalloc(&memory, bytes) == cudaSuccess ? memory : nullptr;
}

void release(void *memory) { cudaFree(memory); }

void wait() {
  check(cudaGetLastError());
  check(cudaStreamSynchronize(nullptr));
}

void copy(void *destination, const void *source, std::size_t bytes) {
  check(cudaMemcpyAsync(destination, source, bytes, cudaMemcpyDefault));
}

void triad(float *a, const float *b, const float *c, float scale, std::size_t count) {
  line(count, [=] __device__ {
    if (const std::size_t i = global_x(); i < count)
      a[i] = b[i] + scale * c[i];
  });
}

void dot(double *sum, const double *a, const double *b, std::size_t count) {
  cudaMemsetAsync(sum, 0, sizeof *sum);
  line(properties().multiProcessorCount * properties().maxThreadsPerMultiProcessor, [=] __device__ {
    __shared__ double totals[group_size / 32];
    double total = 0;
    for (std::size_t i = global_x(); i < count; i += gridDim.x * blockDim.x)
      total += a[i] * b[i];
    total = warp_sum(total);
    if (threadIdx.x % 32 == 0)
      totals[threadIdx.x / 32] = total;
    __syncthreads();
    if (threadIdx.x == 0) {
      for (int k = 1; k < group_size / 32; ++k)
        total += totals[k];
      atomicAdd(sum, total);
    }
  });
}

void tree_sum(int *sums, const int *values, int count) {
  line(count / 8, [=] __device__ {
    __shared__ int partial[group_size];
    const int id = threadIdx.x;
    const int group = blockIdx.x;
    int sum = 0;
    for (int k = 0; k < 8; ++k)
      sum += values[(group * 8 + k) * group_size + id];
    partial[id] = sum;
    for (int stride = group_size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      if (id < stride)
        partial[id] += partial[id + stride];
    }
    if (id == 0)
      sums[group] = partial[0];
  });
}

void stencil(float *out, const float *in, int side) {
  const auto kernel = [=] __device__ {
    if (global_x() >= side - 2 || global_y() >= side - 2)
      return;
    const int i = (global_y() + 1) * side + global_x() + 1;
    out[i] = 0.2F * (in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
  };
  square(side - 2, kernel, dim3(32, 8));
}

void transpose(float *out, const float *in, int side) {
  square(side, [=] __device__ {
    __shared__ float block[tile * (tile + 1)];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int left = blockIdx.x * tile;
    const int top = blockIdx.y * tile;
    block[y * (tile + 1) + x] = in[(top + y) * side + left + x];
    __syncthreads();
    out[(left + y) * side + top + x] = block[x * (tile + 1) + y];
  });
}

void matrix_product(float *c, const float *a, const float *b, int side) {
  square(side, [=] __device__ {
    __shared__ float a_tile[tile * tile];
    __shared__ float b_tile[tile * tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int column = global_x();
    const int row = global_y();
    float sum = 0;
    for (int start = 0; start < side; start += tile) {
      a_tile[y * tile + x] = a[row * side + start + x];
      b_tile[y * tile + x] = b[(start + y) * side + column];
      __syncthreads();
      for (int k = 0; k < tile; ++k)
        sum += a_tile[y * tile + k] * b_tile[k * tile + x];
      __syncthreads();
    }
    c[row * side + column] = sum;
  });
}

void black_scholes(float *call, float *put, const float *price, const float *strike,
                   const float *years, int count) {
  line(count, [=] __device__ {
    const int i = global_x();
    const float s = price[i];
    const float x = strike[i];
    const float t = years[i];
    const float spread = volatility * sqrtf(t);
    const float d1 = (logf(s / x) + (interest_rate + 0.5F * volatility * volatility) * t) / spread;
    const float n1 = normal_distribution(d1);
    const float n2 = normal_distribution(d1 - spread);
    const float discounted = x * expf(-interest_rate * t);
    call[i] = s * n1 - discounted * n2;
    put[i] = discounted * (1 - n2) - s * (1 - n1);
  });
}

void n_body(Body *acceleration, const Body *bodies, int count) {
  line(count, [=] __device__ {
    const int i = global_x();
    const Body self = bodies[i];
    Body sum{};
    for (int j = 0; j < count; ++j) {
      const Body other = bodies[j];
      const float dx = other.x - self.x;
      const float dy = other.y - self.y;
      const float dz = other.z - self.z;
      const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      const float pull = other.mass * inverse * inverse * inverse;
      sum.x += dx * pull;
      sum.y += dy * pull;
      sum.z += dz * pull;
    }
    acceleration[i] = sum;
  });
}

void mandelbrot(int *turns, int side) {
  const float step = 2.5F / side;
  square(side, [=] __device__ {
    const int column = global_x();
    const int row = global_y();
    const float cx = column * step - 2;
    const float cy = row * step - 1.25F;
    float x = 0;
    float y = 0;
    int turn = 0;
    for (; turn < mandelbrot_limit && x * x + y * y < 4; ++turn) {
      const float next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
    turns[row * side + column] = turn;
  });
}

void sparse_product(float *y, const int *row_start, const int *column, const float *value,
                    const float *x, int rows) {
  line(rows, [=] __device__ {
    const int row = global_x();
    float sum = 0;
    for (int k = row_start[row]; k < row_start[row + 1]; ++k)
      sum += value[k] * x[column[k]];
    y[row] = sum;
  });
}

void histogram(unsigned *bins, const std::uint8_t *values, int count) {
  cudaMemsetAsync(bins, 0, histogram_bins * sizeof *bins);
  line(count / 64, [=] __device__ {
    __shared__ unsigned counts[histogram_bins];
    const int id = threadIdx.x;
    const int group = blockIdx.x;
    counts[id] = 0;
    __syncthreads();
    for (int k = 0; k < 64; ++k)
      atomicAdd(&counts[values[(group * 64 + k) * group_size + id]], 1);
    __syncthreads();
    atomicAdd(&bins[id], counts[id]);
  });
}

void softmax(float *out, const float *in, int rows, int columns) {
  line(rows * 32, [=] __device__ {
    const int lane = threadIdx.x % 32;
    const int start = global_x() / 32 * columns;
    float largest = -INFINITY;
    for (int k = lane; k < columns; k += 32)
      largest = fmaxf(largest, in[start + k]);
    largest = warp_max(largest);
    float sum = 0;
    for (int k = lane; k < columns; k += 32)
      sum += expf(in[start + k] - largest);
    const float scale = 1 / warp_sum(sum);
    for (int k = lane; k < columns; k += 32)
      out[start + k] = expf(in[start + k] - largest) * scale;
  });
}

void scan(int *out, const int *in, int count) {
  line(count, [=] __device__ {
    __shared__ int totals[group_size / 32];
    const int lane = threadIdx.x % 32;
    const int part = threadIdx.x / 32;
    const int i = global_x();
    int sum = in[i];
    for (int distance = 1; distance < 32; distance *= 2) {
      const int earlier = __shfl_up_sync(all_lanes, sum, distance);
      if (lane >= distance)
        sum += earlier;
    }
    if (lane == 31)
      totals[part] = sum;
    __syncthreads();
    for (int k = 0; k < part; ++k)
      sum += totals[k];
    out[i] = sum;
  });
}

void bitonic_sort(unsigned *out, const unsigned *in, int count) {
  line(count / 2, [=] __device__ {
    __shared__ unsigned keys[2 * group_size];
    const int id = threadIdx.x;
    const int start = blockIdx.x * 2 * group_size;
    keys[id] = in[start + id];
    keys[id + group_size] = in[start + id + group_size];
    for (int size = 2; size <= 2 * group_size; size *= 2)
      for (int stride = size / 2; stride > 0; stride /= 2) {
        __syncthreads();
        const int low = 2 * id - (id & (stride - 1));
        const unsigned a = keys[low];
        const unsigned b = keys[low + stride];
        if ((a > b) == ((low & size) == 0)) {
          keys[low] = b;
          keys[low + stride] = a;
        }
      }
    __syncthreads();
    out[start + id] = keys[id];
    out[start + id + group_size] = keys[id + group_size];
  });
}

void ray_trace(float *image, const Sphere *spheres, int sphere_count, int side) {
  square(side, [=] __device__ {
    const int x = global_x();
    const int y = global_y();
    image[y * side + x] = shade(spheres, sphere_count, x, y, side);
  });
}

void increment(int *counter) {
  run<<<1, 1>>>([=] __device__ { ++*counter; });
}

} // namespace bench
