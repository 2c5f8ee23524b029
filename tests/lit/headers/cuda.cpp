// The CUDA types agree with the toolkit's in either order, and come in both of DPC++'s forms.
//
// REQUIRES: cuda.h
// DEFINE: %{check} = %clang -std=c++17 -fsyntax-only -Wall -Wextra -Werror -I %root/include \
// DEFINE:   -isystem %cuda/include %s
// RUN: %{check} -include cuda.h
// RUN: %{check} -DSYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL

#include <sycl/ext/oneapi/experimental/backend/cuda.hpp>

#include <cuda.h>

template <typename T> using Native = sycl::backend_return_t<sycl::backend::ext_oneapi_cuda, T>;

static_assert(std::is_same_v<Native<sycl::device>, CUdevice>);
static_assert(std::is_same_v<Native<sycl::queue>, CUstream>);
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
static_assert(std::is_same_v<Native<sycl::context>, std::vector<CUcontext>>);
static_assert(std::is_same_v<Native<sycl::buffer<float>>, float *>);
#else
static_assert(std::is_same_v<Native<sycl::context>, CUcontext>);
static_assert(std::is_same_v<Native<sycl::buffer<float>>, CUdeviceptr>);
#endif

auto there_and_back(const sycl::context &context, const sycl::buffer<float> &buffer) {
  constexpr sycl::backend cuda = sycl::backend::ext_oneapi_cuda;
  return std::pair(sycl::get_native<cuda>(context),
                   sycl::make_buffer<cuda, float>(sycl::get_native<cuda>(buffer), context));
}
