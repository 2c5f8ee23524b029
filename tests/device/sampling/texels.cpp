// Fetching and writing single texels.

#include "textures.hpp"

#include <gmock/gmock.h>

#include <climits>
#include <numeric>

namespace scythe::test {
namespace {

using sycl::image_channel_type;
using syclexp::image_descriptor;
using syclexp::image_type;
using testing::ElementsAre;

/// Those from 2^28 would be inside again if they were multiplied, and 2^16 if it were cut short.
constexpr int outside[] = {-1, 6, 1 << 16, 1 << 28, 1 << 30, INT_MIN, INT_MAX};
constexpr std::size_t outside_count = std::size(outside);

std::vector<int> counting(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

enum class Shape { line, plane, volume, lines, planes, cube };

template <typename Handle> int fetch(Handle image, Shape shape, int x, int y, int z) {
  switch (shape) {
  case Shape::line:
    return syclexp::fetch_image<int>(image, x);
  case Shape::plane:
    return syclexp::fetch_image<int>(image, sycl::int2(x, y));
  case Shape::volume:
    return syclexp::fetch_image<int>(image, sycl::int3(x, y, z));
  case Shape::lines:
    return syclexp::fetch_image_array<int>(image, x, z);
  default:
    if constexpr (std::is_same_v<Handle, syclexp::unsampled_image_handle>)
      if (shape == Shape::cube)
        return syclexp::fetch_cubemap<int>(image, {x, y}, z);
    return syclexp::fetch_image_array<int>(image, sycl::int2(x, y), z);
  }
}

void write(syclexp::unsampled_image_handle image, Shape shape, int x, int y, int z, int value) {
  switch (shape) {
  case Shape::line:
    return syclexp::write_image(image, x, value);
  case Shape::plane:
    return syclexp::write_image(image, sycl::int2(x, y), value);
  case Shape::volume:
    return syclexp::write_image(image, sycl::int3(x, y, z), value);
  case Shape::lines:
    return syclexp::write_image_array(image, x, z, value);
  case Shape::planes:
    return syclexp::write_image_array(image, sycl::int2(x, y), z, value);
  case Shape::cube:
    return syclexp::write_cubemap(image, {x, y}, z, value);
  }
}

struct Case {
  Shape shape;
  image_descriptor descriptor;
  bool is_pitched = false;
};

std::vector<Case> cases() {
  constexpr auto type = image_channel_type::signed_int32;
  const sycl::range<1> line(5);
  const sycl::range<2> plane(5, 3);
  return {{Shape::line, {line, 1, type}},
          {Shape::plane, {plane, 1, type}},
          {Shape::plane, {plane, 1, type}, true},
          {Shape::volume, {sycl::range<3>(5, 3, 4), 1, type}},
          {Shape::lines, {line, 1, type, image_type::array, 1, 4}},
          {Shape::planes, {plane, 1, type, image_type::array, 1, 4}},
          {Shape::cube, {sycl::range<2>(3, 3), 1, type, image_type::cubemap, 1, 6}}};
}

/// Every texel's place, and then places that are outside along one axis.
std::vector<sycl::int3> places_of(const image_descriptor &shape) {
  const auto width = static_cast<int>(shape.width);
  const int height = std::max(static_cast<int>(shape.height), 1);
  const auto count = static_cast<int>(TestImage::texel_count(shape));
  std::vector<sycl::int3> places;
  places.reserve(count + 3 * outside_count);
  for (int index = 0; index < count; ++index)
    places.emplace_back(index % width, index / width % height, index / width / height);
  for (const int far : outside) {
    places.emplace_back(far, 0, 0);
    if (height > 1)
      places.emplace_back(0, far, 0);
    if (count > width * height)
      places.emplace_back(0, 0, far);
  }
  return places;
}

template <typename Handle>
std::vector<int> fetch_all(DeviceTest &test, Handle image, Shape shape, const sycl::int3 *places,
                           std::size_t count) {
  int *found = test.shared<int>(count, -1);
  test.queue.parallel_for(count, [=](std::size_t i) {
    found[i] = fetch(image, shape, places[i][0], places[i][1], places[i][2]);
  });
  return test.read(found, count);
}

IMAGE_TEST(Texels, EveryShapeIsFetchedAndWrittenInsideAlone) {
  for (const Case &row : cases()) {
    SCOPED_TRACE(static_cast<int>(row.shape));
    const Shape shape = row.shape;
    std::vector<int> expected = counting(TestImage::texel_count(row.descriptor));
    TestImage image(queue, row.descriptor, std::vector<int>(expected.size()), row.is_pitched);
    const std::vector<sycl::int3> listed = places_of(row.descriptor);
    const std::size_t count = listed.size();
    sycl::int3 *places = shared<sycl::int3>(count);
    std::copy(listed.begin(), listed.end(), places);
    expected.resize(count);

    const syclexp::unsampled_image_handle surface = image.unsampled();
    queue.parallel_for(count, [=](std::size_t i) {
      write(surface, shape, places[i][0], places[i][1], places[i][2], static_cast<int>(i) + 1);
    });
    EXPECT_EQ(fetch_all(*this, surface, shape, places, count), expected);
    if (shape != Shape::cube)
      EXPECT_EQ(fetch_all(*this, image.sampled(smooth()), shape, places, count), expected);
  }
}

IMAGE_TEST(Texels, RowsOfUsmAreReadInPlaceWhateverTheirLength) {
  // The longer is too long for NVIDIA's filter.
  for (const int length : {64, 200'000}) {
    int *row = sycl::aligned_alloc_device<int>(512, length, queue);
    const image_descriptor shape(sycl::range<1>(length), 1, image_channel_type::signed_int32);
    auto image = syclexp::create_image(row, 0, syclexp::bindless_image_sampler(), shape, queue);
    queue.copy(counting(length).data(), row, length).wait();
    int *found = shared<int>(4);
    queue.single_task([=] {
      found[0] = syclexp::fetch_image<int>(image, length - 1);
      found[1] = syclexp::fetch_image<int>(image, length);
      found[2] = syclexp::sample_image<int>(image, 2.75F);
      found[3] = syclexp::sample_image<int>(image, static_cast<float>(length - 1));
    });
    EXPECT_THAT(read(found, 4), ElementsAre(length, 0, 3, length));
    syclexp::destroy_image_handle(image, queue);
    sycl::free(row, queue);
  }
}

/// Copies the second of two texels over the first, by way of `T`, and samples it as `T`.
template <typename T, typename Stored>
void expect_round_trip(DeviceTest &test, image_channel_type type, unsigned channels,
                       const Stored &stored, const T &value) {
  SCOPED_TRACE(static_cast<int>(type));
  for (const bool is_pitched : {false, true}) {
    TestImage image(test.queue, {sycl::range<2>(2, 1), channels, type},
                    std::vector<Stored>{Stored{}, stored}, is_pitched);
    const auto surface = image.unsampled();
    const auto texture = image.sampled({});
    T *found = test.shared<T>(2);
    test.queue.single_task([=] {
      found[0] = syclexp::fetch_image<T>(surface, sycl::int2(1, 0));
      syclexp::write_image(surface, sycl::int2(0, 0), found[0]);
    });
    test.queue.single_task(
        [=] { found[1] = syclexp::sample_image<T>(texture, sycl::float2(0.5F, 0.5F)); });
    using Bytes = std::array<unsigned char, sizeof(T)>;
    for (const T &result : test.read(found, 2))
      EXPECT_EQ(sycl::bit_cast<Bytes>(result), sycl::bit_cast<Bytes>(value));
  }
}

IMAGE_TEST(Texels, ValuesOfTheTexelsOwnTypeMoveAsTheyAre) {
  const auto expect = [&](image_channel_type type, unsigned channels, auto value) {
    expect_round_trip(*this, type, channels, value, value);
  };
  expect(image_channel_type::signed_int8, 1, std::int8_t{-100});
  expect(image_channel_type::fp16, 1, sycl::half(-0.3F));
  expect(image_channel_type::unsigned_int8, 4, sycl::uchar4(1, 200, 3, 255));
  expect(image_channel_type::signed_int16, 4, sycl::short4(-1, 2, -30000, 4));
  expect(image_channel_type::fp32, 4, sycl::float4(1e-40F, -0.0F, 3, 4));
}

IMAGE_TEST(Texels, OthersAreConvertedByChannel) {
  expect_round_trip(*this, image_channel_type::unorm_int8, 4, sycl::uchar4(0, 51, 128, 255),
                    sycl::float4(0, 0.2F, 128.0F / 255, 1));
  expect_round_trip(*this, image_channel_type::snorm_int16, 2, sycl::short2(-32768, 100),
                    sycl::float4(-1, 100.0F / 32767, 0, 0));
  expect_round_trip(*this, image_channel_type::fp16, 4, sycl::half4(1, 2, 0.25F, -8),
                    sycl::float4(1, 2, 0.25F, -8));
  expect_round_trip(*this, image_channel_type::unorm_int16, 1, std::uint16_t{65535}, sycl::half(1));
}

IMAGE_TEST(Texels, TypesOfTheUsersOwnGoByTheirHint) {
  struct Complex {
    float real, imaginary;
  };
  TestImage image(queue, {sycl::range<1>(2), 2, image_channel_type::fp32},
                  std::vector<Complex>{{1, 2}, {3, 6}});
  const auto surface = image.unsampled();
  const auto texture = image.sampled(smooth());
  auto *found = shared<float>(2);
  queue.single_task([=] {
    const auto value = syclexp::fetch_image<Complex, sycl::float2>(surface, 0);
    syclexp::write_image(surface, 0, Complex{value.imaginary, value.real});
  });
  queue.single_task([=] {
    const auto value = syclexp::sample_image<Complex, sycl::float2>(texture, 0.5F);
    found[0] = value.real;
    found[1] = value.imaginary;
  });
  EXPECT_THAT(read(found, 2), ElementsAre(2.5F, 3.5F));
}

} // namespace
} // namespace scythe::test
