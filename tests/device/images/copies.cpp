// Image memory, its views, and every form of `ext_oneapi_copy`.

#include "bindless.hpp"

#include <future>

namespace {

using namespace scythe::test::bindless;
using testing::ElementsAre;

std::vector<image_descriptor> every_shape() {
  return {floats({7, 0, 0}),
          floats({131072, 0, 0}),
          floats({5, 3, 0}),
          floats({256, 16, 3}),
          floats({4, 1, 8}),
          floats({5, 3, 0}, image_type::gather),
          floats({5, 0, 0}, image_type::array, 1, 3),
          floats({5, 3, 0}, image_type::array, 1, 4),
          floats({5, 3, 0}, image_type::array, 1, 1),
          floats({5, 3, 0}, image_type::mipmap, 1),
          floats({4, 4, 0}, image_type::cubemap, 1, 6)};
}

DEVICE_TEST(ImageCopies, EveryShapeGoesThereAndBack) {
  for (const image_descriptor &image : every_shape()) {
    const image_mem first(image, queue);
    const image_mem second(image, device, queue.get_context());
    count_into(queue, first.get_handle());
    queue.ext_oneapi_copy(first.get_handle(), image, second.get_handle(), image);
    EXPECT_EQ(contents(queue, second.get_handle()), counting(extent_of(image).size()));
    EXPECT_EQ(get_image_range(first.get_handle(), queue),
              sycl::range(image.width, image.height, image.depth));
    EXPECT_EQ(get_image_descriptor(first.get_handle(), queue).type, image.type);
  }
}

DEVICE_TEST(ImageCopies, EveryFormatKeepsItsBits) {
  using Formats = std::initializer_list<std::pair<Channel, unsigned>>;
  for (const auto &[type, bytes] : Formats{{Channel::snorm_int8, 1},
                                           {Channel::snorm_int16, 2},
                                           {Channel::unorm_int8, 1},
                                           {Channel::unorm_int16, 2},
                                           {Channel::signed_int8, 1},
                                           {Channel::signed_int16, 2},
                                           {Channel::signed_int32, 4},
                                           {Channel::unsigned_int8, 1},
                                           {Channel::unsigned_int16, 2},
                                           {Channel::unsigned_int32, 4},
                                           {Channel::fp16, 2},
                                           {Channel::fp32, 4}}) {
    for (const unsigned channels : {1, 2, 4}) {
      const image_descriptor image({3, 5}, channels, type);
      const image_mem memory(image, queue);
      std::vector<unsigned char> sent(15UL * channels * bytes);
      std::vector<unsigned char> returned(sent.size());
      std::iota(sent.begin(), sent.end(), 1);
      queue.ext_oneapi_copy(sent.data(), memory.get_handle(), image);
      queue.ext_oneapi_copy(memory.get_handle(), returned.data(), image).wait();
      EXPECT_EQ(returned, sent);
      EXPECT_EQ(get_image_channel_type(memory.get_handle(), queue), type);
      EXPECT_EQ(get_image_num_channels(memory.get_handle(), queue), channels);
    }
  }
}

DEVICE_TEST(ImageCopies, FormatsOfOneSizeExchangeTheirBits) {
  const image_descriptor bytes({3, 2}, 4, Channel::unorm_int8);
  const image_mem from(floats({3, 2, 0}), queue);
  const image_mem to(bytes, queue);
  count_into(queue, from.get_handle());
  queue.ext_oneapi_copy(from.get_handle(), from.get_descriptor(), to.get_handle(), bytes);
  EXPECT_EQ(contents(queue, to.get_handle()), counting(6));
}

// The box passes through each form once, and lies elsewhere each time.
DEVICE_TEST(ImageCopies, RegionsPassThroughEveryForm) {
  for (const image_descriptor &image :
       {floats({6, 5, 4}), floats({6, 5, 0}, image_type::array, 1, 4)}) {
    const image_mem first(image, queue);
    const image_mem second(image, queue);
    constexpr std::size_t pitch = 40;
    float *pitched = sycl::malloc_device<float>(200, queue);
    float *other = sycl::malloc_device<float>(200, queue);
    const sycl::range box(2, 1, 2);
    const std::vector<float> source = counting(27);
    std::vector<float> relay(8);
    std::vector<float> result(8);

    queue.ext_oneapi_copy(source.data(), {1, 2, 1}, {3, 3, 3}, first.get_handle(), {4, 4, 2}, image,
                          box);
    queue.ext_oneapi_copy(first.get_handle(), {4, 4, 2}, image, second.get_handle(), {0, 1, 1},
                          image, box);
    queue.ext_oneapi_copy(second.get_handle(), {0, 1, 1}, image, pitched, {3, 2, 0}, image, pitch,
                          box);
    queue.ext_oneapi_copy(pitched, {3, 2, 0}, image, pitch, other, {1, 3, 2}, image, pitch, box);
    queue.ext_oneapi_copy(other, {1, 3, 2}, relay.data(), {0, 1, 0}, image, pitch, {2, 2, 2}, box);
    queue.ext_oneapi_copy(relay.data(), {0, 1, 0}, pitched, {2, 0, 1}, image, pitch, {2, 2, 2},
                          box);
    queue.ext_oneapi_copy(pitched, {2, 0, 1}, image, pitch, first.get_handle(), {1, 0, 0}, image,
                          box);
    queue.ext_oneapi_copy(first.get_handle(), {1, 0, 0}, image, result.data(), {1, 0, 0}, {4, 1, 2},
                          box);
    queue.wait();
    EXPECT_THAT(result, ElementsAre(0, 17, 18, 0, 0, 26, 27, 0));
    sycl::free(pitched, queue);
    sycl::free(other, queue);
  }
}

DEVICE_TEST(ImageCopies, WholeImagesPassThroughPitchedMemory) {
  const image_descriptor image = floats({5, 3, 0});
  const image_mem memory(image, queue);
  std::size_t pitch = 0;
  void *pitched = pitched_alloc_device(&pitch, image, queue);
  EXPECT_EQ(pitch % device.get_info<info::device::image_row_pitch_align>(), 0U);
  auto *wide = shared<float>(24);
  std::vector<float> texels = counting(15);

  queue.ext_oneapi_copy(texels.data(), pitched, image, pitch);
  queue.ext_oneapi_copy(pitched, image, pitch, memory.get_handle(), image);
  queue.ext_oneapi_copy(memory.get_handle(), image, wide, image, 32);
  EXPECT_THAT(read(wide + 4, 6), ElementsAre(5, 0, 0, 0, 6, 7));

  wide[8] = texels[5] = -1;
  std::vector<float> result(15);
  queue.ext_oneapi_copy(wide, image, 32, pitched, image, pitch);
  queue.ext_oneapi_copy(pitched, result.data(), image, pitch).wait();
  EXPECT_EQ(result, texels);
  sycl::free(pitched, queue);
}

DEVICE_TEST(ImageCopies, ZeroMeansOneOnlyAlongAMissingAxis) {
  const image_descriptor image = floats({3, 2, 0});
  const image_mem memory(image, queue);
  count_into(queue, memory.get_handle());
  const float texels[] = {-1, -2, -3};
  queue.ext_oneapi_copy(texels, {1, 0, 0}, {2, 0, 0}, memory.get_handle(), {1, 1, 0}, image,
                        {2, 1, 0});
  queue.ext_oneapi_copy(texels, {0, 0, 0}, {3, 1, 0}, memory.get_handle(), {0, 0, 0}, image,
                        {3, 0, 1});
  queue.ext_oneapi_copy(texels, {0, 0, 0}, {0, 0, 0}, memory.get_handle(), {0, 2, 0}, image,
                        {0, 1, 1});
  EXPECT_THAT(contents(queue, memory.get_handle()), ElementsAre(1, 2, 3, 4, -2, -3));
}

DEVICE_TEST(ImageCopies, LevelsAndLayersAreViews) {
  const image_descriptor image = floats({5, 2, 0}, image_type::mipmap, 3, 2);
  const image_mem memory(image, queue);
  for (unsigned level = 0; level < 3; ++level)
    count_into(queue, memory.get_mip_level_mem_handle(level), 100.0F * level);
  const image_mem_handle middle = memory.get_mip_level_mem_handle(1);
  EXPECT_EQ(get_image_range(middle, queue), sycl::range(2, 1, 0));
  count_into(queue, get_layer_mem_handle(middle, 1, queue), 7);

  EXPECT_EQ(contents(queue, memory.get_mip_level_mem_handle(0)), counting(20, 0));
  EXPECT_THAT(contents(queue, middle), ElementsAre(100, 101, 7, 8));
  EXPECT_THAT(contents(queue, memory.get_mip_level_mem_handle(2)), ElementsAre(200, 201));
}

DEVICE_TEST(ImageCopies, EventsOrderThemOnAnyQueue) {
  sycl::queue unordered(device);
  const image_descriptor image = floats({4, 2, 0});
  const image_mem first(image, unordered);
  const image_mem second(image, unordered);
  std::vector<float> source(8);
  std::vector<float> result(8);
  std::promise<void> gate;

  sycl::event last = unordered.submit([&](sycl::handler &commands) {
    commands.host_task([&] {
      gate.get_future().wait();
      std::iota(source.begin(), source.end(), 1);
    });
  });
  last = unordered.ext_oneapi_copy(source.data(), first.get_handle(), image, last);
  last = queue.ext_oneapi_copy(first.get_handle(), image, second.get_handle(), image, {last});
  last = unordered.ext_oneapi_copy(second.get_handle(), result.data(), image, std::vector{last});
  gate.set_value();
  last.wait();
  EXPECT_EQ(result, counting(8));
}

DEVICE_TEST(ImageCopies, AGraphRunsThemAndKeepsTheirImages) {
  const image_descriptor image = floats({4, 2, 0});
  std::vector<float> source(8);
  auto *result = shared<float>(8);
  command_graph graph(queue);
  {
    const image_mem first(image, queue);
    const image_mem second(image, queue);
    graph.begin_recording(queue);
    queue.ext_oneapi_copy(source.data(), first.get_handle(), image);
    queue.ext_oneapi_copy(first.get_handle(), image, second.get_handle(), image);
    queue.ext_oneapi_copy(second.get_handle(), result, image);
    graph.end_recording();
  }
  EXPECT_EQ(graph.get_nodes().at(1).get_type(), node_type::memcpy);
  const auto executable = graph.finalize();
  for (const float first : {1.0F, 50.0F}) {
    std::iota(source.begin(), source.end(), first);
    queue.ext_oneapi_graph(executable);
    EXPECT_EQ(read(result, 8), source);
  }
}

DEVICE_TEST(ImageQueries, SayWhatMemoryCanHoldAnImage) {
  constexpr auto usm = image_memory_handle_type::usm_pointer;
  constexpr auto opaque = image_memory_handle_type::opaque_handle;
  const image_descriptor mipmap = floats({8, 8, 0}, image_type::mipmap, 2);
  EXPECT_THAT(get_image_memory_support(floats({8, 8, 0}), queue), ElementsAre(usm, opaque));
  EXPECT_THAT(get_image_memory_support(floats({1 << 20, 0, 0}), queue), ElementsAre(usm));
  EXPECT_THAT(get_image_memory_support(floats({8, 8, 8}), queue), ElementsAre(opaque));
  EXPECT_THAT(get_image_memory_support({{8, 8}, 3, Channel::fp32}, queue), ElementsAre());
  EXPECT_TRUE(is_image_handle_supported<sampled_image_handle>(mipmap, opaque, queue));
  EXPECT_FALSE(is_image_handle_supported<sampled_image_handle>(mipmap, usm, queue));
  EXPECT_FALSE(is_image_handle_supported<unsampled_image_handle>(mipmap, opaque, queue));
  EXPECT_TRUE(device.has(sycl::aspect::ext_oneapi_bindless_images));
  EXPECT_EQ(device.get_info<info::device::mipmap_max_anisotropy>(), 16);
}

DEVICE_TEST(ImageQueries, CopiesOfAnImageMemShareIt) {
  image_mem memory;
  {
    const image_mem original({{8, 4}, 2, Channel::fp16, image_type::mipmap, 4}, queue);
    memory = original;
    EXPECT_EQ(std::hash<image_mem>()(memory), std::hash<image_mem>()(original));
    EXPECT_TRUE(memory == original && memory != image_mem());
  }
  EXPECT_EQ(memory.get_range(), sycl::range(8, 4, 0));
  EXPECT_EQ(memory.get_channel_order(), sycl::image_channel_order::rg);
  EXPECT_EQ(memory.get_device(), device);
  const image_descriptor last = memory.get_descriptor().get_mip_level_desc(3);
  EXPECT_EQ(last.type, image_type::standard);
  EXPECT_EQ(get_image_range(memory.get_mip_level_mem_handle(3), queue),
            sycl::range(last.width, last.height, last.depth));
}

} // namespace
