#include <scythe/compat/images/matrix.hpp>

#include "../text.hpp"
#include "descriptions.hpp"

namespace scythe::compat {
namespace {

/// The largest texel.
constexpr std::size_t texel_alignment = 16;

std::size_t at_least_one(std::size_t side) { return std::max<std::size_t>(side, 1); }

} // namespace

image_matrix::image_matrix(const image_channel &channel, image_type type, int dimensions,
                           sycl::range<3> size)
    : channel_(channel), size_(size), dimensions_(dimensions),
      is_layered_(type == image_type::array), context_(current_queue().get_context()) {
  if (size[0] == 0)
    refuse("an array cannot have a width of 0");
  for (int axis = 1; axis < dimensions; ++axis)
    dimensions_ -= size[axis] == 0;

  std::size_t bytes = at_least_one(channel.get_total_size());
  for (int axis = 0; axis < 3; ++axis)
    bytes = saturating_product(bytes, at_least_one(size[axis]));
  texels_ = sycl::aligned_alloc_shared(texel_alignment, bytes, current_queue());
  if (texels_ == nullptr)
    refuse(text("there is no room for an array of ", size[0], " x ", size[1], " x ", size[2],
                " texels of ", channel.get_total_size(), " bytes"));
}

image_matrix::~image_matrix() { sycl::free(texels_, context_); }

pitched_data image_matrix::to_pitched_data() const {
  return {texels_, size_[0] * channel_.get_total_size(), size_[0], at_least_one(size_[1])};
}

sycl::range<3> image_matrix::fit(const sycl::id<3> &position, sycl::range<3> extent) const {
  const std::size_t texel = texel_bytes(channel_);
  if (position[0] % texel != 0 || extent[0] % texel != 0)
    refuse(text("a copy of ", extent[0], " bytes from byte ", position[0], " splits a texel of ",
                texel));
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t side = axis == 0 ? size_[0] * texel : at_least_one(size_[axis]);
    if (axis != 0 && side == 1)
      extent[axis] = at_least_one(extent[axis]);
    if (saturating_sum(position[axis], extent[axis]) > side)
      refuse(text("a copy reaches outside an array of ", size_[0], " x ", size_[1], " x ", size_[2],
                  " texels along axis ", axis));
  }
  return extent;
}

sycl::detail::ImageRequest image_matrix::describe(const image_channel &channel,
                                                  int dimensions) const {
  if (channel.get_total_size() != channel_.get_total_size())
    refuse(text("an array with texels of ", channel_.get_total_size(),
                " bytes cannot be read as one with texels of ", channel.get_total_size()));
  std::array size{size_[0], at_least_one(size_[1]), at_least_one(size_[2])};
  if (dimensions == 2 && size[1] == 1)
    std::swap(size[1], size[2]);
  std::fill(size.begin() + dimensions, size.end(), 1);
  return {channel.get_channel_order(), channel.get_channel_type(), dimensions, size};
}

} // namespace scythe::compat
