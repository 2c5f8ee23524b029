// DPC++ has no bindless images on the CPU, so there the kernels filter by hand.

#include "sycl.hpp"
#include "textures.hpp"

#include <memory>

namespace bench {
namespace {

#ifdef __INTEL_LLVM_COMPILER

template <typename Stored, int Dimensions> class Texture {
public:
  Texture(const Stored *texels, int side) : texels_(texels), side_(side) {}

  auto filter() const {
    return [texels = texels_, side = side_](auto... at) {
      return filter_by_hand(texels, side, at...);
    };
  }

private:
  const Stored *texels_;
  int side_;
};

#else

namespace syclexp = sycl::ext::oneapi::experimental;

template <typename Stored, int Dimensions> class Texture {
  static constexpr bool is_colour = std::is_same_v<Stored, Pixel>;

public:
  Texture(const Stored *texels, int side)
      : memory_(shape(side), queue()),
        handle_(syclexp::create_image(memory_,
                                      {sycl::addressing_mode::clamp_to_edge,
                                       sycl::coordinate_normalization_mode::unnormalized,
                                       sycl::filtering_mode::linear},
                                      shape(side), queue())) {
    queue().ext_oneapi_copy(texels, memory_.get_handle(), shape(side)).wait();
  }

  ~Texture() { syclexp::destroy_image_handle(handle_, queue()); }

  auto filter() const {
    return [handle = handle_](auto... at) {
      const sycl::vec<float, Dimensions> point(at...);
      if constexpr (is_colour)
        return syclexp::sample_image<Colour, sycl::float4>(handle, point);
      else
        return syclexp::sample_image<float>(handle, point);
    };
  }

private:
  static syclexp::image_descriptor shape(std::size_t side) {
    return {sycl::range<3>(side, side, Dimensions == 3 ? side : 0), is_colour ? 4U : 1U,
            is_colour ? sycl::image_channel_type::unorm_int8 : sycl::image_channel_type::fp32};
  }

  syclexp::image_mem memory_;
  syclexp::sampled_image_handle handle_;
};

#endif

/// `shade` takes a pixel's x and y, and the texture's filter.
template <int Dimensions, typename Out, typename Stored, typename Shade>
std::function<void()> draw(Out *out, int side, const Stored *texels, int texture_side,
                           Shade shade) {
  const auto texture = std::make_shared<Texture<Stored, Dimensions>>(texels, texture_side);
  return [=] {
    const auto filter = texture->filter();
    queue().parallel_for(square(side), [=](sycl::nd_item<2> item) {
      const int x = item.get_global_id(1);
      const int y = item.get_global_id(0);
      out[y * side + x] = shade(x, y, filter);
    });
  };
}

template <typename Out, typename Stored>
std::function<void()> warp(Out *out, const Stored *texels, int side) {
  return draw<2>(out, side, texels, side,
                 [=](int x, int y, auto filter) { return warped(x, y, side, filter); });
}

} // namespace

std::function<void()> image_warp(float *out, const float *texels, int side) {
  return warp(out, texels, side);
}

std::function<void()> colour_warp(Colour *out, const Pixel *texels, int side) {
  return warp(out, texels, side);
}

std::function<void()> volume_march(float *out, int side, const float *texels, int volume_side) {
  return draw<3>(out, side, texels, volume_side, [=](int x, int y, auto filter) {
    return marched(x, y, side, volume_side, filter);
  });
}

} // namespace bench
