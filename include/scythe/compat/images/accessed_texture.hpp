// Textures that kernels read through SYCL 1.2.1's accessors, as SYCLomatic migrates them by
// default.
#pragma once

#include <scythe/compat/images/descriptions.hpp>
#include <scythe/compat/images/matrix.hpp>

#include <memory>

namespace scythe::compat {

/// A texture reference or object. It aliases its memory, which it does not own.
class SCYTHE_API image_wrapper_base : public image_data, public sampling_info {
public:
  virtual ~image_wrapper_base();

  // Memory is checked when it is accessed. The channel is the texture's own unless one is given.

  void attach(const image_data &data) { set_data(data); }
  void attach(image_matrix *array) { set_data(array); }
  void attach(image_matrix *array, const image_channel &channel) {
    set_data(array);
    set_channel(channel);
  }
  void attach(const void *start, std::size_t bytes) { set_data(start, bytes, get_channel()); }
  void attach(const void *start, std::size_t bytes, const image_channel &channel) {
    set_data(start, bytes, channel);
  }
  void attach(const void *start, std::size_t width, std::size_t height, std::size_t pitch) {
    set_data(start, width, height, pitch, get_channel());
  }
  void attach(const void *start, std::size_t width, std::size_t height, std::size_t pitch,
              const image_channel &channel) {
    set_data(start, width, height, pitch, channel);
  }
  void attach(const image_matrix_desc *desc, const void *start, std::size_t pitch) {
    set_data(start, desc->width, desc->height, pitch,
             make_channel(desc->channel_type, desc->num_channels));
  }
  virtual void detach();

  const image_data &get_data() const { return *this; }
  using image_data::set_data;
  void set_data(const image_data &data) { image_data::operator=(data); }
  sampling_info get_sampling_info() const { return *this; }
  void set_sampling_info(const sampling_info &how) { sampling_info::operator=(how); }

  /// Unlike that of its `sampling_info`, it never filters linear data.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  sycl::sampler get_sampler() const;

  /// There is nothing to make ahead of a launch, so this only checks the memory.
  void create_image(const sycl::queue &queue = current_queue()) const;

protected:
  std::pair<void *, sycl::detail::ImageRequest> locate(sycl::handler &commands, int dimensions,
                                                       const sycl::queue &queue);

private:
  /// A copy of memory that the device cannot reach, which CUDA would refuse.
  std::shared_ptr<void> copy_;
};

using image_wrapper_base_p = image_wrapper_base *;

/// What a kernel reads a texture through. `Dimensions` does not count the layers.
template <typename T, int Dimensions, bool IsLayered = false> class image_accessor_ext {
  using Element = typename TexelTraits<T>::Element;
  static constexpr int channels = TexelTraits<T>::channels;

public:
  using acc_data_t = sycl::vec<
      std::conditional_t<std::is_integral_v<Element>,
                         std::conditional_t<std::is_signed_v<Element>, int, unsigned>, Element>,
      4>;
  using accessor_t =
      sycl::accessor<acc_data_t, Dimensions, sycl::access_mode::read,
                     IsLayered ? sycl::access::target::image_array : sycl::access::target::image>;
  using data_t =
      std::conditional_t<channels == 1, Element, sycl::vec<Element, channels == 2 ? 2 : 4>>;

  image_accessor_ext(const sycl::sampler &how, const accessor_t &texels)
      : how_(how), texels_(texels) {}

  /// Takes the layer, if there are layers, and then the coordinates.
  template <typename First, typename... Rest> data_t read(First first, Rest... rest) const {
    static_assert(1 + sizeof...(Rest) == Dimensions + IsLayered,
                  "give the layer, if there are layers, and a coordinate for each dimension");
    if constexpr (IsLayered)
      return narrow(sample(texels_[static_cast<unsigned>(first)], rest...));
    else
      return narrow(sample(texels_, first, rest...));
  }

private:
  template <typename Layer, typename X> acc_data_t sample(const Layer &layer, X x) const {
    // `tex1Dfetch` reaches further than a float can count.
    if constexpr (std::is_integral_v<X>)
      if (how_.get_filtering_mode() == sycl::filtering_mode::nearest &&
          how_.get_coordinate_normalization_mode() ==
              sycl::coordinate_normalization_mode::unnormalized)
        return layer.read(static_cast<int>(x), how_);
    return layer.read(static_cast<float>(x), how_);
  }
  template <typename Layer, typename X, typename Y, typename Z = float>
  acc_data_t sample(const Layer &layer, X x, Y y, Z z = 0) const {
    const sycl::vec<float, 4> at(static_cast<float>(x), static_cast<float>(y),
                                 static_cast<float>(z), 0.0F);
    return layer.read(at, how_);
  }

  static data_t narrow(const acc_data_t &colour) {
    if constexpr (channels == 1) {
      return static_cast<Element>(colour[0]);
    } else {
      data_t texel;
      for (int i = 0; i < static_cast<int>(data_t::size()); ++i)
        texel[i] = static_cast<Element>(colour[i]);
      return texel;
    }
  }

  sycl::sampler how_;
  accessor_t texels_;
};

/// `Dimensions` counts the layers as one.
template <typename T, int Dimensions, bool IsLayered = false>
class image_wrapper : public image_wrapper_base {
  using Reader = image_accessor_ext<T, Dimensions - IsLayered, IsLayered>;

public:
  using acc_data_t = typename Reader::acc_data_t;
  using accessor_t = typename Reader::accessor_t;

  image_wrapper() { set_channel(image_channel::create<T>()); }

  accessor_t get_access(sycl::handler &commands, const sycl::queue &queue = current_queue()) {
    const auto [texels, request] = locate(commands, Dimensions, queue);
    return {sycl::detail::Wrap(), texels, request};
  }
};

/// Makes the `image_wrapper` whose arguments suit a channel and a shape, so that programs can cast
/// to it. A template, so that only the files that use it pay for all the choices.
template <typename... Elements> class WrapperMaker {
public:
  WrapperMaker(const image_channel &channel, int dimensions, bool is_layered)
      : channel_(channel), shape_(dimensions - 1 + (is_layered && dimensions > 1 ? 2 : 0)) {}

  /// Null if there is no such texel.
  image_wrapper_base *make() const {
    image_wrapper_base *made = nullptr;
    ((made = made != nullptr ? made : of_element<Elements>()), ...);
    return made;
  }

private:
  template <typename Element> image_wrapper_base *of_element() const {
    const image_channel one = image_channel::create<Element>();
    const unsigned count = channel_.get_channel_num();
    if (count == 0 || one.get_channel_size() != channel_.get_channel_size() ||
        one.get_channel_data_type() != channel_.get_channel_data_type())
      return nullptr;
    return std::array{of_texel<Element>, of_texel<sycl::vec<Element, 2>>,
                      of_texel<sycl::vec<Element, 3>>,
                      of_texel<sycl::vec<Element, 4>>}[count - 1](shape_);
  }

  template <typename T> static image_wrapper_base *of_texel(int shape) {
    return std::array{of_shape<T, 1, false>, of_shape<T, 2, false>, of_shape<T, 3, false>,
                      of_shape<T, 2, true>, of_shape<T, 3, true>}[shape]();
  }

  template <typename T, int Dimensions, bool IsLayered> static image_wrapper_base *of_shape() {
    return new image_wrapper<T, Dimensions, IsLayered>;
  }

  image_channel channel_;
  int shape_;
};

/// `cudaCreateTextureObject`. The caller deletes the result, which is null for data with no format.
template <typename Float = float>
image_wrapper_base *create_image_wrapper(image_data data, const sampling_info &how) {
  const auto *array = data.get_data_type() == image_data_type::matrix
                          ? static_cast<const image_matrix *>(data.get_data_ptr())
                          : nullptr;
  if (array != nullptr)
    data.set_channel(array->get_channel());
  const int flat = data.get_data_type() == image_data_type::pitch ? 2 : 1;
  const WrapperMaker<Float, sycl::half, std::int8_t, std::int16_t, std::int32_t, std::uint8_t,
                     std::uint16_t, std::uint32_t>
      maker(data.get_channel(), array ? array->get_dims() : flat, array && array->is_layered());
  image_wrapper_base *texture = maker.make();
  if (texture != nullptr) {
    texture->set_data(data);
    texture->set_sampling_info(how);
  }
  return texture;
}

} // namespace scythe::compat
