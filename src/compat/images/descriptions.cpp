#include "descriptions.hpp"

#include "../text.hpp"

#include <scythe/compat/images/array.hpp>
#include <scythe/compat/images/matrix.hpp>

#include <tuple>

namespace scythe::compat {
namespace {

unsigned checked_axis(unsigned axis) {
  if (axis > 2)
    refuse(text("a texture's axes are numbered from 0 to 2, and ", axis, " is none of them"));
  return axis;
}

void point_to_array(image_data &data, const auto *array) {
  data.set_data(array, 0, array != nullptr ? array->get_channel() : image_channel());
  data.set_data_type(image_data_type::matrix);
}

} // namespace

void image_data::set_data(image_matrix *array) { point_to_array(*this, array); }

void image_data::set_data(experimental::image_mem_wrapper *array) { point_to_array(*this, array); }

sycl::addressing_mode sampling_info::get_addressing_mode(unsigned axis) const {
  const Addressing mode = addressing_[checked_axis(axis)];
  // What `memset` leaves is `cudaAddressModeWrap`, which clamps coordinates that are not
  // normalised.
  if (static_cast<unsigned>(mode) == 0)
    return is_normalised_ ? Addressing::repeat : Addressing::clamp_to_edge;
  return mode;
}

void sampling_info::set(Addressing mode, unsigned axis) { addressing_[checked_axis(axis)] = mode; }

bool sampling_info::is_same_sampling(const sampling_info &other) const {
  const auto fields = [](const sampling_info &how) {
    return std::tie(how.addressing_, how.blends_texels_, how.blends_levels_, how.is_normalised_,
                    how.min_level_, how.max_level_, how.anisotropy_);
  };
  return fields(*this) == fields(other);
}

sampling_info sampling_for(const image_data &data, sampling_info wanted) {
  if (data.get_data_type() == image_data_type::linear)
    wanted.set(sycl::filtering_mode::nearest);
  return wanted;
}

std::size_t texel_bytes(const image_channel &channel) {
  if (channel.get_total_size() == 0)
    refuse("the texture or array has no format; give it an image_channel");
  return channel.get_total_size();
}

Surface::Surface(const image_data &data, const sycl::queue &queue) : start(data.get_data_ptr()) {
  const bool is_linear = data.get_data_type() == image_data_type::linear;
  const std::size_t texel = texel_bytes(data.get_channel());
  width = is_linear ? data.get_x() / texel : data.get_x();
  height = is_linear ? 0 : data.get_y();
  pitch = is_linear ? 0 : data.get_pitch();

  const std::size_t row = saturating_product(width, texel);
  if (row == 0 || (!is_linear && height == 0))
    refuse(text("the memory of a texture holds no texel of ", texel, " bytes"));
  if (!is_linear && pitch < row)
    refuse(text("a texture's pitch of ", pitch, " bytes is below the ", row, " of one row"));
  const std::size_t above = is_linear ? 0 : saturating_product(pitch, height - 1);
  bytes = above > SIZE_MAX - row ? SIZE_MAX : above + row;
  check_allocation(queue, start, bytes);
}

void check_attached(const image_data &data) {
  if (data.get_data_type() >= image_data_type::unsupport || data.get_data_ptr() == nullptr)
    refuse("the texture has no memory; give it an array, or linear or pitched data");
}

void *address_in(sycl::handler &commands, const void *pointer, sycl::access_mode access) {
  if (!is_buffer_pointer(pointer))
    return const_cast<void *>(pointer);
  return access == sycl::access_mode::read
             ? access_wrapper<void *, sycl::access_mode::read>(pointer, commands).get_raw_pointer()
             : access_wrapper<void *>(pointer, commands).get_raw_pointer();
}

} // namespace scythe::compat
