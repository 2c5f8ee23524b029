// The CUDA arrays behind bindless images, and copies to and from them.
#pragma once

#include <scythe/compat/copies.hpp>
#include <scythe/compat/images/channel.hpp>
#include <sycl/ext/oneapi/bindless_images.hpp>

#include <memory>
#include <vector>

namespace scythe::compat::experimental {

namespace bindless = ::sycl::ext::oneapi::experimental;

class external_mem_img_desc;

/// As CUDA describes an array: the depth of a layered one or a cube map is its number of layers.
SCYTHE_API bindless::image_descriptor describe_array(const image_channel &channel,
                                                     const sycl::range<3> &size,
                                                     bindless::image_type type, unsigned levels);

/// `cudaArray` and `cudaMipmappedArray`. It belongs to the device that was current when it was
/// made.
class SCYTHE_API image_mem_wrapper {
public:
  /// A dimension that the array lacks is 0.
  template <int Dimensions = 3>
  image_mem_wrapper(const image_channel &channel, const sycl::range<Dimensions> &size,
                    bindless::image_type type = bindless::image_type::standard, unsigned levels = 1)
      : image_mem_wrapper(describe_array(channel, widen(size), type, levels), current_queue()) {}
  image_mem_wrapper(const image_channel &channel, std::size_t width, std::size_t height = 0,
                    std::size_t depth = 0)
      : image_mem_wrapper(channel, sycl::range<3>(width, height, depth)) {}
  image_mem_wrapper(const bindless::image_descriptor *image)
      : image_mem_wrapper(*image, current_queue()) {}
  /// A mipmap.
  image_mem_wrapper(const bindless::image_descriptor &image, unsigned levels);
  image_mem_wrapper(const bindless::image_descriptor &image, const sycl::queue &home);
  /// Takes over the memory.
  image_mem_wrapper(const bindless::image_descriptor &image, bindless::image_mem_handle memory,
                    const sycl::queue &home = current_queue());
  image_mem_wrapper(bindless::external_mem memory, const external_mem_img_desc *image,
                    const sycl::queue &home = current_queue());

  image_mem_wrapper(const image_mem_wrapper &) = delete;
  image_mem_wrapper &operator=(const image_mem_wrapper &) = delete;
  /// Waits for issued work, as `cudaFreeArray` does.
  ~image_mem_wrapper();

  image_channel get_channel() const {
    return make_channel(image_.channel_type, image_.num_channels);
  }
  /// Layers count as depth.
  sycl::range<3> get_range() const;
  const bindless::image_descriptor &get_desc() const noexcept { return image_; }
  bindless::image_mem_handle get_handle() const noexcept { return memory_; }
  bindless::image_type get_image_type() const { return image_.type; }

  // Views, which this array owns. An array is its own only level, or layer, if it has none.

  image_mem_wrapper *get_mip_level(unsigned level);
  image_mem_wrapper *get_layer(unsigned layer, unsigned level = 0);

private:
  using Views = std::vector<std::unique_ptr<image_mem_wrapper>>;

  image_mem_wrapper(const image_mem_wrapper &whole, bindless::image_mem_handle view);
  template <typename Find> image_mem_wrapper *view_in(Views &views, unsigned index, Find find);

  template <int Dimensions> static sycl::range<3> widen(const sycl::range<Dimensions> &size) {
    sycl::range<3> wide(0, 0, 0);
    for (int d = 0; d < Dimensions; ++d)
      wide[d] = size[d];
    return wide;
  }

  sycl::device device_;
  sycl::context context_;
  bindless::image_descriptor image_;
  bindless::image_mem_handle memory_;
  bool is_view_ = false;
  Views levels_, layers_;
};

using image_mem_wrapper_ptr = image_mem_wrapper *;

/// One end of a copy: an array or, if that is null, memory of any kind.
struct CopyEnd {
  const image_mem_wrapper *array = nullptr;
  /// Bytes, rows and slices or layers.
  sycl::id<3> position{};
  pitched_data memory{};
};

// At least one end is an array. They check all before they copy anything, and keep the order of a
// CUDA stream even on a queue that is out of order.

/// `extent` is bytes, rows and slices. An array that has no rows or no slices takes 0 for 1.
SCYTHE_API sycl::event copy_region(sycl::queue queue, const CopyEnd &to, const CopyEnd &from,
                                   sycl::range<3> extent);
/// Goes on in the next row at the end of each.
SCYTHE_API sycl::event copy_run(sycl::queue queue, CopyEnd to, CopyEnd from, std::size_t bytes);

/// `surf1Dread` and its kin, whose x counts bytes.
template <typename DataT, typename HintT = DataT, typename CoordT>
DataT fetch_image_by_byte(const bindless::unsampled_image_handle &image, CoordT at) {
  // Rounding down keeps every byte before the image outside it.
  const auto texel_of = [](auto byte) {
    constexpr int size = sizeof(DataT);
    const int x = static_cast<int>(byte);
    return x / size - (x % size < 0);
  };
  if constexpr (std::is_arithmetic_v<CoordT>) {
    return bindless::fetch_image<DataT, HintT>(image, texel_of(at));
  } else {
    auto texel = at.template convert<int>();
    texel[0] = texel_of(texel[0]);
    return bindless::fetch_image<DataT, HintT>(image, texel);
  }
}

} // namespace scythe::compat::experimental
