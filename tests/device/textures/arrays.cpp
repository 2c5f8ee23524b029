// CUDA arrays, their descriptions, and copies.
#include "kernels.hpp"

#include <future>

namespace scythe::test {
namespace {

using bindless::image_type;
using dpct::experimental::async_dpct_memcpy;
using dpct::experimental::dpct_memcpy;
using Size = sycl::range<3>;

TEST(Channels, AreAssignedAsCudaAssignsThem) {
  auto channel = dpct::image_channel::create<sycl::uint4>();
  const unsigned bits[] = {8, 8, 0, 0};
  for (unsigned i = 0; i < 4; ++i)
    channel.set_channel_size(i + 1, bits[i]);
  EXPECT_EQ(channel.get_total_size(), 2U);
  EXPECT_EQ(channel.get_channel_order(), sycl::image_channel_order::rg);
  EXPECT_EQ(channel.get_channel_type(), sycl::image_channel_type::unsigned_int8);
  EXPECT_EQ(dpct::image_channel::create<sycl::half2>().get_channel_type(),
            sycl::image_channel_type::fp16);

  constexpr auto real = dpct::image_channel_data_type::fp;
  EXPECT_REFUSED(dpct::image_channel(32, 16, 0, 0, real), "are of one size");
  EXPECT_REFUSED(dpct::image_channel(32, 0, 32, 0, real), "come first");
  EXPECT_REFUSED(dpct::image_channel(8, 0, 0, 0, real).get_channel_type(), "channel of 8 bits");
}

COMPAT_TEST(Arrays, MipLevelsAreViewsThatAreNeverFreed) {
  testing::internal::CaptureStderr();
  bindless::image_mem_handle level{};
  {
    Array mipmap(one_float, {4, 4, 0}, image_type::mipmap, 3);
    EXPECT_EQ(mipmap.get_mip_level(2), mipmap.get_mip_level(2));
    fill(*mipmap.get_mip_level(1), counting(4));
    EXPECT_EQ(contents(*mipmap.get_mip_level(1)), counting(4));
    level = mipmap.get_mip_level(1)->get_handle();
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_FAILS(bindless::get_image_range(level, queue), "freed before");
}

COMPAT_TEST(Arrays, EveryConstructorGivesLevelsAndAChannel) {
  const bindless::image_descriptor flat({8, 4}, 2, sycl::image_channel_type::signed_int16);
  const bindless::image_descriptor chain({8, 4}, 2, flat.channel_type, image_type::mipmap, 3);
  const auto check = [](Array &&mipmap) {
    EXPECT_EQ(mipmap.get_channel().get_total_size(), 4U);
    EXPECT_EQ(mipmap.get_mip_level(1)->get_range(), Size(4, 2, 0));
    EXPECT_EQ(mipmap.get_mip_level(2)->get_channel().get_channel_num(), 2U);
    EXPECT_REFUSED(mipmap.get_mip_level(3), "no level 3");
  };
  check(Array(&chain));
  check(Array(flat, 3));
  check(Array(chain, bindless::alloc_image_mem(chain, queue)));

  Array plain(&flat);
  EXPECT_EQ(plain.get_mip_level(0), &plain);
  EXPECT_REFUSED(plain.get_mip_level(1), "no level 1");
  EXPECT_REFUSED(Array(dpct::image_channel(), 4), "no format");
}

TEST(Arrays, AnExternalDescriptionKeepsExtentsOfOne) {
  dpct::experimental::external_mem_img_desc image;
  for (const Size &size : {Size(4, 1, 8), Size(1, 1, 1)}) {
    image.set_size(size);
    EXPECT_EQ(image.get_size(), size);
  }
}

COMPAT_TEST(Arrays, OneLevelOneLayerAndCubesAreAllowedAndLayersAreDepth) {
  Array one_level(one_float, {4, 2, 0}, image_type::mipmap, 1);
  EXPECT_EQ(one_level.get_mip_level(0)->get_range(), Size(4, 2, 0));
  for (const auto &[size, type] :
       {std::pair(Size(4, 2, 1), image_type::array), std::pair(Size(4, 0, 3), image_type::array),
        std::pair(Size(2, 2, 6), image_type::cubemap)}) {
    Array layered(one_float, size, type);
    EXPECT_EQ(layered.get_range(), size);
    const std::size_t area = size[0] * std::max<std::size_t>(size[1], 1);
    fill(layered, counting(area * size[2]));
    EXPECT_EQ(contents(*layered.get_layer(size[2] - 1)), counting(area, area * (size[2] - 1)));
  }
}

COMPAT_TEST(ArrayCopies, AByteCountWrapsAcrossRows) {
  Array from(one_float, 4, 4);
  Array to(one_float, 3, 4);
  const Floats texels = counting(16);
  dpct_memcpy(&from, 0, 0, texels.data(), 64);
  fill(to, Floats(12, -1));
  dpct_memcpy(&to, 4, 0, &from, 8, 1, 40);
  EXPECT_THAT(contents(to), ElementsAre(-1, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1));
  Floats back(10);
  dpct_memcpy(back.data(), &from, 12, 0, 40);
  EXPECT_EQ(back, counting(10, 3));
}

COMPAT_TEST(ArrayCopies, UnusedDimensionsCountAsOneAndAnEmptyCopyDoesNothing) {
  Floats texels = counting(6);
  Array first(one_float, 3, 2);
  Array second(one_float, 3, 2);
  dpct::memcpy_parameter copy;
  copy.from.pitched = {texels.data(), 12, 3, 0};
  copy.to.image_bindless = &first;
  copy.size = {3, 2, 0};
  dpct::dpct_memcpy(copy);
  copy.from.image_bindless = &first;
  copy.to.image_bindless = &second;
  dpct::dpct_memcpy(copy);

  const Floats others(6, -1);
  dpct_memcpy(&second, 0, 0, others.data(), 12, 12, 0);
  dpct_memcpy(&second, 0, 0, others.data(), 12, 0, 2);
  dpct_memcpy(&second, 0, 0, others.data(), 0);
  EXPECT_EQ(contents(second), texels);
}

COMPAT_TEST(ArrayCopies, ABoxCountsTexelsInArraysAndBytesElsewhere) {
  Floats texels = counting(4 * 3 * 2);
  Array volume(one_float, 3, 2, 3);
  fill(volume, Floats(18, -1));
  dpct::memcpy_parameter copy;
  copy.from.pitched = {texels.data(), 16, 4, 3};
  copy.from.pos = {4, 1, 0};
  copy.to.image_bindless = &volume;
  copy.to.pos = {1, 1, 1};
  copy.size = {2, 1, 2};
  dpct::dpct_memcpy(copy);
  Floats expected(18, -1);
  std::tie(expected[10], expected[11], expected[16], expected[17]) = std::tuple(5, 6, 17, 18);
  EXPECT_EQ(contents(volume), expected);

  Floats pair(3);
  const dpct::pitched_data row(pair.data(), 12, 3, 1);
  dpct::experimental::detail::dpct_memcpy(&volume, {0, 1, 2}, 4, row, {1, 0, 0}, 0, {2, 1, 1}, 0,
                                          queue)
      .wait();
  EXPECT_THAT(pair, ElementsAre(0, 17, 18));

  dpct::image_matrix matrix(one_float, Size(2, 1, 2));
  copy.from = copy.to;
  copy.to = {};
  copy.to.image = &matrix;
  dpct::dpct_memcpy(copy);
  EXPECT_THAT(read(static_cast<float *>(matrix.to_pitched_data().get_data_ptr()), 4),
              ElementsAre(5, 6, 17, 18));
}

COMPAT_TEST(ArrayCopies, KeepTheirOrderOnAQueueThatIsOutOfOrder) {
  sycl::queue loose(device);
  float *memory = sycl::malloc_device<float>(8, loose);
  Array floats(one_float, 4, 2);
  Array pairs(dpct::image_channel::create<sycl::float2>(), 2, 2);
  const Floats texels = counting(8);
  std::promise<void> gate;
  const sycl::event held = loose.submit([&](sycl::handler &commands) {
    commands.host_task([opened = gate.get_future().share()] { opened.wait(); });
  });
  loose.copy(texels.data(), memory, 8, held);
  async_dpct_memcpy(&floats, 0, 0, memory, 32, loose);
  gate.set_value();
  dpct_memcpy(&pairs, 0, 0, &floats, 0, 0, 16, 2, loose);
  Floats back(8);
  dpct_memcpy(back.data(), &pairs, 0, 0, 32, loose);
  EXPECT_EQ(back, texels);
  sycl::free(memory, loose);
}

COMPAT_TEST(ArrayCopies, TakeAnyPointerAndRefusePartOfATexelOrOfNoArray) {
  Array array(one_float, 4, 2);
  fill(array, counting(8));
  Floats host(6, -1);
  dpct_memcpy(host.data(), 12, &array, 4, 0, 8, 2);
  EXPECT_THAT(host, ElementsAre(1, 2, -1, 5, 6, -1));

  EXPECT_REFUSED(dpct_memcpy(&array, 2, 0, host.data(), 12, 8, 1), "offset of 2 bytes splits");
  EXPECT_REFUSED(dpct_memcpy(&array, 0, 0, host.data(), 12, 6, 1), "width of 6 bytes splits");
  EXPECT_REFUSED(dpct_memcpy(&array, 0, 0, host.data(), 18), "size of 18 bytes splits");
  EXPECT_REFUSED(dpct_memcpy(&array, 0, 0, host.data(), 4, 8, 2), "pitch of 4 bytes");
  EXPECT_REFUSED(dpct_memcpy(&array, 12, 0, host.data(), 24), "do not fit");
  EXPECT_FAILS(dpct_memcpy(&array, 12, 1, host.data(), 8, 8, 1), "does not fit");
  EXPECT_REFUSED(dpct_memcpy(&array, 0, 0, shared<float>(7), 32), "past the end");
  EXPECT_EQ(contents(array), counting(8));
}

COMPAT_TEST(ArrayCopies, TakeNormalisedChannels) {
  const bindless::image_descriptor image({2, 2}, 1, sycl::image_channel_type::unorm_int8);
  Array array(&image);
  EXPECT_EQ(array.get_channel().get_channel_type(), image.channel_type);
  const unsigned char texels[] = {0, 51, 102, 255};
  dpct_memcpy(&array, 0, 0, texels, 2, 2, 2);
  const auto texture = dpct::experimental::create_bindless_image(&array, dpct::sampling_info());
  EXPECT_EQ(sample(texture, 1.5F, 1.5F), 1);
  dpct::experimental::destroy_bindless_image(texture);
}

} // namespace
} // namespace scythe::test
