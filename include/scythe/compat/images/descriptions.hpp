// What a texture is made from, and how it is sampled. Programs clear these with `memset`.
#pragma once

#include <scythe/compat/images/channel.hpp>
#include <sycl/sampler.hpp>

namespace scythe::compat {

class image_matrix;
namespace experimental {
class image_mem_wrapper;
} // namespace experimental

/// `matrix` is an array of either kind.
enum class image_data_type { matrix, linear, pitch, unsupport };

/// `cudaResourceDesc`. `x` counts bytes in linear data, and texels in pitched data.
class SCYTHE_API image_data : public HasChannel {
public:
  image_data() = default;
  image_data(image_matrix *array) { set_data(array); }
  image_data(experimental::image_mem_wrapper *array) { set_data(array); }
  image_data(const void *start, std::size_t bytes, const image_channel &channel) {
    set_data(start, bytes, channel);
  }
  image_data(const void *start, std::size_t width, std::size_t height, std::size_t pitch,
             const image_channel &channel) {
    set_data(start, width, height, pitch, channel);
  }

  void set_data(image_matrix *array);
  void set_data(experimental::image_mem_wrapper *array);
  void set_data(const void *start, std::size_t bytes, const image_channel &channel) {
    set_data(start, bytes, 0, 0, channel);
    type_ = image_data_type::linear;
  }
  void set_data(const void *start, std::size_t width, std::size_t height, std::size_t pitch,
                const image_channel &channel) {
    type_ = image_data_type::pitch;
    set_data_ptr(start);
    x_ = width;
    y_ = height;
    pitch_ = pitch;
    set_channel(channel);
  }

  image_data_type get_data_type() const { return type_; }
  void *get_data_ptr() const { return start_; }
  std::size_t get_x() const { return x_; }
  std::size_t get_y() const { return y_; }
  std::size_t get_pitch() const { return pitch_; }

  void set_data_type(image_data_type type) { type_ = type; }
  void set_data_ptr(const void *start) { start_ = const_cast<void *>(start); }
  void set_x(std::size_t x) { x_ = x; }
  void set_y(std::size_t y) { y_ = y; }
  void set_pitch(std::size_t pitch) { pitch_ = pitch; }

private:
  image_data_type type_ = image_data_type::unsupport;
  void *start_ = nullptr;
  std::size_t x_ = 0, y_ = 0, pitch_ = 0;
};

/// `cudaTextureDesc`.
class SCYTHE_API sampling_info {
  using Addressing = sycl::addressing_mode;
  using Filter = sycl::filtering_mode;
  using Scale = sycl::coordinate_normalization_mode;

public:
  /// Axis 0 is x.
  Addressing get_addressing_mode(unsigned axis = 0) const;
  void set(Addressing mode, unsigned axis);
  void set(Addressing mode) { addressing_ = {mode, mode, mode}; }

  Filter get_filtering_mode() const { return blends_texels_ ? Filter::linear : Filter::nearest; }
  void set(Filter filter) { blends_texels_ = filter == Filter::linear; }

  bool is_coordinate_normalized() const { return is_normalised_; }
  Scale get_coordinate_normalization_mode() const {
    return is_normalised_ ? Scale::normalized : Scale::unnormalized;
  }
  void set_coordinate_normalization_mode(int is_normalised) { is_normalised_ = is_normalised != 0; }
  void set(Scale scale) { is_normalised_ = scale == Scale::normalized; }

  void set(Addressing mode, Filter filter, Scale scale) {
    set(mode, filter, static_cast<int>(scale == Scale::normalized));
  }
  void set(Addressing mode, Filter filter, int is_normalised) {
    set(mode);
    set(filter);
    set_coordinate_normalization_mode(is_normalised);
  }

  Filter get_mipmap_filtering() const { return blends_levels_ ? Filter::linear : Filter::nearest; }
  float get_min_mipmap_level_clamp() const { return min_level_; }
  float get_max_mipmap_level_clamp() const { return max_level_; }
  float get_max_anisotropy() const { return anisotropy_; }

  void set_mipmap_filtering(Filter filter) { blends_levels_ = filter == Filter::linear; }
  void set_min_mipmap_level_clamp(float level) { min_level_ = level; }
  void set_max_mipmap_level_clamp(float level) { max_level_ = level; }
  void set_max_anisotropy(float ratio) { anisotropy_ = ratio; }

  /// SYCL 1.2.1's sampler has the addressing mode of x on every axis.
  sycl::sampler get_sampler() const {
    return {get_coordinate_normalization_mode(), get_addressing_mode(), get_filtering_mode()};
  }

  bool is_same_sampling(const sampling_info &other) const;

private:
  std::array<Addressing, 3> addressing_{Addressing::clamp_to_edge, Addressing::clamp_to_edge,
                                        Addressing::clamp_to_edge};
  bool blends_texels_ = false;
  bool blends_levels_ = false;
  bool is_normalised_ = false;
  float min_level_ = 0, max_level_ = 0, anisotropy_ = 0;
};

} // namespace scythe::compat
