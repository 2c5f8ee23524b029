// From SYCL's objects to those of the API under their back end, and back.
//
// A back end joins in with a header that names its types, and with the runtime's `Interop` facet.
#pragma once

#include <sycl/backend/cuda.hpp>
#include <sycl/detail/level_zero_types.hpp>
#include <sycl/detail/native_offer.hpp>
#include <sycl/detail/opencl_types.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

// Each throws `errc::backend_mismatch` unless its object or context is of the back end `name`.

SCYTHE_API NativeHandles handles_in(backend name, const platform &subject);
SCYTHE_API NativeHandles handles_in(backend name, const device &subject);
SCYTHE_API NativeHandles handles_in(backend name, const context &subject);
SCYTHE_API NativeHandles handles_in(backend name, const queue &subject);
SCYTHE_API NativeHandles handles_in(backend name, const event &subject);
SCYTHE_API NativeHandles handles_in(backend name, const BufferHandle &subject);
SCYTHE_API NativeHandles handles_in(backend name, const ImageHandle &subject);
SCYTHE_API NativeHandles handles_in(backend name, const BundleHandle &subject);
SCYTHE_API NativeHandles handles_in(backend name, const kernel &subject);

SCYTHE_API platform adopt_platform(backend name, NativeHandle handle);
/// The CUDA back end knows a platform by its devices.
SCYTHE_API platform adopt_platform(backend name, const std::vector<int> &devices);
SCYTHE_API device adopt_device(backend name, NativeHandle handle);

// If one of these throws, the native object stays its maker's.

SCYTHE_API context adopt_context(backend name, const NativeOffer &offer,
                                 const async_handler &on_error);
SCYTHE_API queue adopt_queue(backend name, const NativeOffer &offer, const context &owner,
                             const async_handler &on_error);
SCYTHE_API event adopt_event(backend name, const NativeOffer &offer, const context &owner);
SCYTHE_API kernel adopt_kernel(backend name, const NativeOffer &offer, const context &owner);
SCYTHE_API BundleHandle adopt_modules(backend name, const std::vector<NativeOffer> &offers,
                                      const context &owner);

/// From the handle to the end of its allocation.
SCYTHE_API std::size_t native_bytes(backend name, NativeHandle memory, const context &owner);
/// Makes the memory a new buffer's storage and contents.
SCYTHE_API void adopt_memory(const BufferHandle &buffer, const NativeOffer &offer,
                             const context &owner, const event &available);
/// The same for a new image.
SCYTHE_API void adopt_image(backend name, const ImageHandle &image, const NativeOffer &offer,
                            const context &owner, const event &available);

} // namespace detail

template <backend Backend, typename T> backend_return_t<Backend, T> get_native(const T &subject) {
  return detail::to_native<Backend, T>(detail::handles_in(Backend, subject));
}

// In a kernel.
template <backend Backend, typename T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
T *get_native(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &view) {
  return const_cast<T *>(&*view.get_pointer());
}
template <backend Backend, typename T, int Dimensions>
T *get_native(const local_accessor<T, Dimensions> &view) {
  return view.get_pointer();
}

template <backend Backend>
platform make_platform(const backend_input_t<Backend, platform> &native) {
  if constexpr (std::is_pointer_v<backend_input_t<Backend, platform>>)
    return detail::adopt_platform(Backend, detail::to_handle(native));
  else
    return detail::adopt_platform(Backend, native);
}

template <backend Backend> device make_device(const backend_input_t<Backend, device> &native) {
  return detail::adopt_device(Backend, detail::to_handle(native));
}

template <backend Backend>
context make_context(const backend_input_t<Backend, context> &native,
                     const async_handler &on_error = {}) {
  return detail::adopt_context(Backend, detail::offer_of(native), on_error);
}

template <backend Backend>
queue make_queue(const backend_input_t<Backend, queue> &native, const context &owner,
                 const async_handler &on_error = {}) {
  return detail::adopt_queue(Backend, detail::offer_of(native), owner, on_error);
}

template <backend Backend>
event make_event(const backend_input_t<Backend, event> &native, const context &owner) {
  if constexpr (Backend == backend::opencl)
    return detail::adopt_cl_events(native, owner);
  else
    return detail::adopt_event(Backend, detail::offer_of(native), owner);
}

template <backend Backend, SCYTHE_IF(Backend == backend::opencl)>
event make_event(cl_event native, const context &owner) {
  return detail::adopt_cl_events({native}, owner);
}

template <backend Backend, bundle_state State>
kernel_bundle<State>
make_kernel_bundle(const backend_input_t<Backend, kernel_bundle<State>> &native,
                   const context &owner) {
  return detail::labelled<State>(
      detail::advanced(detail::adopt_modules(Backend, detail::offers_of(native), owner), State));
}

template <backend Backend>
kernel make_kernel(const backend_input_t<Backend, kernel> &native, const context &owner) {
  return detail::adopt_kernel(Backend, detail::offer_of(native), owner);
}

template <backend Backend, typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
buffer<T, Dimensions, AllocatorT>
make_buffer(const backend_input_t<Backend, buffer<T, Dimensions, AllocatorT>> &native,
            const context &owner, const event &available = {}) {
  static_assert(Dimensions == 1, "native memory has no shape; reinterpret the buffer");
  const detail::NativeOffer memory = detail::offer_of(native);
  buffer<T, 1, AllocatorT> result(
      range<1>(detail::native_bytes(Backend, memory.handle, owner) / sizeof(T)));
  detail::adopt_memory(result, memory, owner, available);
  return result;
}

template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
image<Dimensions, AllocatorT>
make_image(const backend_input_t<Backend, image<Dimensions, AllocatorT>> &native,
           const context &owner, const event &available = {}) {
  image<Dimensions, AllocatorT> result(native.ChanOrder, native.ChanType, native.Range);
  detail::adopt_image(Backend, result, detail::offer_of(native), owner, available);
  return result;
}

template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
sampled_image<Dimensions, AllocatorT>
make_sampled_image(const backend_input_t<Backend, sampled_image<Dimensions, AllocatorT>> &native,
                   const context &owner, image_sampler how, const event &available = {}) {
  const detail::ClImageFacts facts = detail::describe_cl_image(native, Dimensions, owner);
  sampled_image<Dimensions, AllocatorT> result(nullptr, facts.format, how,
                                               facts.extent<Dimensions>());
  detail::adopt_image(Backend, result, detail::offer_of(native), owner, available);
  return result;
}

template <backend Backend, int Dimensions = 1, typename AllocatorT = image_allocator>
unsampled_image<Dimensions, AllocatorT> make_unsampled_image(
    const backend_input_t<Backend, unsampled_image<Dimensions, AllocatorT>> &native,
    const context &owner, const event &available = {}) {
  const detail::ClImageFacts facts = detail::describe_cl_image(native, Dimensions, owner);
  unsampled_image<Dimensions, AllocatorT> result(facts.format, facts.extent<Dimensions>());
  detail::adopt_image(Backend, result, detail::offer_of(native), owner, available);
  return result;
}

SCYTHE_END_SYCL
