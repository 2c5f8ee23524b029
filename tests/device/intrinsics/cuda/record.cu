// Runs the CUDA column of each table on the GPU, and prints the answers. See README.md.

#include "inputs.hpp"
#include "rows.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdlib>
#include <cstring>
#include <type_traits>

using namespace truth;

namespace {

template <typename To, typename From> __device__ To read_as(From bits) {
  To value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
__device__ float f32(u32 bits) { return read_as<float>(bits); }
__device__ double f64(u64 bits) { return read_as<double>(bits); }
__device__ __half f16(u32 bits) { return read_as<__half>(bits); }
__device__ __half2 f16x2(u32 bits) { return read_as<__half2>(bits); }
__device__ __nv_bfloat16 bf16(u32 bits) { return read_as<__nv_bfloat16>(bits); }

/// The bits of a value. Every NaN gives all ones, since no device promises its payload.
template <typename T> __device__ u64 answer_of(T value) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof value);
  return value == value ? bits : ~u64{0};
}
__device__ u64 answer_of(__half2 pair) { return answer_of(pair.x) << 32 | u32(answer_of(pair.y)); }

#define PTX(text)                                                                                  \
  [&] {                                                                                            \
    u32 result;                                                                                    \
    asm volatile(text : "=r"(result) : "r"(a), "r"(b), "r"(c));                                    \
    return result;                                                                                 \
  }()
#define PTX64(text)                                                                                \
  [&] {                                                                                            \
    u64 result;                                                                                    \
    asm volatile(text : "=l"(result) : "l"(x), "l"(y), "r"(b), "r"(c));                            \
    return result;                                                                                 \
  }()

/// The instruction's table must be a constant.
template <u32 First, u32 Count = 256> __device__ u32 lop3(u32 a, u32 b, u32 c, u32 table) {
  if constexpr (Count == 1) {
    asm volatile("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(First));
    return a;
  } else {
    return table < First + Count / 2 ? lop3<First, Count / 2>(a, b, c, table)
                                     : lop3<First + Count / 2, Count / 2>(a, b, c, table);
  }
}

__global__ void run_tables(const Input *inputs, u32 *cells, u64 *answers) {
  OPEN_TABLE(inputs[blockIdx.x * blockDim.x + threadIdx.x], gridDim.x * blockDim.x)
#define ROW(name, cuda, ...) put(answer_of(cuda));
#include "meetings.def"
#include "warps.def"
#include "words.def"
#undef ROW
}

const char *const names[] = {
#define ROW(name, ...) #name,
#include "meetings.def"
#include "warps.def"
#include "words.def"
#undef ROW
};

void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "record: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <typename T> T *allocate(std::size_t count) {
  T *memory = nullptr;
  check(cudaMallocManaged(&memory, count * sizeof(T)));
  return memory;
}

} // namespace

int main(int argc, char **argv) {
  const bool prints_all = argc == 2 && std::strcmp(argv[1], "--all") == 0;
  if (argc > 1 && !prints_all) {
    std::fprintf(stderr, "usage: record [--all]\n");
    return 2;
  }
  const std::vector<Input> inputs = make_inputs();
  const std::size_t count = inputs.size();
  Input *on_device = allocate<Input>(count);
  u64 *answers = allocate<u64>(count * std::size(names));
  std::memcpy(on_device, inputs.data(), count * sizeof(Input));
  run_tables<<<count / 64, 64>>>(on_device, allocate<u32>(count), answers);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("// Written by record.cu on an %s, with CUDA %d.%d.\n", device.name,
              CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
  for (const char *name : names) {
    if (prints_all)
      print_all(stdout, name, inputs, answers);
    else
      std::printf("{\"%s\", 0x%016llx},\n", name,
                  static_cast<unsigned long long>(digest_of(answers, count)));
    answers += count;
  }
}
