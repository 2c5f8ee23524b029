// The software sampler by itself, as the host calls it.

#include <scythe/abi/sampling.hpp>
#include <sycl/bit_cast.hpp>

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <random>

namespace scythe::abi {
namespace {

using Floats = std::array<float, 4>;
using testing::ElementsAre;
using testing::FloatNear;

ImageView view_of(void *texels, TexelFormat format, std::uint32_t width = 1,
                  std::uint32_t height = 1, std::uint32_t depth = 1) {
  const std::uint64_t row = std::uint64_t{width} * format.bytes();
  return {texels, row, row * height, width, height, depth, format};
}

template <typename Values> std::uint32_t written(TexelFormat format, const Values &values) {
  std::uint32_t stored = 0;
  write_texel<4>(view_of(&stored, format), 0, 0, 0, sycl::bit_cast<Texel>(values));
  return stored;
}

Floats read(TexelFormat format, std::uint32_t stored) {
  Texel value;
  read_texel<4>(view_of(&stored, format), 0, 0, 0, value);
  return sycl::bit_cast<Floats>(value);
}

TEST(SoftwareSampler, PacksRedHighest) {
  const Floats colour{1, 0, 1.0F / 31, 1};
  EXPECT_EQ(written({ChannelType::unorm565, 3}, colour), 0xf801U);
  EXPECT_EQ(written({ChannelType::unorm555, 3}, colour), 0x7c01U);
  EXPECT_EQ(written({ChannelType::unorm101010, 3}, colour), 0x3ff00021U);
  EXPECT_THAT(read({ChannelType::unorm565, 3}, 0x07e1), ElementsAre(0, 1, 1.0F / 31, 0));
}

TEST(SoftwareSampler, WritesRoundAndSaturate) {
  EXPECT_EQ(written({ChannelType::unorm8, 4}, Floats{-1, 0.5F, NAN, 7}), 0xff008000U);
  EXPECT_EQ(written({ChannelType::snorm8, 4}, Floats{-2, 0.5F, NAN, 7}), 0x7f004081U);
  EXPECT_EQ(written({ChannelType::int8, 4}, std::array{-300, 300, -1, 5}), 0x05ff7f80U);
  EXPECT_EQ(written({ChannelType::uint16, 2}, std::array{70000U, 2U, 3U, 4U}), 0x0002ffffU);
}

TEST(SoftwareSampler, EverySrgbCodeIsDecodedAndComesBack) {
  const TexelFormat format{ChannelType::srgb8, 4};
  EXPECT_THAT(read(format, 0x33ff800a),
              ElementsAre(FloatNear(0.0030353F, 1e-7F), FloatNear(0.2158605F, 1e-7F), 1, 0.2F));
  for (std::uint32_t code = 0; code < 256; ++code)
    EXPECT_EQ(written(format, read(format, code * 0x01010101)), code * 0x01010101);
}

/// A read of one or two channels takes the rare path on an image that has another number.
template <int Dimensions, int Channels>
void expect_paths_to_agree(ChannelType type, std::uint32_t width, std::uint32_t side) {
  SCOPED_TRACE(width);
  std::mt19937 random(width);
  ImageView image = view_of(nullptr, {type, Channels}, width, side, side);
  std::vector<std::uint8_t> bytes(image.slice_pitch * side);
  for (std::uint8_t &byte : bytes)
    byte = static_cast<std::uint8_t>(random());
  image.texels = bytes.data();

  for (int trial = 0; trial < 4000; ++trial) {
    Sampler sampler;
    for (Addressing &mode : sampler.addressing)
      mode = static_cast<Addressing>(random() % 4);
    sampler.is_normalised = random() % 2 == 0;
    sampler.blends_texels = random() % 4 != 0;
    const auto along = [&](std::uint32_t size) {
      return std::uniform_real_distribution<float>(-1.5F, 2.5F)(random) *
             static_cast<float>(sampler.is_normalised ? 1 : size);
    };
    const float point[] = {along(width), along(side), along(side)};
    Texel usual{};
    Texel rare{};
    sample_view<Dimensions, Channels>(image, sampler, point[0], point[1], point[2], 1, usual);
    sample_view<Dimensions, Channels == 1 ? 2 : 1>(image, sampler, point[0], point[1], point[2], 1,
                                                   rare);
    ASSERT_THAT(usual.words, testing::ElementsAreArray(rare.words)) << trial;
  }
}

TEST(SoftwareSampler, TheUsualPathIsExactForFixedPoint) {
  for (const ChannelType type : {ChannelType::unorm8, ChannelType::unorm16}) {
    for (const std::uint32_t width : {1, 2, 3, 4, 5, 9}) {
      expect_paths_to_agree<2, 2>(type, width, 3);
      expect_paths_to_agree<3, 1>(type, width, 3);
    }
    for (const std::uint32_t width : {8193, 65537, 131072})
      expect_paths_to_agree<1, 1>(type, width, 1);
  }
}

TEST(SoftwareSampler, SoIsThePathForTheInterior) {
  for (const std::uint32_t width : {2, 3, 200}) {
    expect_paths_to_agree<2, 4>(ChannelType::unorm8, width, 40);
    expect_paths_to_agree<3, 2>(ChannelType::unorm16, width, 40);
  }
  for (const std::uint32_t width : {2, 8193, 32768, 65537, 131072})
    expect_paths_to_agree<1, 4>(ChannelType::unorm8, width, 1);
}

TEST(SoftwareSampler, TheUsualPathIsWithinFourUnitsOfTheLargestTap) {
  // Sixteen taps, all near the top of one binade, leave the most room for errors.
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution<float>(low, high)(random);
  };
  std::vector<float> texels(512 + 64);
  for (float &texel : texels)
    texel = between(1.9F, 2);
  ImageDescription usual;
  usual.level_count = 2;
  usual.sampler.is_normalised = usual.sampler.blends_texels = usual.sampler.blends_levels = true;
  usual.sampler.max_level = 1;
  usual.levels[0] = view_of(texels.data(), {ChannelType::float32, 1}, 8, 8, 8);
  usual.levels[1] = view_of(&texels[512], {ChannelType::float32, 1}, 4, 4, 4);
  ImageDescription exact = usual;
  exact.sampler.is_exact = true;
  prepare_description(usual);
  prepare_description(exact);

  float worst = 0;
  for (int trial = 0; trial < 200'000; ++trial) {
    const ImagePoint point{{between(0, 1), between(0, 1), between(0, 1)}};
    const float level = between(0, 1);
    const auto sample = [&](const ImageDescription &image) {
      Texel value;
      sample_level<3, 1>(image, point, 0, level, value);
      return sycl::bit_cast<float>(value.words[0]);
    };
    worst = std::max(worst, std::abs(sample(usual) - sample(exact)));
  }
  EXPECT_GT(worst, 0);
  EXPECT_LE(worst, 4 * 0x1p-23F);
  RecordProperty("units", static_cast<int>(worst * 0x1p23F));
}

} // namespace
} // namespace scythe::abi
