// What the tests of bindless images share.
#pragma once

#include "support.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace scythe::test::bindless {

using namespace sycl::ext::oneapi::experimental;
using Channel = sycl::image_channel_type;

/// It may be one that the constructors refuse. Its texels are single `float`s.
inline image_descriptor floats(sycl::range<3> size, image_type type = image_type::standard,
                               unsigned levels = 1, unsigned layers = 1) {
  image_descriptor image(size, 1, Channel::fp32);
  image.type = type;
  image.num_levels = levels;
  image.array_size = layers;
  return image;
}

inline sycl::range<3> extent_of(const image_descriptor &image) {
  return {image.width, std::max<std::size_t>(image.height, 1),
          std::max<std::size_t>(image.depth, image.array_size)};
}

inline std::vector<float> counting(std::size_t count, float first = 1) {
  std::vector<float> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// Fills one level with the numbers from `first` on.
inline void count_into(sycl::queue &queue, image_mem_handle memory, float first = 1) {
  const image_descriptor image = get_image_descriptor(memory, queue);
  queue.ext_oneapi_copy(counting(extent_of(image).size(), first).data(), memory, image).wait();
}

inline std::vector<float> contents(sycl::queue &queue, image_mem_handle memory) {
  const image_descriptor image = get_image_descriptor(memory, queue);
  std::vector<float> texels(extent_of(image).size());
  queue.ext_oneapi_copy(memory, texels.data(), image).wait();
  return texels;
}

inline bindless_image_sampler nearest() {
  return {sycl::addressing_mode::clamp_to_edge, sycl::coordinate_normalization_mode::unnormalized,
          sycl::filtering_mode::nearest};
}

} // namespace scythe::test::bindless
