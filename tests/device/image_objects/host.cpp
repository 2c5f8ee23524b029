// The formats, lifetimes and errors of SYCL 2020's images and SYCL 1.2.1's.
#include "runtime/checks.hpp"
#include "support.hpp"

namespace {

using sycl::access_mode;
using sycl::image_format;
using Order = sycl::image_channel_order;
using Type = sycl::image_channel_type;
using Floats = std::vector<float>;

constexpr auto in_texels = sycl::coordinate_normalization_mode::unnormalized;

Floats components(const sycl::float4 &colour) { return {&colour[0], &colour[0] + 4}; }

auto on_host(sycl::image<1> &image) {
  return image.get_access<sycl::float4, access_mode::read_write>();
}

TEST(ImageFormats, ChannelOrdersAreOpenCls) {
  const struct {
    Order order;
    Floats stored, read;
    float border_alpha;
  } cases[] = {
      {Order::a, {4}, {0, 0, 0, 4}, 0},
      {Order::r, {1}, {1, 0, 0, 1}, 1},
      {Order::rx, {1}, {1, 0, 0, 1}, 0},
      {Order::rg, {1, 2}, {1, 2, 0, 1}, 1},
      {Order::rgx, {1, 2}, {1, 2, 0, 1}, 0},
      {Order::ra, {1, 4}, {1, 0, 0, 4}, 0},
      {Order::rgb, {1, 2, 3}, {1, 2, 3, 1}, 1},
      {Order::rgbx, {1, 2, 3, 0}, {1, 2, 3, 1}, 0},
      {Order::rgba, {1, 2, 3, 4}, {1, 2, 3, 4}, 0},
      {Order::argb, {4, 1, 2, 3}, {1, 2, 3, 4}, 0},
      {Order::bgra, {3, 2, 1, 4}, {1, 2, 3, 4}, 0},
      {Order::abgr, {4, 3, 2, 1}, {1, 2, 3, 4}, 0},
      {Order::intensity, {1}, {1, 1, 1, 1}, 0},
      {Order::luminance, {1}, {1, 1, 1, 1}, 1},
  };
  const sycl::sampler bordered(in_texels, sycl::addressing_mode::clamp,
                               sycl::filtering_mode::linear);
  for (const auto &[order, stored, read, border_alpha] : cases) {
    SCOPED_TRACE(static_cast<int>(order));
    Floats memory(stored.size(), -1);
    {
      sycl::image<1> image(memory.data(), order, Type::fp32, 1);
      EXPECT_EQ(image.byte_size(), stored.size() * sizeof(float));
      const auto texels = on_host(image);
      texels.write(0, {1, 2, 3, 4});
      EXPECT_EQ(components(texels.read(0)), read);
      EXPECT_EQ(components(texels.read(-1, bordered)), Floats({0, 0, 0, border_alpha}));
      EXPECT_EQ(texels.read(0.0F, bordered).a(), (read[3] + border_alpha) / 2);
    }
    EXPECT_EQ(memory, stored);
  }
}

TEST(ImageFormats, NarrowTypesRoundAndSaturate) {
  const auto stored = [](Order order, Type type) {
    std::uint32_t bits = 0;
    sycl::image<1> image(&bits, order, type, 1);
    on_host(image).write(0, {2, 0.5F, -1, 1});
    image = sycl::image<1>(order, type, 1);
    return bits;
  };
  EXPECT_EQ(stored(Order::rgba, Type::unorm_int8), 0xff0080ffU);
  EXPECT_EQ(stored(Order::rgba, Type::snorm_int8), 0x7f81407fU);
  EXPECT_EQ(stored(Order::ext_oneapi_srgba, Type::unorm_int8), 0xff00bcffU);
  EXPECT_EQ(stored(Order::rgb, Type::unorm_short_565), 31U << 11 | 32U << 5);
  EXPECT_EQ(stored(Order::rgbx, Type::unorm_short_555), 31U << 10 | 16U << 5);
  EXPECT_EQ(stored(Order::rgb, Type::unorm_int_101010), 1023U << 20 | 512U << 10);
}

TEST(ImageObjects, SendTheirTexelsWhereTheyAreTold) {
  std::vector<int> source{1, 2, 3, 4};
  const auto change = [&](const auto &redirect) {
    sycl::unsampled_image<1> image(source.data(), image_format::r32b32g32a32_sint, 1);
    redirect(image);
    image.get_host_access<sycl::int4>().write(0, {5, 6, 7, 8});
  };
  std::vector<int> appended;
  const auto shared = std::make_shared<sycl::int4>();
  change([&](auto &image) { image.set_final_data(std::back_inserter(appended)); });
  change([&](auto &image) { image.set_final_data(std::weak_ptr<void>(shared)); });
  change([](auto &image) { image.set_write_back(false); });
  EXPECT_THAT(appended, testing::ElementsAre(5, 6, 7, 8));
  EXPECT_EQ(shared->w(), 8);
  EXPECT_THAT(source, testing::ElementsAre(1, 2, 3, 4));
}

template <typename T> struct Counting {
  using value_type = T;
  T *allocate(std::size_t count) {
    ++*live;
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T *memory, std::size_t count) {
    --*live;
    std::allocator<T>().deallocate(memory, count);
  }
  int *live;
};

TEST(ImageObjects, KeepTheirPitchAllocatorAndProperties) {
  int live = 0;
  std::mutex mutex;
  {
    sycl::unsampled_image<3, Counting<std::byte>> image(image_format::r8g8b8a8_unorm, {2, 3, 4},
                                                        {16, 64}, Counting<std::byte>{&live},
                                                        sycl::property::image::use_mutex(mutex));
    EXPECT_EQ(image.get_pitch(), sycl::range<2>(16, 64));
    EXPECT_EQ(image.size(), 24U);
    EXPECT_EQ(image.byte_size(), 256U);
    EXPECT_EQ(image.get_property<sycl::property::image::use_mutex>().get_mutex_ptr(), &mutex);
    EXPECT_EQ(image.get_host_access<sycl::float4>().size(), 24U);
    EXPECT_EQ(live, 1);
  }
  EXPECT_EQ(live, 0);
}

TEST(ImageObjects, RefuseWhatContradictsItself) {
  constexpr auto format = image_format::r8g8b8a8_unorm;
  using Plane = sycl::unsampled_image<2>;
  EXPECT_SYCL_ERROR(invalid, "4x0 texels", Plane(format, {4, 0}));
  EXPECT_SYCL_ERROR(invalid, "each side must be", Plane(format, {SIZE_MAX, 1}));
  EXPECT_SYCL_ERROR(invalid, "below the 16 of one row", Plane(format, {4, 4}, sycl::range<1>(12)));
  EXPECT_SYCL_ERROR(invalid, "not a multiple of 4", Plane(format, {4, 4}, sycl::range<1>(18)));
  EXPECT_SYCL_ERROR(invalid, "slice pitch", sycl::unsampled_image<3>(format, {4, 4, 4}, {16, 48}));
  EXPECT_SYCL_ERROR(memory_allocation, "larger than any memory",
                    sycl::unsampled_image<3>(format, {1 << 30, 1 << 30, 1 << 30}));
  EXPECT_SYCL_ERROR(invalid, "99 is no image_format", Plane(image_format{99}, {4, 4}));
  EXPECT_SYCL_ERROR(invalid, "rgb or rgbx", sycl::image<1>(Order::rgba, Type::unorm_short_565, 4));
  EXPECT_SYCL_ERROR(invalid, "unorm_int8", sycl::image<1>(Order::ext_oneapi_srgba, Type::fp32, 4));
}

DEVICE_TEST(ImageObjects, MustFitTheDevice) {
  EXPECT_TRUE(device.has(sycl::aspect::image) && device.has(sycl::aspect::ext_intel_legacy_image));
  const std::size_t depth = device.get_info<sycl::info::device::image3d_max_depth>() + 1;
  sycl::unsampled_image<3> image(image_format::r8g8b8a8_unorm, {1, 1, depth});
  EXPECT_SYCL_ERROR(invalid, "the device's limit of", queue.submit([&](sycl::handler &commands) {
    image.get_access<const sycl::float4>(commands);
  }));
}

} // namespace
