// The native types of the CUDA back end.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/native_handle.hpp>
#include <sycl/kernel_bundle.hpp>

// As cuda.h declares them, so that it may come before this header, after it, or not at all.
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st *;
using CUevent = struct CUevent_st *;
using CUfunction = struct CUfunc_st *;
using CUmodule = struct CUmod_st *;
using CUstream = struct CUstream_st *;

SCYTHE_BEGIN_SYCL
namespace detail {

inline constexpr backend cuda_backend = backend::ext_oneapi_cuda;

template <> struct NativeReturn<cuda_backend, platform> : NativeIs<std::vector<CUdevice>> {};
template <> struct NativeReturn<cuda_backend, device> : NativeIs<CUdevice> {};
template <> struct NativeReturn<cuda_backend, queue> : NativeIs<CUstream> {};
template <> struct NativeReturn<cuda_backend, event> : NativeIs<CUevent> {};
template <> struct NativeReturn<cuda_backend, kernel> : NativeIs<CUfunction> {};
template <bundle_state State>
struct NativeReturn<cuda_backend, kernel_bundle<State>> : NativeIs<std::vector<CUmodule>> {};
template <> struct NativeInput<cuda_backend, context> : NativeIs<CUcontext> {};

// DPC++ has two sets of types, and a program chooses with this macro.
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
template <> struct NativeReturn<cuda_backend, context> : NativeIs<std::vector<CUcontext>> {};
template <typename T, int Dimensions, typename AllocatorT>
struct NativeReturn<cuda_backend, buffer<T, Dimensions, AllocatorT>> : NativeIs<T *> {};
#else
template <> struct NativeReturn<cuda_backend, context> : NativeIs<CUcontext> {};
template <typename T, int Dimensions, typename AllocatorT>
struct NativeReturn<cuda_backend, buffer<T, Dimensions, AllocatorT>> : NativeIs<CUdeviceptr> {};
#endif

} // namespace detail

namespace ext::oneapi::cuda {
/// False for an event of another back end, or of no queue.
SCYTHE_API bool has_native_event(const event &subject);
} // namespace ext::oneapi::cuda

SCYTHE_END_SYCL
