// One texel of an unsampled bindless image. A value of the texel's own size moves as it is, and any
// other is converted channel by channel.
#pragma once

#include <sycl/detail/image_access.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::bindless {

/// A texel as it is stored, in the units that an image's alignment allows.
template <std::size_t Bytes> struct __attribute__((__aligned__(Bytes), __may_alias__)) Stored {
  std::conditional_t<Bytes == 1, std::uint8_t,
                     std::conditional_t<Bytes == 2, std::uint16_t, std::uint32_t>>
      units[(Bytes + 3) / 4];
};

template <ImageShape Shape> class Surface {
public:
  Surface(std::uint64_t handle, const int (&along)[3], std::uint32_t layer)
      : handle_(handle), along_{along[0], along[1],
                                Shape == ImageShape::volume ? along[2] : static_cast<int>(layer)} {}

  template <typename T> T read() const {
    static_assert(has_texel_size<T>, "a texel has 1, 2, 4, 8 or 16 bytes");
    if (fits<T>())
      return sycl::bit_cast<T>(load<sizeof(T)>());
    Texel texel{};
    if (is_array()) {
      Stored<16> stored{};
      by_size([&](auto part) {
        part = load<sizeof part>();
        __builtin_memcpy(&stored, &part, sizeof part);
      });
      scythe::abi::read_rare_texel(view_of(stored), 0, 0, 0, texel);
    } else {
      scythe::abi::read_rare_texel(view(), along_[0], along_[1], along_[2], texel);
    }
    if constexpr (is_colour<T>)
      return colour_of<T>(texel);
    else
      return sycl::bit_cast<T>(Stored<sizeof(T)>{});
  }

  template <typename T> void write(const T &value) const {
    static_assert(has_texel_size<T>, "a texel has 1, 2, 4, 8 or 16 bytes");
    if (fits<T>()) {
      store(sycl::bit_cast<Stored<sizeof(T)>>(value));
    } else if constexpr (is_colour<T>) {
      if (is_array()) {
        Stored<16> stored{};
        scythe::abi::write_rare_texel(view_of(stored), 0, 0, 0, texel_of(value));
        by_size([&](auto part) {
          __builtin_memcpy(&part, &stored, sizeof part);
          store(part);
        });
      } else {
        scythe::abi::write_rare_texel(view(), along_[0], along_[1], along_[2], texel_of(value));
      }
    }
  }

private:
  bool is_array() const { return has_units() && scythe::abi::is_surface(handle_); }
  const ImageView &view() const { return description_of(handle_).levels[0]; }

  TexelFormat format() const {
    return is_array() ? scythe::abi::surface_format(handle_) : view().format;
  }

  ImageView view_of(Stored<16> &stored) const { return {&stored, 0, 0, 1, 1, 1, format()}; }

  /// Halves are as large as 16-bit normalised channels, but stand for their values.
  template <typename T> bool fits() const {
    using scythe::abi::ChannelType;
    const TexelFormat stored = format();
    const bool is_value =
        std::is_same_v<ElementOf<T>, half> &&
        (stored.type == ChannelType::unorm16 || stored.type == ChannelType::snorm16);
    return __builtin_expect(stored.bytes() == sizeof(T) && !is_value, 1) != 0;
  }

  template <typename Function> void by_size(Function function) const {
    const std::uint32_t bytes = format().bytes();
    bytes == 1   ? function(Stored<1>{})
    : bytes == 2 ? function(Stored<2>{})
    : bytes == 4 ? function(Stored<4>{})
    : bytes == 8 ? function(Stored<8>{})
                 : function(Stored<16>{});
  }

  template <std::size_t Bytes> Stored<Bytes> load() const {
    Stored<Bytes> texel{};
    if (is_array())
      on_array([&](auto shape, const std::uint32_t *operands) {
        constexpr ImageShape constant = decltype(shape)::value;
        __scythe_load_surface(static_cast<std::uint32_t>(handle_), constant, Bytes, operands,
                              &texel);
      });
    else if (is_inside())
      texel = *address<Bytes>();
    return texel;
  }

  template <std::size_t Bytes> void store(Stored<Bytes> texel) const {
    if (is_array())
      on_array([&](auto shape, const std::uint32_t *operands) {
        constexpr ImageShape constant = decltype(shape)::value;
        __scythe_store_surface(static_cast<std::uint32_t>(handle_), constant, Bytes, operands,
                               &texel);
      });
    else if (is_inside())
      *address<Bytes>() = texel;
  }

  /// A view of one layer is the whole array's surface, and the layer's number.
  template <typename Function> void on_array(Function function) const {
    constexpr ImageShape layered = Shape == ImageShape::line    ? ImageShape::lines
                                   : Shape == ImageShape::plane ? ImageShape::planes
                                                                : Shape;
    const int layer = scythe::abi::surface_layer(handle_);
    if (layered != Shape && layer >= 0)
      function(std::integral_constant<ImageShape, layered>{},
               Operands<layered>(along_, layer).words);
    else
      function(std::integral_constant<ImageShape, Shape>{},
               Operands<Shape>(along_, along_[2]).words);
  }

  bool is_inside() const {
    const auto below = [](int index, std::uint32_t size) {
      return static_cast<unsigned>(static_cast<std::uint32_t>(index) < size);
    };
    return (below(along_[0], view().width) & below(along_[1], view().height) &
            below(along_[2], view().depth)) != 0;
  }

  template <std::size_t Bytes> Stored<Bytes> *address() const {
    const ImageView &image = view();
    void *row = static_cast<char *>(image.texels) +
                (along_[1] * image.row_pitch + along_[2] * image.slice_pitch);
    return static_cast<Stored<Bytes> *>(row) + along_[0];
  }

  std::uint64_t handle_;
  int along_[3];
};

} // namespace detail::bindless
SCYTHE_END_SYCL
