// The host's side of bindless images, but for copies. The error codes are the extension's.
#include "runtime/api/handles.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/image_limits.hpp"
#include "runtime/images/registry.hpp"
#include "runtime/sizes.hpp"

#include <sycl/ext/oneapi/bindless_images_host.hpp>
#include <sycl/usm.hpp>

namespace scythe::runtime {

/// What the copies of an `image_mem` share.
struct OwnedImageMemory {
  OwnedImageMemory(const image_descriptor &image, const sycl::device &target,
                   const sycl::context &owner)
      : image(image), target(target), owner(owner), handle(alloc_image_mem(image, target, owner)) {}
  OwnedImageMemory(const OwnedImageMemory &) = delete;
  OwnedImageMemory &operator=(const OwnedImageMemory &) = delete;
  ~OwnedImageMemory() {
    print_errors_of("while destroying an image_mem",
                    [this] { free_image_mem(handle, image.type, target, owner); });
  }

  image_descriptor image;
  sycl::device target;
  sycl::context owner;
  image_mem_handle handle;
};

} // namespace scythe::runtime

using namespace scythe::runtime;
namespace image_limits = scythe::image_limits;

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {
namespace {

const Device &member(const device &target, const context &owner) {
  const Device &self = *Handles::impl(target);
  if (!Handles::impl(owner)->contains(self))
    fail(errc::invalid, "cannot use images on ", self.info().name, ", which is not in the context");
  return self;
}

/// Calls `function(arguments..., device)`.
template <typename Function, typename... Arguments>
auto call(errc code, const device &target, const context &owner, Function function,
          const Arguments &...arguments) {
  return failing_as(code, [&] { return function(arguments..., member(target, owner)); });
}

ImageShape valid_shape(const image_descriptor &image) {
  return failing_as(errc::invalid, [&] { return shape_of(image); });
}

const OwnedImageMemory &owned(const image_mem &memory) {
  if (!Handles::impl(memory))
    fail(errc::invalid, "this image_mem has no memory: it was default-constructed or moved from");
  return *Handles::impl(memory);
}

bool can_hold(image_memory_handle_type memory, const image_descriptor &image, bool is_sampled) {
  try {
    const ImageShape shape = shape_of(image);
    const bool is_usm = memory == image_memory_handle_type::usm_pointer;
    (is_usm ? check_for_usm : check_for_image_memory)(shape);
    if (!is_usm && !is_sampled)
      check_for_unsampled_handle(shape);
    return true;
  } catch (const scythe::backend::Error &) {
    return false;
  }
}

} // namespace

// Descriptors

void image_descriptor::verify() const {
  const ImageShape shape = valid_shape(*this);
  if (shape.layers != 0 && shape.levels != 0)
    fail(errc::invalid, "an image has layers or levels, unlike this ", show(shape));
  if (shape.layers == 1 || shape.levels == 1)
    fail(errc::invalid, "a ", show(shape), " should be of image_type::standard");
  if (shape.is_cube && shape.layers != 6)
    fail(errc::invalid, "a cube map has an array_size of 6, not ", array_size);
}

image_descriptor image_descriptor::get_mip_level_desc(unsigned level) const {
  const ImageShape shape = valid_shape(*this);
  if (level >= std::min<unsigned>(shape.levels, std::numeric_limits<std::size_t>::digits))
    fail(errc::invalid, "a ", show(shape), " has no level ", level);
  return descriptor_of(shape.of_level(level));
}

// Memory

image_mem_handle alloc_image_mem(const image_descriptor &image, const device &target,
                                 const context &owner) {
  const ImageShape shape = valid_shape(image);
  const Device &self = member(target, owner);
  return failing_as(errc::memory_allocation, [&] {
    check_for_image_memory(shape);
    return add_image_memory(images_of(self).allocate(shape), self);
  });
}

// The record knows the type, and programs do not always give the right one.
void free_image_mem(image_mem_handle memory, image_type, const device &target,
                    const context &owner) {
  call(errc::memory_allocation, target, owner, free_image_memory, memory);
}

image_mem_handle get_mip_level_mem_handle(image_mem_handle mipmap, unsigned level,
                                          const device &target, const context &owner) {
  return call(errc::invalid, target, owner, view_level, mipmap, level);
}

image_mem_handle get_layer_mem_handle(image_mem_handle layers, unsigned layer, const device &target,
                                      const context &owner) {
  return call(errc::invalid, target, owner, view_layer, layers, layer);
}

void *pitched_alloc_device(std::size_t *pitch, std::size_t row_bytes, std::size_t rows,
                           unsigned texel_bytes, const device &target, const context &owner) {
  if (pitch == nullptr)
    fail(errc::invalid,
         "pitched_alloc_device needs somewhere to put the pitch, and was given null");
  if (row_bytes == 0 || rows == 0 || texel_bytes == 0)
    fail(errc::memory_allocation, "cannot allocate ", rows, " rows of ", row_bytes,
         " bytes in texels of ", texel_bytes, "; none of these may be 0");
  // As in CUDA, an image may start at any row.
  constexpr std::size_t step = image_limits::address_alignment;
  const std::size_t padded = saturating_product({(row_bytes - 1) / step + 1, step, 1});
  void *start = aligned_alloc_device(step, saturating_product({padded, rows, 1}), target, owner);
  if (start == nullptr)
    fail(errc::memory_allocation, Handles::impl(target)->info().name, " has no room for ", rows,
         " rows of ", row_bytes, " bytes");
  *pitch = padded;
  return start;
}

void *pitched_alloc_device(std::size_t *pitch, const image_descriptor &image, const device &target,
                           const context &owner) {
  const ImageShape shape = valid_shape(image);
  failing_as(errc::memory_allocation, [&] { check_for_usm(shape); });
  return pitched_alloc_device(pitch, image.width * shape.format.bytes(), shape.extent()[1],
                              shape.format.bytes(), target, owner);
}

image_mem::image_mem(const image_descriptor &description, const device &target,
                     const context &owner)
    : Handle(std::make_shared<OwnedImageMemory>(description, target, owner)) {}

image_mem::image_mem(const image_descriptor &description, const queue &target)
    : image_mem(description, target.get_device(), target.get_context()) {}

image_mem_handle image_mem::get_handle() const { return owned(*this).handle; }
const image_descriptor &image_mem::get_descriptor() const { return owned(*this).image; }
device image_mem::get_device() const { return owned(*this).target; }
context image_mem::get_context() const { return owned(*this).owner; }

image_mem_handle image_mem::get_mip_level_mem_handle(unsigned level) const {
  return experimental::get_mip_level_mem_handle(get_handle(), level, get_device(), get_context());
}

range<3> image_mem::get_range() const {
  const image_descriptor &image = get_descriptor();
  return {image.width, image.height, image.depth};
}

image_channel_order image_mem::get_channel_order() const {
  using enum image_channel_order;
  return std::array{r, rg, rgb, rgba}[get_num_channels() - 1];
}

// Handles

unsampled_image_handle create_image(image_mem_handle memory, const image_descriptor &image,
                                    const device &target, const context &owner) {
  return call(errc::runtime, target, owner, open_image, memory, valid_shape(image), nullptr);
}

sampled_image_handle create_image(image_mem_handle memory, const bindless_image_sampler &how,
                                  const image_descriptor &image, const device &target,
                                  const context &owner) {
  return call(errc::runtime, target, owner, open_image, memory, valid_shape(image), &how);
}

unsampled_image_handle create_image(const image_mem &memory, const image_descriptor &image,
                                    const device &target, const context &owner) {
  return create_image(memory.get_handle(), image, target, owner);
}

sampled_image_handle create_image(const image_mem &memory, const bindless_image_sampler &how,
                                  const image_descriptor &image, const device &target,
                                  const context &owner) {
  return create_image(memory.get_handle(), how, image, target, owner);
}

unsampled_image_handle create_image(void *texels, std::size_t pitch, const image_descriptor &image,
                                    const device &target, const context &owner) {
  return call(errc::runtime, target, owner, alias_usm, texels, pitch, valid_shape(image), nullptr);
}

sampled_image_handle create_image(void *texels, std::size_t pitch,
                                  const bindless_image_sampler &how, const image_descriptor &image,
                                  const device &target, const context &owner) {
  return call(errc::runtime, target, owner, alias_usm, texels, pitch, valid_shape(image), &how);
}

void destroy_image_handle(const unsampled_image_handle &handle, const device &target,
                          const context &owner) {
  call(errc::invalid, target, owner, close_image, handle.raw_handle, false);
}

void destroy_image_handle(const sampled_image_handle &handle, const device &target,
                          const context &owner) {
  call(errc::invalid, target, owner, close_image, handle.raw_handle, true);
}

// Queries

image_descriptor get_image_descriptor(image_mem_handle memory, const device &target,
                                      const context &owner) {
  return descriptor_of(call(errc::invalid, target, owner, find_image_memory, memory).shape());
}

range<3> get_image_range(image_mem_handle memory, const device &target, const context &owner) {
  const image_descriptor image = get_image_descriptor(memory, target, owner);
  return {image.width, image.height, image.depth};
}

image_channel_type get_image_channel_type(image_mem_handle memory, const device &target,
                                          const context &owner) {
  return get_image_descriptor(memory, target, owner).channel_type;
}

unsigned get_image_num_channels(image_mem_handle memory, const device &target,
                                const context &owner) {
  return get_image_descriptor(memory, target, owner).num_channels;
}

std::vector<image_memory_handle_type> get_image_memory_support(const image_descriptor &image,
                                                               const device &, const context &) {
  std::vector kinds{image_memory_handle_type::usm_pointer, image_memory_handle_type::opaque_handle};
  std::erase_if(kinds, [&](auto kind) { return !can_hold(kind, image, true); });
  return kinds;
}

namespace info::device {
std::uint32_t image_row_pitch_align::of(const sycl::device &) {
  return image_limits::pitch_alignment;
}
std::size_t max_image_linear_row_pitch::of(const sycl::device &) { return image_limits::pitch; }
std::size_t max_image_linear_width::of(const sycl::device &) {
  return image_limits::usm_size[1][0];
}
std::size_t max_image_linear_height::of(const sycl::device &) {
  return image_limits::usm_size[1][1];
}
float mipmap_max_anisotropy::of(const sycl::device &) { return image_limits::anisotropy; }
} // namespace info::device

} // namespace ext::oneapi::experimental

bool detail::supports_image_handle(const image_descriptor &image,
                                   ext::oneapi::experimental::image_memory_handle_type memory,
                                   bool is_sampled) {
  return ext::oneapi::experimental::can_hold(memory, image, is_sampled);
}

SCYTHE_END_SYCL
