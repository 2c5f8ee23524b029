// How a kernel reaches a bindless image: by its device's texture and surface units if it has them,
// and otherwise by the software sampler.
#pragma once

#include <scythe/abi/sampling.hpp>
#include <scythe/abi/texture_units.hpp>
#include <sycl/half_type.hpp>
#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::bindless {

using scythe::abi::description_of;
using scythe::abi::ImagePoint;
using scythe::abi::ImageShape;
using scythe::abi::ImageView;
using scythe::abi::Texel;
using scythe::abi::TexelFormat;
using scythe::abi::TextureRead;

/// The channels of a scalar or a `vec`. Any other type has none.
template <typename T> struct Channels {
  using Element = T;
  static constexpr int count = std::is_arithmetic_v<T> || std::is_same_v<T, half> ? 1 : 0;
  static T &at(T &value, int) { return value; }
};

template <typename T, int Count> struct Channels<vec<T, Count>> {
  using Element = T;
  static constexpr int count = Count;
  static T &at(vec<T, Count> &value, int channel) { return value[channel]; }
};

template <typename T> using ElementOf = typename Channels<T>::Element;
template <typename T> inline constexpr int channel_count = Channels<T>::count;

/// The least of 1, 2 and 4 that is enough.
template <typename T> inline constexpr int word_count = channel_count<T> > 2 ? 4 : channel_count<T>;

template <typename T>
inline constexpr bool has_texel_size = sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0;

/// Whether each of `T`'s elements can stand for a channel.
template <typename T>
inline constexpr bool is_colour =
    channel_count<T> >= 1 && channel_count<T> <= 4 && sizeof(ElementOf<T>) <= 4;

template <typename T> T colour_of(const Texel &texel) {
  using Element = ElementOf<T>;
  T colour{};
  repeat<channel_count<T>>([&](int channel) {
    if constexpr (is_real_v<Element>)
      Channels<T>::at(colour, channel) = sycl::bit_cast<float>(texel.words[channel]);
    else
      Channels<T>::at(colour, channel) = static_cast<Element>(texel.words[channel]);
  });
  return colour;
}

template <typename T> Texel texel_of(T colour) {
  Texel texel{};
  repeat<channel_count<T>>([&](int channel) {
    const ElementOf<T> element = Channels<T>::at(colour, channel);
    if constexpr (is_real_v<ElementOf<T>>)
      texel.words[channel] = sycl::bit_cast<std::uint32_t>(static_cast<float>(element));
    else
      texel.words[channel] = static_cast<std::uint32_t>(+element);
  });
  return texel;
}

/// `Coordinates` as three `Element`s, of which the unused are zero.
template <typename Element, typename Coordinates> struct Place {
  static_assert(std::is_same_v<ElementOf<Coordinates>, Element> &&
                    channel_count<Coordinates> >= 1 && channel_count<Coordinates> <= 3,
                "coordinates are int, int2 or int3 for fetching and writing an image, and float, "
                "float2 or float3 for sampling one");

  explicit Place(Coordinates coordinates) {
    repeat<channel_count<Coordinates>>(
        [&](int axis) { along[axis] = Channels<Coordinates>::at(coordinates, axis); });
  }

  ImagePoint point() const { return {{along[0], along[1], along[2]}}; }

  Element along[3] = {};
};

template <typename Coordinates>
inline constexpr ImageShape flat_shape = static_cast<ImageShape>(channel_count<Coordinates> - 1);

template <typename Coordinates> constexpr ImageShape layered_shape() {
  static_assert(channel_count<Coordinates> <= 2, "an image array has one or two coordinates");
  return channel_count<Coordinates> == 1 ? ImageShape::lines : ImageShape::planes;
}

SCYTHE_INLINE bool has_units() { return __scythe_has(scythe::abi::Feature::texture_units); }

/// The operands of the builtins.
template <ImageShape Shape> struct Operands {
  static constexpr int first = scythe::abi::is_layered(Shape) ? 1 : 0;
  static constexpr int dimensions = scythe::abi::coordinate_count(Shape);

  template <typename Element> Operands(const Element (&along)[3], std::uint32_t layer) {
    words[0] = layer;
    put(0, along);
  }

  /// Sets the coordinates, or the first or second set after them.
  template <typename Element> void put(int set, const Element (&along)[3]) {
    repeat<dimensions>([&](int axis) {
      words[first + set * dimensions + axis] = sycl::bit_cast<std::uint32_t>(along[axis]);
    });
  }

  template <TextureRead How> Texel read(std::uint64_t handle) const {
    Texel texel{};
    __scythe_read_texture(static_cast<std::uint32_t>(handle), Shape, How, words, texel.words);
    return texel;
  }

  std::uint32_t words[first + 3 * dimensions] = {};
};

// Sampled images. `Count` is the number of words that are wanted.

template <ImageShape Shape, int Count>
Texel fetch(std::uint64_t handle, const int (&along)[3], std::uint32_t layer) {
  if (!has_units()) {
    const int z = Shape == ImageShape::volume ? along[2] : static_cast<int>(layer);
    Texel texel{};
    scythe::abi::read_texel<Count>(description_of(handle).levels[0], along[0], along[1], z, texel);
    return texel;
  }
  // The instruction for a line reads only linear resources.
  if constexpr (Shape == ImageShape::line)
    if ((handle & scythe::abi::linear_texture_bit) == 0)
      return fetch<ImageShape::plane, Count>(handle, along, 0);
  return Operands<Shape>(along, layer).template read<TextureRead::fetch>(handle);
}

template <ImageShape Shape, int Count>
Texel sample(std::uint64_t handle, ImagePoint point, std::uint32_t layer) {
  Texel texel{};
  if (!has_units()) {
    if constexpr (Shape == ImageShape::cube)
      scythe::abi::sample_cube<Count>(description_of(handle), point, texel);
    else
      scythe::abi::sample_top<Operands<Shape>::dimensions, Count>(description_of(handle), point,
                                                                  layer, texel);
  } else if (Shape == ImageShape::line && (handle & scythe::abi::linear_texture_bit) != 0) {
    const float x = point.along[0];
    const int index = x >= 0x1p30F || x < 0 ? -1 : x >= 0 ? static_cast<int>(x) : 0;
    texel = Operands<ImageShape::line>({index, 0, 0}, 0).read<TextureRead::fetch>(handle);
  } else {
    texel = Operands<Shape>(point.along, layer).template read<TextureRead::sample>(handle);
  }
  return texel;
}

template <ImageShape Shape, int Count>
Texel sample_level(std::uint64_t handle, ImagePoint point, float level) {
  if (has_units()) {
    Operands<Shape> operands(point.along, 0);
    operands.put(1, {level, 0.0F, 0.0F});
    return operands.template read<TextureRead::level>(handle);
  }
  Texel texel{};
  scythe::abi::sample_level<Operands<Shape>::dimensions, Count>(description_of(handle), point, 0,
                                                                level, texel);
  return texel;
}

template <ImageShape Shape, int Count>
Texel sample_gradients(std::uint64_t handle, ImagePoint point, ImagePoint dx, ImagePoint dy) {
  if (has_units()) {
    Operands<Shape> operands(point.along, 0);
    operands.put(1, dx.along);
    operands.put(2, dy.along);
    return operands.template read<TextureRead::gradients>(handle);
  }
  Texel texel{};
  scythe::abi::sample_gradients<Operands<Shape>::dimensions, Count>(description_of(handle), point,
                                                                    dx, dy, texel);
  return texel;
}

template <typename = void> Texel gather(std::uint64_t handle, ImagePoint point, unsigned channel) {
  if (has_units()) {
    const Operands<ImageShape::plane> operands(point.along, 0);
    return channel == 0   ? operands.read<TextureRead::gather_red>(handle)
           : channel == 1 ? operands.read<TextureRead::gather_green>(handle)
           : channel == 2 ? operands.read<TextureRead::gather_blue>(handle)
                          : operands.read<TextureRead::gather_alpha>(handle);
  }
  Texel texel{};
  scythe::abi::gather_texels(description_of(handle), point, channel, texel);
  return texel;
}

/// What a read of `DataT` is a read of: that type if it is a colour, and otherwise the hint.
template <typename DataT, typename HintT> struct Hinted {
  using Type = std::conditional_t<(channel_count<DataT> > 0), DataT, HintT>;
  static_assert(channel_count<Type> > 0 && sizeof(Type) == sizeof(DataT),
                "to read a type of your own from an image, give as the second template argument "
                "a scalar or a sycl::vec of the same size that matches the image's channels");

  static constexpr int count = word_count<Type>;

  static DataT from(const Texel &texel) {
    static_assert(is_colour<Type>, "a sampled image has up to four channels of up to 32 bits");
    return sycl::bit_cast<DataT>(colour_of<Type>(texel));
  }
};

} // namespace detail::bindless
SCYTHE_END_SYCL
