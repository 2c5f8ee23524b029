#include "array.hpp"

#include "../text.hpp"
#include "descriptions.hpp"

#include <scythe/compat/images/external.hpp>

#include <climits>
#include <mutex>

namespace scythe::compat::experimental {
namespace {

using bindless::image_descriptor;
using enum bindless::image_type;

constexpr unsigned cube_faces = 6;

/// Moves CUDA's count of layers, which is the depth, to where SYCL has it.
image_descriptor in_sycl_terms(image_descriptor image) {
  if (is_layered(image) && image.depth != 0 && image.array_size <= 1)
    image.array_size = std::min<std::size_t>(std::exchange(image.depth, 0), UINT_MAX);
  if (image.type == cubemap && image.array_size == 1)
    image.array_size = cube_faces;
  if (image.type == standard && image.num_levels > 1)
    image.type = mipmap;
  return image;
}

image_descriptor with_levels(image_descriptor image, unsigned levels) {
  image.num_levels = levels;
  if (!is_layered(image))
    image.type = mipmap;
  return image;
}

} // namespace

image_descriptor describe_array(const image_channel &channel, const sycl::range<3> &size,
                                bindless::image_type type, unsigned levels) {
  texel_bytes(channel);
  // Field by field, because the constructors refuse shapes that CUDA allows.
  image_descriptor image;
  image.width = size[0];
  image.height = size[1];
  image.depth = size[2];
  image.num_channels = channel.get_channel_num();
  image.channel_type = channel.get_channel_type();
  image.type = type;
  image.num_levels = levels;
  return in_sycl_terms(image);
}

image_mem_wrapper::image_mem_wrapper(const image_descriptor &image,
                                     bindless::image_mem_handle memory, const sycl::queue &home)
    : device_(home.get_device()), context_(home.get_context()), image_(in_sycl_terms(image)),
      memory_(memory) {}

image_mem_wrapper::image_mem_wrapper(const image_descriptor &image, const sycl::queue &home)
    : image_mem_wrapper(image, alloc_image_mem(in_sycl_terms(image), home), home) {}

image_mem_wrapper::image_mem_wrapper(const image_descriptor &image, unsigned levels)
    : image_mem_wrapper(with_levels(image, levels), current_queue()) {}

image_mem_wrapper::image_mem_wrapper(bindless::external_mem memory,
                                     const external_mem_img_desc *image, const sycl::queue &home)
    : image_mem_wrapper(
          image->describe(),
          map_external_image_memory(memory, image->get_mem_offset(), image->describe(), home),
          home) {}

image_mem_wrapper::image_mem_wrapper(const image_mem_wrapper &whole,
                                     bindless::image_mem_handle view)
    : device_(whole.device_), context_(whole.context_),
      image_(get_image_descriptor(view, device_, context_)), memory_(view), is_view_(true) {}

image_mem_wrapper::~image_mem_wrapper() {
  if (!is_view_)
    report_errors_of([this] { free_image_mem(memory_, image_.type, device_, context_); });
}

sycl::range<3> image_mem_wrapper::get_range() const {
  return {image_.width, image_.height, is_layered(image_) ? image_.array_size : image_.depth};
}

template <typename Find>
image_mem_wrapper *image_mem_wrapper::view_in(Views &views, unsigned index, Find find) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (index >= views.size())
    views.resize(index + std::size_t{1});
  if (!views[index])
    views[index].reset(new image_mem_wrapper(*this, find(memory_, index, device_, context_)));
  return views[index].get();
}

image_mem_wrapper *image_mem_wrapper::get_mip_level(unsigned level) {
  if (level >= image_.num_levels)
    refuse(text("there is no level ", level, " in an array of ", image_.num_levels, " levels"));
  if (!is_mipmap(image_))
    return this;
  return view_in(levels_, level,
                 [](const auto &...all) { return get_mip_level_mem_handle(all...); });
}

image_mem_wrapper *image_mem_wrapper::get_layer(unsigned layer, unsigned level) {
  if (layer >= image_.array_size)
    refuse(text("there is no layer ", layer, " in an array of ", image_.array_size, " layers"));
  image_mem_wrapper *layers = get_mip_level(level);
  if (!is_layered(image_))
    return layers;
  return layers->view_in(layers->layers_, layer,
                         [](const auto &...all) { return get_layer_mem_handle(all...); });
}

} // namespace scythe::compat::experimental
