// Images with contents, for tests of what kernels read.
#pragma once

#include "support.hpp"

#include <algorithm>
#include <cstring>

namespace scythe::test {

namespace syclexp = sycl::ext::oneapi::experimental;

inline syclexp::bindless_image_sampler smooth() {
  return {sycl::addressing_mode::clamp_to_edge, sycl::coordinate_normalization_mode::normalized,
          sycl::filtering_mode::linear};
}

class TestImage {
public:
  /// `texels` holds one level after another.
  TestImage(sycl::queue &queue, const syclexp::image_descriptor &shape, const void *texels,
            std::size_t texel_bytes, bool is_pitched = false)
      : queue_(queue), shape_(shape) {
    if (is_pitched) {
      pitched_ = syclexp::pitched_alloc_device(&pitch_, shape, queue);
      queue.ext_oneapi_copy(texels, pitched_, shape, pitch_).wait();
      return;
    }
    memory_ = syclexp::alloc_image_mem(shape, queue);
    if (shape.type != syclexp::image_type::mipmap) {
      queue.ext_oneapi_copy(texels, memory_, shape).wait();
      return;
    }
    const auto *next = static_cast<const char *>(texels);
    for (unsigned level = 0; level < shape.num_levels; ++level) {
      const auto part = syclexp::get_mip_level_mem_handle(memory_, level, queue);
      queue.ext_oneapi_copy(next, part, shape.get_mip_level_desc(level)).wait();
      next += texel_count(shape, level) * texel_bytes;
    }
  }

  template <typename T>
  TestImage(sycl::queue &queue, const syclexp::image_descriptor &shape,
            const std::vector<T> &texels, bool is_pitched = false)
      : TestImage(queue, shape, texels.data(), sizeof(T), is_pitched) {}

  TestImage(const TestImage &) = delete;
  TestImage &operator=(const TestImage &) = delete;

  ~TestImage() {
    queue_.wait();
    for (syclexp::sampled_image_handle handle : sampled_)
      syclexp::destroy_image_handle(handle, queue_);
    for (syclexp::unsampled_image_handle handle : unsampled_)
      syclexp::destroy_image_handle(handle, queue_);
    if (pitched_ != nullptr)
      sycl::free(pitched_, queue_);
    else
      syclexp::free_image_mem(memory_, shape_.type, queue_);
  }

  syclexp::sampled_image_handle sampled(const syclexp::bindless_image_sampler &sampler) {
    return sampled_.emplace_back(
        pitched_ != nullptr ? syclexp::create_image(pitched_, pitch_, sampler, shape_, queue_)
                            : syclexp::create_image(memory_, sampler, shape_, queue_));
  }

  syclexp::unsampled_image_handle unsampled() {
    return unsampled_.emplace_back(pitched_ != nullptr
                                       ? syclexp::create_image(pitched_, pitch_, shape_, queue_)
                                       : syclexp::create_image(memory_, shape_, queue_));
  }

  static std::size_t texel_count(const syclexp::image_descriptor &shape, unsigned level = 0) {
    const auto side = [=](std::size_t size) { return std::max<std::size_t>(size >> level, 1); };
    return side(shape.width) * side(shape.height) * side(shape.depth) * shape.array_size;
  }

private:
  sycl::queue &queue_;
  syclexp::image_descriptor shape_;
  syclexp::image_mem_handle memory_{};
  void *pitched_ = nullptr;
  std::size_t pitch_ = 0;
  std::vector<syclexp::sampled_image_handle> sampled_;
  std::vector<syclexp::unsampled_image_handle> unsampled_;
};

} // namespace scythe::test

/// A DEVICE_TEST on the devices that have bindless images.
#define IMAGE_TEST(Suite, Name)                                                                    \
  struct Suite##_##Name : ::scythe::test::DeviceTest {                                             \
    using DeviceTest::DeviceTest;                                                                  \
    void run();                                                                                    \
  };                                                                                               \
  TEST(Suite, Name) {                                                                              \
    ::scythe::test::for_every_device([](const sycl::device &device) {                              \
      if (device.has(sycl::aspect::ext_oneapi_bindless_images))                                    \
        Suite##_##Name(device).run();                                                              \
    });                                                                                            \
  }                                                                                                \
  void Suite##_##Name::run()
