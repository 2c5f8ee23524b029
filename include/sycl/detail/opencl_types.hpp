// The native types of the OpenCL back end, and the functions that it alone has.
#pragma once

#include <sycl/aliases.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/native_offer.hpp>
#include <sycl/image.hpp>

// As CL/cl.h declares them, so that it may come before this header, after it, or not at all.
using cl_command_queue = struct _cl_command_queue *;
using cl_context = struct _cl_context *;
using cl_device_id = struct _cl_device_id *;
using cl_event = struct _cl_event *;
using cl_kernel = struct _cl_kernel *;
using cl_mem = struct _cl_mem *;
using cl_platform_id = struct _cl_platform_id *;
using cl_program = struct _cl_program *;

SCYTHE_BEGIN_SYCL
namespace detail {

template <> struct NativeReturn<backend::opencl, platform> : NativeIs<cl_platform_id> {};
template <> struct NativeReturn<backend::opencl, device> : NativeIs<cl_device_id> {};
template <> struct NativeReturn<backend::opencl, context> : NativeIs<cl_context> {};
template <> struct NativeReturn<backend::opencl, queue> : NativeIs<cl_command_queue> {};
template <> struct NativeReturn<backend::opencl, event> : NativeIs<std::vector<cl_event>> {};
template <> struct NativeReturn<backend::opencl, kernel> : NativeIs<cl_kernel> {};

// These are made from one native object, and may stand for several.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_ONE_IN_MANY_OUT(Native, parameters, ...)                                            \
  template <SCYTHE_LIST parameters>                                                                \
  struct NativeInput<backend::opencl, __VA_ARGS__> : NativeIs<Native> {};                          \
  template <SCYTHE_LIST parameters>                                                                \
  struct NativeReturn<backend::opencl, __VA_ARGS__> : NativeIs<std::vector<Native>> {};
SCYTHE_ONE_IN_MANY_OUT(cl_program, (bundle_state State), kernel_bundle<State>)
SCYTHE_ONE_IN_MANY_OUT(cl_mem, (typename T, int D, typename A), buffer<T, D, A>)
SCYTHE_ONE_IN_MANY_OUT(cl_mem, (int D, typename A), image<D, A>)
SCYTHE_ONE_IN_MANY_OUT(cl_mem, (int D, typename A), sampled_image<D, A>)
SCYTHE_ONE_IN_MANY_OUT(cl_mem, (int D, typename A), unsampled_image<D, A>)
#undef SCYTHE_ONE_IN_MANY_OUT
#undef SCYTHE_LIST

struct ClImageFacts {
  image_format format;
  std::array<std::size_t, 3> size;

  template <int Dimensions> range<Dimensions> extent() const {
    range<Dimensions> result;
    for (int d = 0; d < Dimensions; ++d)
      result[d] = size[d];
    return result;
  }
};

/// Throws unless it is an image of those dimensions, and of a format that SYCL has.
SCYTHE_API ClImageFacts describe_cl_image(cl_mem native, int dimensions, const context &owner);
SCYTHE_API event adopt_cl_events(const std::vector<cl_event> &natives, const context &owner);
SCYTHE_API BundleHandle adopt_cl_programs(const std::vector<cl_program> &natives,
                                          const context &owner, const std::vector<device> &devices,
                                          bundle_state state);

} // namespace detail

namespace opencl {

SCYTHE_API bool has_extension(const platform &subject, const std::string &extension);
SCYTHE_API bool has_extension(const device &subject, const std::string &extension);

SCYTHE_API cl_uint get_reference_count(cl_command_queue object);
SCYTHE_API cl_uint get_reference_count(cl_context object);
SCYTHE_API cl_uint get_reference_count(cl_device_id object);
SCYTHE_API cl_uint get_reference_count(cl_event object);
SCYTHE_API cl_uint get_reference_count(cl_kernel object);
SCYTHE_API cl_uint get_reference_count(cl_mem object);
SCYTHE_API cl_uint get_reference_count(cl_program object);

/// `CL_SUCCESS` unless a call of OpenCL caused the error.
SCYTHE_API cl_int get_error_code(const exception &error);

template <bundle_state State>
kernel_bundle<State> create_bundle(const context &owner, const std::vector<device> &devices,
                                   const std::vector<cl_program> &programs) {
  return detail::labelled<State>(detail::adopt_cl_programs(programs, owner, devices, State));
}

SCYTHE_API kernel_bundle<bundle_state::executable>
create_bundle(const context &owner, const std::vector<device> &devices,
              const std::vector<cl_kernel> &kernels);

} // namespace opencl
SCYTHE_END_SYCL
