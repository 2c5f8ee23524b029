// Lesson 8: cuBLAS and cuFFT between two kernels. USM pointers are CUDA pointers and a queue is a
// stream, so nothing is copied and nothing waits until the end. Link with -lcublas -lcufft.

#include <dpct/dpct.hpp>

#include <cublas_v2.h>
#include <cufft.h>

#include <cmath>
#include <iostream>

namespace {

constexpr int size = 4096;
constexpr int frequency = 5;
constexpr float amplitude = 3;

/// Both libraries return zero for success.
void check(int status, const char *call) {
  if (status != 0)
    throw std::runtime_error(std::string(call) + " returned " + std::to_string(status));
}

/// Gives `work` the queue's stream, at this place in the queue's order.
template <typename Work> void on_stream(sycl::queue &queue, Work work) {
  queue.submit([&](sycl::handler &commands) {
    commands.ext_codeplay_enqueue_native_command([=](const sycl::interop_handle &handle) {
      work(handle.get_native_queue<sycl::backend::ext_oneapi_cuda>());
    });
  });
}

} // namespace

int main() {
  sycl::queue &queue = dpct::get_in_order_queue();
  if (queue.get_backend() != sycl::backend::ext_oneapi_cuda) {
    std::cout << "This lesson needs an NVIDIA GPU.\n";
    return 77;
  }

  cublasHandle_t blas = nullptr;
  cufftHandle plan = 0;
  check(cublasCreate(&blas), "cublasCreate");
  check(cufftPlan1d(&plan, size, CUFFT_C2C, 1), "cufftPlan1d");
  auto *wave = sycl::malloc_device<cufftComplex>(size, queue);
  auto *strengths = sycl::malloc_host<float>(size, queue);

  queue.parallel_for(size, [=](std::size_t i) {
    const float half_turns = 2.0f * frequency * i / size;
    wave[i] = {sycl::cospi(half_turns), sycl::sinpi(half_turns)};
  });
  on_stream(queue, [=](CUstream stream) {
    check(cublasSetStream(blas, stream), "cublasSetStream");
    check(cublasCsscal(blas, size, &amplitude, wave, 1), "cublasCsscal");
  });
  on_stream(queue, [=](CUstream stream) {
    check(cufftSetStream(plan, stream), "cufftSetStream");
    check(cufftExecC2C(plan, wave, wave, CUFFT_FORWARD), "cufftExecC2C");
  });
  queue.parallel_for(
      size, [=](std::size_t i) { strengths[i] = sycl::hypot(wave[i].x, wave[i].y) / size; });
  queue.wait_and_throw();

  int wrong = 0;
  for (int i = 0; i < size; ++i)
    wrong += !(std::abs(strengths[i] - (i == frequency ? amplitude : 0)) < 1e-4f);
  std::cout << "Frequency " << frequency << " has the strength " << strengths[frequency] << ", and "
            << wrong << " of " << size << " strengths are wrong.\n";

  sycl::free(wave, queue);
  sycl::free(strengths, queue);
  cufftDestroy(plan);
  cublasDestroy(blas);
  return wrong == 0 ? 0 : 1;
}
