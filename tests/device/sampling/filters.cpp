// Each setting of a sampler changes what it should, and no coordinate leads outside the image.

#include "textures.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <deque>

namespace scythe::test {
namespace {

using sycl::addressing_mode;
using sycl::filtering_mode;
using sycl::image_channel_type;
using syclexp::bindless_image_sampler;
using syclexp::image_descriptor;
using syclexp::image_type;
using syclexp::sampled_image_handle;
using testing::ElementsAre;

constexpr auto fp32 = image_channel_type::fp32;

/// Each call of this is one kernel, which serves any number of images.
template <typename Read> auto reader(DeviceTest &test, Read read) {
  return [&test, read](sampled_image_handle image, auto... arguments) {
    auto *result = test.shared<decltype(read(image, arguments...))>();
    test.queue.single_task([=] { *result = read(image, arguments...); });
    return test.read(result, 1)[0];
  };
}

IMAGE_TEST(Filters, EachAxisHasItsOwnAddressing) {
  TestImage image(queue, {sycl::range<2>(2, 2), 1, fp32}, std::vector<float>{1, 2, 4, 8});
  const auto at = reader(*this, [](sampled_image_handle handle, sycl::float2 point) {
    return syclexp::sample_image<float>(handle, point);
  });
  const auto beyond = [&](addressing_mode x, addressing_mode y) {
    bindless_image_sampler sampler = smooth();
    sampler.addressing[0] = x;
    sampler.addressing[1] = y;
    return at(image.sampled(sampler), sycl::float2(1.25F, 1.75F));
  };
  EXPECT_EQ(beyond(addressing_mode::clamp_to_edge, addressing_mode::clamp_to_edge), 8);
  EXPECT_EQ(beyond(addressing_mode::repeat, addressing_mode::clamp_to_edge), 4);
  EXPECT_EQ(beyond(addressing_mode::clamp_to_edge, addressing_mode::mirrored_repeat), 2);
  EXPECT_EQ(beyond(addressing_mode::repeat, addressing_mode::clamp), 0);
}

/// 16 x 16. Level 0 has a bright column, the eighth, and each later level is ten times its number.
std::vector<float> striped_levels() {
  std::vector<float> texels(256);
  for (int row = 0; row < 16; ++row)
    texels[row * 16 + 7] = 1;
  for (int level = 1; level < 4; ++level)
    texels.insert(texels.end(), 256 >> 2 * level, static_cast<float>(10 * level));
  return texels;
}

const image_descriptor mipmap(sycl::range<2>(16, 16), 1, fp32, image_type::mipmap, 4);

bindless_image_sampler by_levels(filtering_mode filter, float least, float most, float anisotropy) {
  return {addressing_mode::clamp_to_edge,
          sycl::coordinate_normalization_mode::normalized,
          filtering_mode::linear,
          filter,
          least,
          most,
          anisotropy};
}

IMAGE_TEST(Filters, LevelsAreBlendedAndClamped) {
  TestImage image(queue, mipmap, striped_levels());
  const auto at = reader(*this, [](sampled_image_handle handle, float level) {
    const sycl::float2 corner(0, 0);
    return level < 0 ? syclexp::sample_image<float>(handle, corner)
                     : syclexp::sample_mipmap<float>(handle, corner, level);
  });
  EXPECT_EQ(at(image.sampled(by_levels(filtering_mode::nearest, 0, 3, 1)), 1.25F), 10);
  EXPECT_EQ(at(image.sampled(by_levels(filtering_mode::linear, 0, 3, 1)), 1.25F), 12.5F);
  const sampled_image_handle clamped = image.sampled(by_levels(filtering_mode::linear, 1.5F, 2, 1));
  EXPECT_EQ(at(clamped, 1.25F), 15);
  EXPECT_EQ(at(clamped, 2.5F), 20);
  EXPECT_EQ(at(clamped, -1.0F), 15) << "sample_image obeys the clamps too";
}

IMAGE_TEST(Filters, GradientsChooseTheLevelAndAnisotropyKeepsDetail) {
  TestImage image(queue, mipmap, striped_levels());
  const auto at = reader(*this, [](sampled_image_handle handle, float across, float down) {
    return syclexp::sample_mipmap<float>(handle, sycl::float2(7.5F / 16, 0.5F),
                                         sycl::float2(across / 16, 0), sycl::float2(0, down / 16));
  });
  const auto round = image.sampled(by_levels(filtering_mode::linear, 0, 3, 1));
  EXPECT_EQ(at(round, 1.0F, 1.0F), 1);
  EXPECT_EQ(at(round, 2.0F, 1.0F), 10);
  EXPECT_EQ(at(round, 1.0F, 4.0F), 20);
  EXPECT_EQ(at(image.sampled(by_levels(filtering_mode::linear, 0, 3, 2)), 1.0F, 4.0F), 10);
  const auto narrow = image.sampled(by_levels(filtering_mode::linear, 0, 3, 8));
  EXPECT_EQ(at(narrow, 1.0F, 4.0F), 1) << "along the column";
  EXPECT_EQ(at(narrow, 4.0F, 1.0F), 0.25F) << "across it";
}

IMAGE_TEST(Filters, SeamlessCubesBlendNeighbouringFaces) {
  std::vector<float> texels;
  for (int face = 0; face < 6; ++face)
    texels.insert(texels.end(), 16, static_cast<float>(1 << face));
  TestImage image(queue, {sycl::range<2>(4, 4), 1, fp32, image_type::cubemap, 1, 6}, texels);
  const auto at = reader(*this, [](sampled_image_handle handle, sycl::float3 direction) {
    return syclexp::sample_cubemap<float>(handle, direction);
  });
  bindless_image_sampler sampler = smooth();
  const sampled_image_handle apart = image.sampled(sampler);
  for (int face = 0; face < 6; ++face) {
    sycl::float3 direction(0.1F);
    direction[face / 2] = face % 2 == 0 ? 3 : -3;
    EXPECT_EQ(at(apart, direction), 1 << face);
  }
  sampler.cubemap_filtering = syclexp::cubemap_filtering_mode::seamless;
  const sycl::float3 near_edge(1, 0, -0.875F);
  EXPECT_EQ(at(apart, near_edge), 1);
  EXPECT_EQ(at(image.sampled(sampler), near_edge), 0.75F * 1 + 0.25F * 32);
}

IMAGE_TEST(Filters, GatherTakesOneChannelOfFourTexels) {
  const auto at = reader(*this, [](sampled_image_handle handle, unsigned channel) {
    return syclexp::gather_image<sycl::int4>(handle, {1, 1}, channel);
  });
  const auto expect = [&](image_channel_type type, const auto &texels) {
    TestImage image(queue, {sycl::range<2>(2, 2), 2, type, image_type::gather}, texels);
    const auto gathered = [&](unsigned channel) {
      return sycl::bit_cast<std::array<int, 4>>(at(image.sampled({}), channel));
    };
    EXPECT_THAT(gathered(0), ElementsAre(3, 4, 2, 1));
    EXPECT_THAT(gathered(1), ElementsAre(-3, -4, -2, -1));
    EXPECT_THAT(gathered(3), ElementsAre(0, 0, 0, 0));
  };
  expect(image_channel_type::signed_int32,
         std::vector<sycl::int2>{{1, -1}, {2, -2}, {3, -3}, {4, -4}});
  expect(image_channel_type::signed_int16,
         std::vector<sycl::short2>{{1, -1}, {2, -2}, {3, -3}, {4, -4}});
}

IMAGE_TEST(Filters, HandlesMayDifferFromLaneToLane) {
  std::deque<TestImage> images;
  const auto add = [&](image_channel_type type, std::size_t side, auto texel) {
    images.emplace_back(queue, image_descriptor(sycl::range<2>(side, side), 1, type),
                        std::vector(side * side, texel));
  };
  add(fp32, 3, 5.0F);
  add(image_channel_type::fp16, 8, sycl::half(7));
  add(image_channel_type::unorm_int8, 5, std::uint8_t{255});
  add(image_channel_type::snorm_int8, 1, std::int8_t{-128});
  add(fp32, 1, 9.0F);
  constexpr float values[] = {5, 7, 1, -1, 9};

  constexpr std::size_t count = 70;
  auto *handles = shared<sampled_image_handle>(count);
  std::vector<float> expected;
  for (std::size_t i = 0; i < count; ++i) {
    bindless_image_sampler sampler = smooth();
    sampler.filtering = i % 2 == 0 ? filtering_mode::linear : filtering_mode::nearest;
    handles[i] = images[i % 5].sampled(sampler);
    expected.push_back(values[i % 5]);
  }
  auto *found = shared<float>(count);
  queue.parallel_for(count, [=](std::size_t i) {
    found[i] = syclexp::sample_image<float>(handles[i], sycl::float2(i / 64.0F, 0.5F));
  });
  EXPECT_EQ(read(found, count), expected);
}

IMAGE_TEST(Filters, NoCoordinateReadsOutsideTheImage) {
  // Ones, in the midst of NaNs, which would spoil a sample even at a weight of zero.
  constexpr std::size_t row = 128;
  auto *memory = sycl::aligned_alloc_device<float>(512, 7 * row, queue);
  queue.fill(memory, NAN, 7 * row);
  for (std::size_t y = 2; y < 5; ++y)
    queue.fill(memory + y * row, 1.0F, 5);

  static constexpr float wild[] = {NAN,     INFINITY, -INFINITY, 3e38F, -3e38F, 0x1p31F, -0x1p31F,
                                   0x1p23F, -1e-40F,  -1e-20F,   1,     2,      -1,      5};
  constexpr std::size_t count = std::size(wild);
  auto *found = shared<float>(count * count);
  for (const auto mode : {addressing_mode::clamp_to_edge, addressing_mode::clamp,
                          addressing_mode::repeat, addressing_mode::mirrored_repeat})
    for (const auto filter : {filtering_mode::nearest, filtering_mode::linear})
      for (const unsigned scale : {0, 1}) {
        auto image = syclexp::create_image(
            memory + 2 * row, row * sizeof(float),
            {mode, static_cast<sycl::coordinate_normalization_mode>(scale), filter},
            {sycl::range<2>(5, 3), 1, fp32}, queue);
        queue.parallel_for(count * count, [=](std::size_t i) {
          found[i] =
              syclexp::sample_image<float>(image, sycl::float2(wild[i % count], wild[i / count]));
        });
        for (const float value : read(found, count * count))
          ASSERT_TRUE(value == 1 || (mode == addressing_mode::clamp && value >= 0 && value < 1));
        syclexp::destroy_image_handle(image, queue);
      }
  sycl::free(memory, queue);
}

} // namespace
} // namespace scythe::test
