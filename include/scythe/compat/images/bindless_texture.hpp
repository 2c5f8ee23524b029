// CUDA's texture and surface objects and texture references, as bindless images. All of them alias
// their memory, and none owns it.
#pragma once

#include <scythe/compat/images/array.hpp>
#include <scythe/compat/images/descriptions.hpp>

namespace scythe::compat::experimental {

/// `cudaCreateTextureObject`.
SCYTHE_API bindless::sampled_image_handle
create_bindless_image(const image_data &data, const sampling_info &how,
                      const sycl::queue &queue = current_queue());
/// `cudaCreateSurfaceObject`.
SCYTHE_API bindless::unsampled_image_handle
create_bindless_image(const image_data &data, const sycl::queue &queue = current_queue());

/// A handle of either kind. Where two devices have the same, a function takes the one of its
/// queue's device, or of the current one. It throws for a handle that no device has.
struct AnyHandle {
  AnyHandle(bindless::sampled_image_handle handle) : bits(handle.raw_handle), is_sampled(true) {}
  AnyHandle(bindless::unsampled_image_handle handle) : bits(handle.raw_handle), is_sampled(false) {}

  std::uint64_t bits;
  bool is_sampled;
};

/// Commands that were submitted before may go on using it. Handle 0 is ignored.
SCYTHE_API void destroy_bindless_image(AnyHandle handle,
                                       const sycl::queue &queue = current_queue());

SCYTHE_API image_data get_data(AnyHandle handle);
SCYTHE_API sampling_info get_sampling_info(bindless::sampled_image_handle handle);

/// The array that the handle was made from, or that was set. Null for linear and pitched data.
SCYTHE_API image_mem_wrapper *&get_img_mem(AnyHandle handle);
/// It also takes a handle that `create_image` made. The array stays the caller's.
SCYTHE_API void set_img_mem(AnyHandle handle, image_mem_wrapper *array);

/// A texture reference. Its format is fixed when memory is attached, but not its sampling.
class SCYTHE_API bindless_image_wrapper_base : public HasChannel, public sampling_info {
public:
  bindless_image_wrapper_base();
  bindless_image_wrapper_base(bindless_image_wrapper_base &&) noexcept;
  bindless_image_wrapper_base &operator=(bindless_image_wrapper_base &&) noexcept;
  ~bindless_image_wrapper_base();

  // If one of these throws, what was attached before stays so.

  void attach(const void *start, std::size_t bytes, const image_channel &channel,
              const sycl::queue &queue = current_queue()) {
    bind({start, bytes, channel}, queue);
  }
  void attach(const void *start, std::size_t bytes, const sycl::queue &queue = current_queue()) {
    attach(start, bytes, get_channel(), queue);
  }
  void attach(const void *start, std::size_t width, std::size_t height, std::size_t pitch,
              const image_channel &channel, const sycl::queue &queue = current_queue()) {
    bind({start, width, height, pitch, channel}, queue);
  }
  void attach(const void *start, std::size_t width, std::size_t height, std::size_t pitch,
              const sycl::queue &queue = current_queue()) {
    attach(start, width, height, pitch, get_channel(), queue);
  }
  void attach(const bindless::image_descriptor *image, const void *start, std::size_t pitch,
              const sycl::queue &queue = current_queue());
  /// Throws unless the channel is the array's.
  void attach(image_mem_wrapper *array, const image_channel &channel,
              const sycl::queue &queue = current_queue());
  void attach(image_mem_wrapper *array, const sycl::queue &queue = current_queue()) {
    bind(array, queue);
  }

  void detach();
  void detach(const sycl::queue &) { detach(); }

  /// One with the present sampling, which lasts until the memory is detached. 0 if there is none.
  bindless::sampled_image_handle get_handle() const;

  sycl::filtering_mode get_mip_filtering_mode() const { return get_mipmap_filtering(); }
  void set_mip_filtering_mode(sycl::filtering_mode filter) { set_mipmap_filtering(filter); }
  void get_mip_level_clamp(float *least, float *most) const {
    *least = get_min_mipmap_level_clamp();
    *most = get_max_mipmap_level_clamp();
  }
  void set_mip_level_clamp(float least, float most) {
    set_min_mipmap_level_clamp(least);
    set_max_mipmap_level_clamp(most);
  }
  /// Throws unless a mipmap is attached.
  image_mem_wrapper *get_attached_mipmap_data() const;

private:
  class Binding;

  void bind(const image_data &data, const sycl::queue &queue);

  std::unique_ptr<Binding> binding_;
};

using bindless_image_wrapper_base_p = bindless_image_wrapper_base *;

template <typename T, int Dimensions>
class bindless_image_wrapper : public bindless_image_wrapper_base {
public:
  bindless_image_wrapper() { set_channel(image_channel::create<T>()); }
};

} // namespace scythe::compat::experimental
