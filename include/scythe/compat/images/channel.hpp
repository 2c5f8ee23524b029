// The format of a texel.
#pragma once

#include <scythe/compat/error.hpp>
#include <sycl/image_enums.hpp>
#include <sycl/vec.hpp>

#include <array>

namespace scythe::compat {

enum class image_channel_data_type { signed_int, unsigned_int, fp };

/// What a texture of `T`, a number or a `vec`, is made of.
template <typename T> struct TexelTraits {
  using Element = T;
  static constexpr int channels = 1;
};
template <typename T, int N> struct TexelTraits<sycl::vec<T, N>> {
  using Element = T;
  static constexpr int channels = N;
};

/// `cudaChannelFormatDesc`. Sizes of channels are in bits, and all zeros mean no channel.
class SCYTHE_API image_channel {
public:
  image_channel() = default;
  /// Throws unless the channels that exist come first, and have one size.
  image_channel(int r, int g, int b, int a, image_channel_data_type kind);

  template <typename T> static image_channel create() {
    using Element = typename TexelTraits<T>::Element;
    image_channel channel;
    channel.set_channel_size(TexelTraits<T>::channels, 8 * sizeof(Element));
    channel.kind_ = !std::is_integral_v<Element> ? image_channel_data_type::fp
                    : std::is_signed_v<Element>  ? image_channel_data_type::signed_int
                                                 : image_channel_data_type::unsigned_int;
    return channel;
  }

  image_channel_data_type get_channel_data_type() const { return kind_; }
  void set_channel_data_type(image_channel_data_type kind) {
    kind_ = kind;
    is_normalised_ = false;
  }

  unsigned get_channel_num() const { return count_; }
  void set_channel_num(unsigned count);

  unsigned get_channel_size() const { return bits_[count_ == 0 ? 0 : count_ - 1]; }
  /// Assigns to `x`, `y`, `z` or `w`, numbered from 1. The last channel gives the size of all.
  void set_channel_size(unsigned number, unsigned bits);
  /// Of a texel, in bytes.
  unsigned get_total_size() const { return count_ * (get_channel_size() / 8); }

  /// Throws if SYCL has no type of this kind and size.
  sycl::image_channel_type get_channel_type() const;
  /// Normalised types read as floats, as with `cudaReadModeNormalizedFloat`.
  void set_channel_type(sycl::image_channel_type type);
  sycl::image_channel_order get_channel_order() const;

private:
  image_channel_data_type kind_ = image_channel_data_type::signed_int;
  unsigned count_ = 0;
  std::array<unsigned, 4> bits_{};
  bool is_normalised_ = false;
};

SCYTHE_API image_channel make_channel(sycl::image_channel_type type, unsigned count);

/// The accessors of whatever has a channel.
class HasChannel {
public:
  image_channel get_channel() const { return channel_; }
  void set_channel(const image_channel &channel) { channel_ = channel; }

  image_channel_data_type get_channel_data_type() const { return channel_.get_channel_data_type(); }
  void set_channel_data_type(image_channel_data_type kind) { channel_.set_channel_data_type(kind); }
  unsigned get_channel_num() const { return channel_.get_channel_num(); }
  void set_channel_num(unsigned count) { channel_.set_channel_num(count); }
  unsigned get_channel_size() const { return channel_.get_channel_size(); }
  void set_channel_size(unsigned number, unsigned bits) { channel_.set_channel_size(number, bits); }
  sycl::image_channel_type get_channel_type() const { return channel_.get_channel_type(); }
  void set_channel_type(sycl::image_channel_type type) { channel_.set_channel_type(type); }

private:
  image_channel channel_;
};

} // namespace scythe::compat
