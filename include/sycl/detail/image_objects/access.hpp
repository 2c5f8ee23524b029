// What every accessor of a SYCL 2020 or 1.2.1 image is, and how it reads and writes texels.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/accessor_handle.hpp>
#include <sycl/detail/image_objects/handle.hpp>
#include <sycl/half_type.hpp>
#include <sycl/sampler.hpp>
#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL

class interop_handle;

namespace detail {

template <typename T> inline constexpr bool is_colour_v = false;
template <typename T> inline constexpr bool is_colour_v<const T> = is_colour_v<T>;
template <typename T>
inline constexpr bool is_colour_v<vec<T, 4>> =
    std::is_same_v<T, int> || std::is_same_v<T, unsigned> || std::is_same_v<T, float> ||
    std::is_same_v<T, half>;

/// Three coordinates, of which those beyond `Dimensions` are zero.
template <int Dimensions, typename CoordT> auto position_of(const CoordT &coordinates) {
  if constexpr (std::is_arithmetic_v<CoordT>) {
    static_assert(Dimensions == 1, "the coordinates of a 2D or 3D image are a vec");
    return std::array<std::conditional_t<std::is_integral_v<CoordT>, int, float>, 3>{
        static_cast<std::conditional_t<std::is_integral_v<CoordT>, int, float>>(coordinates)};
  } else {
    static_assert(CoordT::size() >= Dimensions, "the image has more dimensions than this vec");
    const auto along = [&](int axis) { return position_of<1>(coordinates[axis])[0]; };
    return std::array{along(0), Dimensions > 1 ? along(1) : 0, Dimensions > 2 ? along(2) : 0};
  }
}

class SCYTHE_API ImageAccess {
public:
  /// Without `commands` it waits for the texels to reach the host. The last dimension of an
  /// accessor with `target::image_array` is the layer.
  ImageAccess(const ImageHandle &image, handler *commands, access_mode mode, target where,
              const property_list &properties);
  /// Over memory that the device can address already, and that no image owns.
  ImageAccess(void *texels, const ImageRequest &request, target where);

  std::size_t size() const noexcept { return layout_.size(); }

  SCYTHE_PROPERTY_INTERFACE(handle_.properties())

  friend bool operator==(const ImageAccess &lhs, const ImageAccess &rhs) noexcept {
    return lhs.identity() == rhs.identity();
  }
  friend bool operator!=(const ImageAccess &lhs, const ImageAccess &rhs) noexcept {
    return !(lhs == rhs);
  }

  struct Hash {
    std::size_t operator()(const ImageAccess &subject) const noexcept {
      return std::hash<const void *>()(subject.identity());
    }
  };

protected:
  using Index = std::array<int, 3>;
  using Point = std::array<float, 3>;

  const ImageLayout &layout() const noexcept { return layout_; }
  static const scythe::abi::Sampler &description_of(const sampler &how) { return how.description_; }

  template <typename Colour> Colour fetch(const Index &at) const noexcept {
    scythe::abi::Texel texel;
    scythe::abi::read_texel<4>(layout_.view, at[0], at[1], at[2], texel);
    const auto [width, height, depth] = sides();
    const bool is_inside = static_cast<unsigned>(at[0]) < width &&
                           static_cast<unsigned>(at[1]) < height &&
                           static_cast<unsigned>(at[2]) < depth;
    return colour_of<Colour>(texel, is_inside);
  }

  template <typename Colour> void store(const Index &at, const Colour &colour) const noexcept {
    scythe::abi::Texel components;
    for (int i = 0; i < 4; ++i)
      components.words[i] = bit_cast<std::uint32_t>(static_cast<Word<Colour>>(colour[i]));
    scythe::abi::Texel texel;
    for (int i = 0; i < 4; ++i)
      texel.words[i] = pick(components, layout_.channels.component_of_channel[i], 0);
    scythe::abi::write_texel<4>(layout_.view, at[0], at[1], at[2], texel);
  }

  /// Whole coordinates name a texel, so only the addressing mode matters.
  template <typename Colour, int Dimensions>
  Colour sample(const scythe::abi::Sampler &how, Index at, std::uint32_t layer) const noexcept {
    const auto limits = sides();
    if (how.addressing[0] != scythe::abi::Addressing::border)
      for (int d = 0; d < Dimensions; ++d)
        at[d] = at[d] < 0 ? 0 : last_if_beyond(at[d], limits[d]);
    if constexpr (Dimensions < 3)
      at[2] = last_if_beyond(layer, limits[2]);
    return fetch<Colour>(at);
  }

  template <typename Colour, int Dimensions>
  Colour sample(const scythe::abi::Sampler &how, const Point &at,
                std::uint32_t layer) const noexcept {
    scythe::abi::Texel texel;
    scythe::abi::sample_view<Dimensions, 4>(layout_.view, how, at[0], at[1], at[2], layer, texel);
    float coverage = 1;
    if (layout_.channels.channel_of_component[3] == ChannelMap::coverage &&
        how.addressing[0] == scythe::abi::Addressing::border)
      for (int d = 0; d < Dimensions; ++d)
        coverage *= share_inside(how, at[d], static_cast<float>(sides()[d]));
    return colour_of<Colour>(texel, coverage);
  }

private:
  friend class sycl::interop_handle;

  /// The type whose bits are a word of a `Texel`.
  template <typename Colour, typename T = typename Colour::element_type>
  using Word = std::conditional_t<std::is_integral_v<T>, T, float>;

  const void *identity() const noexcept {
    return handle_.identity() != nullptr ? handle_.identity() : layout_.view.texels;
  }

  std::array<std::uint32_t, 3> sides() const noexcept {
    return {layout_.view.width, layout_.view.height, layout_.view.depth};
  }

  static int last_if_beyond(std::uint32_t index, std::uint32_t count) noexcept {
    return static_cast<int>(index < count ? index : count - 1);
  }

  /// How much of a sample's weight along one axis falls inside the image.
  static float share_inside(const scythe::abi::Sampler &how, float x, float side) noexcept {
    const float at = how.is_normalised ? x * side : x;
    if (!how.blends_texels)
      return at < 0 || at >= side ? 0 : 1;
    const float share = (at < side - at ? at : side - at) + 0.5F;
    return share < 0 ? 0 : share < 1 ? share : 1;
  }

  /// Indexing would keep the words out of registers.
  static std::uint32_t pick(const scythe::abi::Texel &texel, unsigned index,
                            std::uint32_t otherwise) noexcept {
    for (unsigned i = 0; i < 4; ++i)
      otherwise = index == i ? texel.words[i] : otherwise;
    return otherwise;
  }

  template <typename Colour>
  Colour colour_of(const scythe::abi::Texel &texel, float coverage) const noexcept {
    Colour colour;
    for (int i = 0; i < 4; ++i) {
      const unsigned channel = layout_.channels.channel_of_component[i];
      const auto absent = static_cast<Word<Colour>>(
          channel == ChannelMap::coverage ? coverage : channel == ChannelMap::one);
      colour[i] = bit_cast<Word<Colour>>(pick(texel, channel, bit_cast<std::uint32_t>(absent)));
    }
    return colour;
  }

  AccessorHandle handle_;
  ImageLayout layout_;
};

/// Adds what depends on the type of the colours, the number of coordinates and the mode.
template <typename DataT, int Dimensions, access_mode Mode>
class TypedImageAccess : public ImageAccess {
  static_assert(is_colour_v<DataT>, "an image is accessed as int4, uint4, float4 or half4");
  static_assert(Dimensions >= 1 && Dimensions <= 3, "an image has 1, 2 or 3 dimensions");
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read,
                "an accessor of const texels must have access_mode::read");

public:
  using value_type = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;
  using reference = value_type &;
  using const_reference = const DataT &;

  using ImageAccess::ImageAccess;

protected:
  using Colour = std::remove_const_t<DataT>;
  static constexpr bool can_read = Mode != access_mode::write && Mode != access_mode::discard_write;

  TypedImageAccess(Wrap, const ImageAccess &same) : ImageAccess(same) {}

  template <typename CoordT> Colour read_at(const CoordT &coordinates, int layer = 0) const {
    static_assert(can_read, "this accessor can only write");
    return fetch<Colour>(index_of(coordinates, layer));
  }

  template <typename CoordT>
  Colour sample_at(const CoordT &coordinates, const scythe::abi::Sampler &how,
                   std::uint32_t layer = 0) const {
    static_assert(can_read, "this accessor can only write");
    return sample<Colour, Dimensions>(how, position_of<Dimensions>(coordinates), layer);
  }

  template <typename CoordT>
  void write_at(const CoordT &coordinates, const Colour &colour, int layer = 0) const {
    static_assert(Mode != access_mode::read, "this accessor can only read");
    store(index_of(coordinates, layer), colour);
  }

private:
  template <typename CoordT> static Index index_of(const CoordT &coordinates, int layer) {
    auto index = position_of<Dimensions>(coordinates);
    static_assert(std::is_same_v<decltype(index), Index>,
                  "without a sampler, coordinates are ints");
    index[2] += layer;
    return index;
  }
};

} // namespace detail
SCYTHE_END_SYCL
