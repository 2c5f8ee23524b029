// Image memory that frees itself.
#pragma once

#include <sycl/context.hpp>
#include <sycl/device.hpp>
#include <sycl/ext/oneapi/bindless_images_descriptor.hpp>
#include <sycl/ext/oneapi/bindless_images_mem_handle.hpp>

namespace scythe::runtime {
struct OwnedImageMemory;
} // namespace scythe::runtime

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum image_copy_flags : unsigned { HtoD, DtoH, DtoD };

enum class image_memory_handle_type : unsigned { usm_pointer, opaque_handle };

class SCYTHE_API image_mem
    : public sycl::detail::Handle<image_mem, std::shared_ptr<scythe::runtime::OwnedImageMemory>> {
public:
  /// It has no memory, so every query throws.
  image_mem() : Handle(nullptr) {}
  image_mem(const image_descriptor &description, const device &target, const context &owner);
  image_mem(const image_descriptor &description, const queue &target);

  image_mem_handle get_handle() const;
  image_mem_handle get_mip_level_mem_handle(unsigned level) const;
  const image_descriptor &get_descriptor() const;
  device get_device() const;
  context get_context() const;

  range<3> get_range() const;
  image_channel_order get_channel_order() const;
  image_channel_type get_channel_type() const { return get_descriptor().channel_type; }
  unsigned get_num_channels() const { return get_descriptor().num_channels; }
  image_type get_type() const { return get_descriptor().type; }
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL

template <>
struct std::hash<sycl::ext::oneapi::experimental::image_mem>
    : sycl::ext::oneapi::experimental::image_mem::Hash {};
