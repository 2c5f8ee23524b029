// That each kind of handle leads kernels to the right texels.

#include "bindless.hpp"

#include <future>

namespace {

using namespace scythe::test::bindless;
using testing::ElementsAre;

struct Probe {
  sycl::queue &queue;
  float *result;

  float fetch(unsampled_image_handle image, int x, int y) const {
    queue.single_task([=, out = result] { *out = fetch_image<float>(image, sycl::int2(x, y)); });
    return finish(image);
  }
  float sample(sampled_image_handle image, float x, float y) const {
    queue.single_task([=, out = result] { *out = sample_image<float>(image, sycl::float2(x, y)); });
    return finish(image);
  }
  float sample(sampled_image_handle image, float x) const {
    queue.single_task([=, out = result] { *out = sample_image<float>(image, x); });
    return finish(image);
  }
  float fetch(sampled_image_handle image, int x) const {
    queue.single_task([=, out = result] { *out = fetch_image<float>(image, x); });
    return finish(image);
  }

  /// The kernel may still be running when its image is destroyed.
  template <typename Handle> float finish(Handle image) const {
    destroy_image_handle(image, queue);
    queue.wait();
    return *result;
  }
};

void write(sycl::queue &queue, unsampled_image_handle image, int x, int y, float value) {
  queue.single_task([=] { write_image(image, sycl::int2(x, y), value); });
  destroy_image_handle(image, queue);
}

DEVICE_TEST(ImageHandles, OfALevel) {
  const Probe probe{queue, shared<float>()};
  const image_mem memory(floats({8, 4, 0}, image_type::mipmap, 3), queue);
  const image_mem_handle level = memory.get_mip_level_mem_handle(1);
  const image_descriptor image = memory.get_descriptor().get_mip_level_desc(1);
  count_into(queue, level);
  write(queue, create_image(level, image, queue), 3, 0, -1);
  EXPECT_EQ(probe.fetch(create_image(level, image, queue), 1, 1), 6);
  EXPECT_EQ(probe.sample(create_image(level, nearest(), image, queue), 9, 0), -1);
}

DEVICE_TEST(ImageHandles, OfALayerOrAFace) {
  const Probe probe{queue, shared<float>()};
  for (const image_type type : {image_type::array, image_type::cubemap}) {
    SCOPED_TRACE(static_cast<int>(type));
    const image_mem memory(floats({2, 2, 0}, type, 1, 6), queue);
    const image_mem_handle layer = get_layer_mem_handle(memory.get_handle(), 4, queue);
    const image_descriptor image = floats({2, 2, 0});
    count_into(queue, memory.get_handle());
    write(queue, create_image(layer, image, queue), 1, 0, -1);
    EXPECT_EQ(contents(queue, memory.get_handle())[17], -1);
    EXPECT_EQ(probe.fetch(create_image(layer, image, queue), 0, 1), 19);
    if (type == image_type::array)
      EXPECT_EQ(probe.sample(create_image(layer, nearest(), image, queue), 1.5F, 1.5F), 20);
  }
}

DEVICE_TEST(ImageHandles, AliasPitchedUsm) {
  const Probe probe{queue, shared<float>()};
  const image_descriptor image = floats({3, 2, 0});
  auto *texels = shared<float>(11);
  const sampled_image_handle sampled = create_image(texels, 32, nearest(), image, queue);
  write(queue, create_image(texels, 32, image, queue), 2, 1, 7);
  write(queue, create_image(texels, 32, image, queue), 3, 0, 8);
  EXPECT_THAT(read(texels, 11), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7));
  EXPECT_EQ(probe.sample(sampled, 2.5F, 1.5F), 7);
}

DEVICE_TEST(ImageHandles, AliasALongRow) {
  const Probe probe{queue, shared<float>()};
  for (const int width : {5, 131072, 1 << 20}) {
    auto *texels = shared<float>(width);
    const auto open = [&] {
      return create_image(texels, 0, nearest(), floats(sycl::range<3>(width, 0, 0)), queue);
    };
    texels[width - 1] = 3;
    EXPECT_EQ(probe.fetch(open(), width - 1), 3) << width;
    EXPECT_EQ(probe.fetch(open(), width), 0) << width;
    EXPECT_EQ(probe.sample(open(), static_cast<float>(width) - 0.5F), 3) << width;
  }
}

DEVICE_TEST(ImageHandles, OfAVeryLongRowIgnoreTheirSampler) {
  const Probe probe{queue, shared<float>()};
  auto *texels = shared<float>(131073, 1);
  texels[2] = 3;
  const auto open = [&] {
    return create_image(texels, 0,
                        {sycl::addressing_mode::repeat,
                         sycl::coordinate_normalization_mode::normalized,
                         sycl::filtering_mode::linear},
                        floats({131073, 0, 0}), queue);
  };
  EXPECT_EQ(probe.sample(open(), 2.1F), 3);
  EXPECT_EQ(probe.sample(open(), -0.5F), 0);
}

DEVICE_TEST(ImageHandles, AddressEachAxisByItself) {
  const Probe probe{queue, shared<float>()};
  const image_mem plane(floats({2, 2, 0}), queue);
  count_into(queue, plane.get_handle());
  sycl::addressing_mode modes[] = {sycl::addressing_mode::repeat, sycl::addressing_mode::clamp,
                                   sycl::addressing_mode::clamp};
  const bindless_image_sampler sampler(modes, sycl::coordinate_normalization_mode::normalized,
                                       sycl::filtering_mode::linear);
  const auto open = [&](const image_mem &memory) {
    return create_image(memory, sampler, memory.get_descriptor(), queue);
  };
  EXPECT_EQ(probe.sample(open(plane), 1.25F, 0.75F), 3);
  EXPECT_EQ(probe.sample(open(plane), 0.25F, 1.75F), 0);

  // The border of the axis that a row lacks takes no weight.
  const image_mem row(floats({2, 0, 0}), queue);
  count_into(queue, row.get_handle());
  EXPECT_EQ(probe.sample(open(row), 1), 1.5F);
}

DEVICE_TEST(ImageHandles, OfTheWidestRows) {
  const image_descriptor row = floats({32768, 0, 0});
  const image_mem alone(row, queue);
  const image_mem layers(floats({32768, 0, 0}, image_type::array, 1, 2), queue);
  for (const image_mem_handle memory :
       {alone.get_handle(), get_layer_mem_handle(layers.get_handle(), 1, queue)}) {
    const unsampled_image_handle image = create_image(memory, row, queue);
    queue.single_task([=] { write_image(image, 32767, 5.0F); });
    destroy_image_handle(image, queue);
    EXPECT_EQ(contents(queue, memory).back(), 5);
  }

  const image_mem wider(floats({131072, 0, 0}), queue);
  count_into(queue, wider.get_handle());
  const Probe probe{queue, shared<float>()};
  EXPECT_EQ(probe.fetch(create_image(wider, nearest(), wider.get_descriptor(), queue), 131071),
            131072);
}

DEVICE_TEST(ImageHandles, LastForWorkThatIsHeldBack) {
  const image_descriptor image = floats({2, 2, 0});
  const image_mem_handle memory = alloc_image_mem(image, queue);
  count_into(queue, memory);
  auto *result = shared<float>(4);
  std::promise<void> gate;
  queue.submit([&](sycl::handler &commands) {
    commands.host_task([opened = gate.get_future().share()] { opened.wait(); });
  });
  write(queue, create_image(memory, image, queue), 1, 1, -1);
  queue.ext_oneapi_copy(memory, result, image);
  free_image_mem(memory, image.type, queue);

  // These would take over the memory and the handle, if those were free.
  sycl::queue other(device);
  for (int round = 0; round < 600; ++round) {
    const image_mem successor(image, other);
    count_into(other, successor.get_handle(), 50);
    destroy_image_handle(create_image(successor, image, other), other);
  }
  gate.set_value();
  EXPECT_THAT(read(result, 4), ElementsAre(1, 2, 3, -1));
}

} // namespace
