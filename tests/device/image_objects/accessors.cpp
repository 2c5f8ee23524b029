// SYCL 2020's images and SYCL 1.2.1's, in kernels.
#include "support.hpp"

#include <numeric>

namespace {

using sycl::access_mode;
using sycl::addressing_mode;
using sycl::filtering_mode;
using Order = sycl::image_channel_order;
using Type = sycl::image_channel_type;

constexpr auto normalised = sycl::coordinate_normalization_mode::normalized;
constexpr auto in_texels = sycl::coordinate_normalization_mode::unnormalized;

template <int Dimensions> sycl::range<Dimensions> sides() {
  sycl::range<Dimensions> result;
  for (int d = 0; d < Dimensions; ++d)
    result[d] = 5 - d;
  return result;
}

/// As an image takes them: a scalar, or a `vec` of two or four.
template <typename T, int Dimensions> auto coordinates(sycl::id<Dimensions> at, T offset = 0) {
  if constexpr (Dimensions == 1)
    return static_cast<T>(at[0]) + offset;
  else if constexpr (Dimensions == 2)
    return sycl::vec<T, 2>(at[0], at[1]) + offset;
  else
    return sycl::vec<T, 4>(at[0], at[1], at[2], 0) + offset;
}

/// Texels that hold their own coordinates, with `shift` added and kept within the image.
std::vector<float> ramp(int width, int height, int depth, float shift = 0) {
  const auto along = [&](int at, int side) { return std::min<float>(at + shift, side - 1); };
  std::vector<float> texels;
  for (int z = 0; z < depth; ++z)
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x)
        texels.insert(texels.end(), {along(x, width), along(y, height), along(z, depth), 7});
  return texels;
}

template <int Dimensions> std::vector<float> ramp(float shift = 0) {
  return ramp(5, Dimensions > 1 ? 4 : 1, Dimensions > 2 ? 3 : 1, shift);
}

template <int Dimensions> void check_sycl_2020(sycl::queue &queue) {
  constexpr auto format = sycl::image_format::r32g32b32a32_sfloat;
  const std::vector<float> source = ramp<Dimensions>();
  std::vector<float> result(source.size());
  {
    sycl::sampled_image<Dimensions> smooth(
        source.data(), format, {addressing_mode::clamp_to_edge, in_texels, filtering_mode::linear},
        sides<Dimensions>());
    sycl::unsampled_image<Dimensions> plain(source.data(), format, sides<Dimensions>());
    sycl::unsampled_image<Dimensions> sum(result.data(), format, sides<Dimensions>());
    queue.submit([&](sycl::handler &commands) {
      const auto sampled = smooth.template get_access<sycl::float4>(commands);
      const auto fetched = plain.template get_access<const sycl::float4>(commands);
      const auto out = sum.template get_access<sycl::float4, access_mode::write>(commands);
      commands.parallel_for(sides<Dimensions>(), [=](sycl::id<Dimensions> at) {
        out.write(coordinates<int>(at),
                  sampled.read(coordinates(at, 0.75F)) + fetched.read(coordinates<int>(at)) * 16);
      });
    });
  }
  std::vector<float> expected = ramp<Dimensions>(0.25F);
  for (std::size_t i = 0; i < expected.size(); ++i)
    expected[i] += source[i] * 16;
  EXPECT_EQ(result, expected) << Dimensions << "D";
}

DEVICE_TEST(Sycl2020Images, AreReadWrittenAndSampled) {
  check_sycl_2020<1>(queue);
  check_sycl_2020<2>(queue);
  check_sycl_2020<3>(queue);
}

template <int Dimensions> void check_sycl_121(sycl::queue &queue) {
  const std::vector<float> source = ramp<Dimensions>();
  std::vector<sycl::half> result(source.size());
  {
    const sycl::sampler smooth(in_texels, addressing_mode::clamp_to_edge, filtering_mode::linear);
    sycl::image<Dimensions> from(source.data(), Order::rgba, Type::fp32, sides<Dimensions>());
    sycl::image<Dimensions> to(result.data(), Order::rgba, Type::fp16, sides<Dimensions>());
    queue.submit([&](sycl::handler &commands) {
      const auto in = from.template get_access<sycl::float4, access_mode::read>(commands);
      const auto out = to.template get_access<sycl::half4, access_mode::discard_write>(commands);
      commands.parallel_for(in.get_range(), [=](sycl::id<Dimensions> at) {
        const sycl::float4 colour =
            in.read(coordinates(at, 1.0F), smooth) + in.read(coordinates<int>(at)) * 16;
        out.write(coordinates<int>(at), colour.convert<sycl::half>());
      });
    });
  }
  std::vector<float> expected = ramp<Dimensions>(0.5F);
  for (std::size_t i = 0; i < expected.size(); ++i)
    expected[i] += source[i] * 16;
  EXPECT_EQ(std::vector<float>(result.begin(), result.end()), expected) << Dimensions << "D";
}

DEVICE_TEST(Sycl121Images, AreReadWrittenAndSampled) {
  check_sycl_121<1>(queue);
  check_sycl_121<2>(queue);
  check_sycl_121<3>(queue);
}

template <int Dimensions> void check_array(sycl::queue &queue) {
  const std::vector<float> source = ramp<Dimensions + 1>();
  std::vector<float> result(source.size());
  {
    const sycl::sampler smooth(in_texels, addressing_mode::clamp_to_edge, filtering_mode::linear);
    sycl::image from(source.data(), Order::rgba, Type::fp32, sides<Dimensions + 1>());
    sycl::image to(result.data(), Order::rgba, Type::fp32, sides<Dimensions + 1>());
    queue.submit([&](sycl::handler &commands) {
      constexpr auto array = sycl::target::image_array;
      const sycl::accessor<sycl::float4, Dimensions, access_mode::read, array> in(from, commands);
      const sycl::accessor<sycl::float4, Dimensions, access_mode::write, array> out(to, commands);
      EXPECT_EQ(in.get_range(), from.get_range());
      EXPECT_EQ(in[0].get_range(), sides<Dimensions>());
      commands.parallel_for(sides<Dimensions>(), [=](sycl::id<Dimensions> at) {
        // The last trip is past the last layer, and must write nothing.
        for (std::size_t layer = 0; layer <= in.get_range()[Dimensions]; ++layer)
          out[layer].write(coordinates<int>(at), in[layer].read(coordinates(at, 1.0F), smooth) +
                                                     in[layer].read(coordinates<int>(at)) * 16);
      });
    });
  }
  // Layers are never blended.
  std::vector<float> expected = ramp<Dimensions + 1>(0.5F);
  for (std::size_t i = 0; i < expected.size(); ++i)
    expected[i] = (i % 4 == Dimensions ? source[i] : expected[i]) + source[i] * 16;
  EXPECT_EQ(result, expected) << Dimensions << "D";
}

DEVICE_TEST(Sycl121Images, ServeAsArrays) {
  check_array<1>(queue);
  check_array<2>(queue);
}

DEVICE_TEST(Sycl121Images, FollowTheirAddressingMode) {
  const std::uint8_t texels[] = {10, 20, 30, 40};
  const auto sample_around = [&](addressing_mode mode) {
    auto *seen = shared<unsigned>(16);
    sycl::image<1> line(texels, Order::r, Type::unsigned_int8, 4);
    queue.submit([&](sycl::handler &commands) {
      const sycl::sampler by_fraction(normalised, mode, filtering_mode::nearest);
      const sycl::sampler by_index(in_texels, mode, filtering_mode::nearest);
      const auto in = line.get_access<sycl::uint4, access_mode::read>(commands);
      commands.parallel_for(8, [=](int i) {
        seen[i] = in.read((i - 1.5F) / 4, by_fraction).r();
        seen[8 + i] = in.read(i - 2, by_index).r();
      });
    });
    return std::pair(read(seen, 8), read(seen + 8, 8));
  };
  using Row = std::vector<unsigned>;
  const Row edge{10, 10, 10, 20, 30, 40, 40, 40};
  const Row border{0, 0, 10, 20, 30, 40, 0, 0};
  EXPECT_EQ(sample_around(addressing_mode::none), std::pair(edge, edge));
  EXPECT_EQ(sample_around(addressing_mode::clamp_to_edge), std::pair(edge, edge));
  EXPECT_EQ(sample_around(addressing_mode::clamp), std::pair(border, border));
  EXPECT_EQ(sample_around(addressing_mode::repeat).first, Row({30, 40, 10, 20, 30, 40, 10, 20}));
  EXPECT_EQ(sample_around(addressing_mode::mirrored_repeat).first,
            Row({20, 10, 10, 20, 30, 40, 40, 30}));
}

DEVICE_TEST(Sycl2020Images, OrderTheirCommandsAndKeepTheirPadding) {
  // Two rows of two texels and one of padding, at an odd address.
  std::vector<std::uint8_t> bytes(1 + 24);
  std::iota(bytes.begin(), bytes.end(), 0);
  std::vector<std::uint8_t> expected = bytes;
  {
    sycl::queue unordered(device);
    sycl::unsampled_image<2> image(bytes.data() + 1, sycl::image_format::r8g8b8a8_uint, {2, 2},
                                   sycl::range<1>(12));
    unordered.submit([&](sycl::handler &commands) {
      const auto out = image.get_access<sycl::uint4, access_mode::write>(commands, sycl::no_init);
      commands.parallel_for(sycl::range<2>(4, 4), [=](sycl::id<2> at) {
        out.write(coordinates(at, -1), sycl::uint4(100));
      });
    });
    unordered.submit([&](sycl::handler &commands) {
      const auto both =
          image.get_access<sycl::uint4, access_mode::read_write, sycl::image_target::host_task>(
              commands);
      commands.host_task([=] { both.write(sycl::int2(1, 1), both.read(sycl::int2(0, 0)) * 2); });
    });
    EXPECT_EQ(image.get_host_access<sycl::uint4>().read(sycl::int2(1, 1)).a(), 200U);
  }
  std::fill_n(&expected[1], 8, 100);
  std::fill_n(&expected[13], 4, 100);
  std::fill_n(&expected[17], 4, 200);
  EXPECT_EQ(bytes, expected);
}

} // namespace
