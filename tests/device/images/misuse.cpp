// Bad input to the host's side of bindless images, and the life of images.

#include "bindless.hpp"

#include <future>
#include <malloc.h>

#define EXPECT_REFUSED(call, expected, text)                                                       \
  expect_refused([&] { call; }, sycl::errc::expected, text)

namespace {

using namespace scythe::test::bindless;

void expect_refused(const std::function<void()> &call, sycl::errc code, const std::string &text) {
  try {
    call();
    ADD_FAILURE() << "nothing was thrown that says: " << text;
  } catch (const sycl::exception &error) {
    EXPECT_THAT(error.what(), testing::HasSubstr(text));
    EXPECT_EQ(error.code(), code) << error.what();
  }
}

TEST(ImageMisuse, DescriptorsThatContradictThemselves) {
  const auto make = [](sycl::range<3> size, image_type type, unsigned levels, unsigned layers) {
    return image_descriptor(size, 1, Channel::fp32, type, levels, layers);
  };
  EXPECT_REFUSED(image_descriptor({4, 4}, 5, Channel::fp32), invalid, "5 channels");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::standard, 2, 1), invalid, "2 levels");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::mipmap, 1, 1), invalid, "image_type::standard");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::array, 1, 0), invalid, "at least one layer");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::array, 2, 2), invalid, "layers or levels");
  EXPECT_REFUSED(make({4, 4, 4}, image_type::array, 1, 2), invalid, "cannot have layers");
  EXPECT_REFUSED(make({4, 2, 0}, image_type::cubemap, 1, 6), invalid, "square faces");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::cubemap, 1, 12), invalid, "not 12");
  EXPECT_REFUSED(make({4, 0, 0}, image_type::gather, 1, 1), invalid, "two dimensions");
  EXPECT_REFUSED(make({4, 4, 0}, image_type::mipmap, 2, 1).get_mip_level_desc(2), invalid,
                 "no level 2");
  EXPECT_REFUSED(image_mem().get_handle(), invalid, "no memory");
}

DEVICE_TEST(ImageMisuse, SizesAndFormats) {
  const auto refuses = [&](const image_descriptor &image, const char *text) {
    EXPECT_REFUSED(alloc_image_mem(image, queue), memory_allocation, text);
  };
  const std::size_t width = device.get_info<sycl::info::device::image2d_max_width>();
  const std::size_t depth = device.get_info<sycl::info::device::image3d_max_depth>();
  const unsigned layers = device.get_info<sycl::info::device::image_max_array_size>();
  for (const image_descriptor &largest : {floats({width, 1, 0}), floats({1, 1, depth}),
                                          floats({1, 1, 0}, image_type::array, 1, layers)})
    EXPECT_NO_THROW(image_mem(largest, queue));
  refuses(floats({width + 1, 1, 0}), "limit of 131072x65536");
  refuses(floats({1, 1, depth + 1}), "limit of 16384x16384x16384");
  refuses(floats({SIZE_MAX, SIZE_MAX, 0}), "limit");
  refuses(floats({1, 1, 0}, image_type::array, 1, layers + 1), "limit of 2048 layers");
  refuses(floats({32769, 1, 0}, image_type::mipmap, 2), "limit of 32768x32768");
  refuses(floats({8, 4, 0}, image_type::mipmap, 5), "after 4 levels");
  refuses(floats({0, 4, 0}), "no texels");
  refuses(floats({4, 0, 4}), "no texels");
  refuses({{4, 4}, 3, Channel::fp32}, "3 channels");
  refuses({{4, 4}, 1, Channel::unorm_short_565}, "unorm_short_565");
  refuses({{depth, depth, depth}, 4, Channel::fp32}, "no room");
  const image_descriptor row = floats({32769, 0, 0});
  EXPECT_REFUSED(create_image(image_mem(row, queue), row, queue), runtime, "limit of 32768");

  std::size_t pitch = 0;
  EXPECT_REFUSED(pitched_alloc_device(&pitch, SIZE_MAX, 2, 4, queue), memory_allocation, "no room");
  EXPECT_REFUSED(pitched_alloc_device(&pitch, 0, 2, 4, queue), memory_allocation, "may be 0");
  EXPECT_REFUSED(pitched_alloc_device(&pitch, floats({4, 4, 4}), queue), memory_allocation,
                 "alloc_image_mem");
  EXPECT_REFUSED(pitched_alloc_device(nullptr, 4, 2, 4, queue), invalid, "null");
}

DEVICE_TEST(ImageMisuse, LevelsAndLayers) {
  const image_descriptor image = floats({4, 4, 0}, image_type::mipmap, 2, 3);
  const image_mem memory(image, queue);
  const image_mem_handle level = memory.get_mip_level_mem_handle(1);
  EXPECT_REFUSED(memory.get_mip_level_mem_handle(2), invalid, "no level 2");
  EXPECT_REFUSED(get_mip_level_mem_handle(level, 0, queue), invalid, "no mipmap");
  EXPECT_REFUSED(get_layer_mem_handle(level, 3, queue), invalid, "no layer 3");
  EXPECT_REFUSED(get_layer_mem_handle(memory.get_handle(), 0, queue), invalid, "choose a level");
  EXPECT_REFUSED(free_image_mem(level, image_type::array, queue), memory_allocation, "only a view");
  EXPECT_REFUSED(contents(queue, memory.get_handle()), invalid, "whole mipmap");
  EXPECT_REFUSED(create_image(memory, image, queue), runtime, "only be sampled");
  EXPECT_REFUSED(create_image(level, nearest(), image, queue), runtime, "holds a 2x2 image");

  const image_mem cube(floats({4, 4, 0}, image_type::cubemap, 1, 6), queue);
  const image_mem_handle face = get_layer_mem_handle(cube.get_handle(), 1, queue);
  EXPECT_REFUSED(create_image(face, nearest(), floats({4, 4, 0}), queue), runtime, "by itself");
}

DEVICE_TEST(ImageMisuse, ImagesOverUsm) {
  const image_descriptor image = floats({16, 4, 0});
  auto *texels = shared<float>(1 << 18);
  char *start = reinterpret_cast<char *>(texels);
  std::vector<float> plain(64);
  const auto refuses = [&](void *address, std::size_t pitch, const char *text) {
    EXPECT_REFUSED(create_image(address, pitch, nearest(), image, queue), runtime, text);
  };
  refuses(texels, 32, "less than a row");
  refuses(texels, 68, "no multiple of 32");
  refuses(texels, 1 << 22, "exceeds the limit");
  refuses(texels, 1 << 19, "allocation ends");
  refuses(start + 2, 64, "middle of a texel");
  refuses(start + 64, 64, "multiple of 512");
  refuses(plain.data(), 64, "not USM");
  refuses(nullptr, 64, "not USM");
  EXPECT_REFUSED(create_image(texels, 66, image, queue), runtime, "no multiple of 4");
  EXPECT_REFUSED(create_image(texels, 64, floats({4, 4, 4}), queue), runtime, "alloc_image_mem");

  bindless_image_sampler sampler = nearest();
  sampler.max_anisotropy = NAN;
  EXPECT_REFUSED(create_image(texels, 64, sampler, image, queue), runtime, "NaN");
}

DEVICE_TEST(ImageMisuse, CopiesChangeNothing) {
  const image_descriptor image = floats({4, 3, 0});
  const image_mem owner(image, queue);
  const image_mem other({{4, 3}, 2, Channel::fp32}, queue);
  const image_mem_handle memory = owner.get_handle();
  count_into(queue, memory);
  auto *texels = shared<float>(12, -1);
  const auto upload = [&](sycl::range<3> from, sycl::range<3> to, sycl::range<3> size) {
    queue.ext_oneapi_copy(texels, from, {4, 3, 0}, memory, to, image, size);
  };
  EXPECT_REFUSED(upload({0, 0, 0}, {1, 0, 0}, {4, 1, 1}), invalid, "not fit in the destination");
  EXPECT_REFUSED(upload({0, 0, 0}, {0, 0, 1}, {1, 1, 1}), invalid, "not fit in the destination");
  EXPECT_REFUSED(upload({0, 0, 0}, {SIZE_MAX, 0, 0}, {2, 1, 1}), invalid, "not fit");
  EXPECT_REFUSED(upload({0, 2, 0}, {0, 0, 0}, {1, 2, 1}), invalid, "not fit in the source");
  EXPECT_REFUSED(upload({0, 0, 1}, {0, 0, 0}, {1, 1, 1}), invalid, "allocation ends");
  EXPECT_REFUSED(upload({0, 0, SIZE_MAX}, {0, 0, 0}, {1, 1, 1}), invalid, "no memory could hold");

  EXPECT_REFUSED(queue.ext_oneapi_copy(nullptr, memory, image), invalid, "null");
  EXPECT_REFUSED(queue.ext_oneapi_copy(memory, texels + 1, image), invalid, "allocation ends");
  EXPECT_REFUSED(queue.ext_oneapi_copy(texels, memory, floats({4, 2, 0})), invalid, "holds a 4x3");
  EXPECT_REFUSED(queue.ext_oneapi_copy(memory, image, texels, image, 12), invalid, "rows take 16");
  EXPECT_REFUSED(queue.ext_oneapi_copy(memory, image, texels, image, 18), invalid,
                 "splits a texel");
  EXPECT_REFUSED(queue.ext_oneapi_copy(texels, texels, image, 32), invalid, "unclear");
  EXPECT_REFUSED(queue.ext_oneapi_copy(other.get_handle(), other.get_descriptor(), memory, image),
                 invalid, "differ in size");
  EXPECT_REFUSED(
      queue.ext_oneapi_copy(memory, {0, 0, 0}, image, memory, {1, 1, 0}, image, {2, 2, 1}), invalid,
      "overlap");
  EXPECT_EQ(contents(queue, memory), counting(12));
  EXPECT_THAT(read(texels, 12), testing::Each(-1));
}

DEVICE_TEST(ImageMisuse, UnknownAndStaleHandles) {
  const image_descriptor image = floats({4, 4, 0});
  const image_mem_handle freed = alloc_image_mem(image, queue);
  const unsampled_image_handle unsampled = create_image(freed, image, queue);
  const sampled_image_handle sampled = create_image(freed, nearest(), image, queue);
  EXPECT_REFUSED(destroy_image_handle(sampled_image_handle(unsampled.raw_handle), queue), invalid,
                 "no sampled image");
  destroy_image_handle(unsampled, queue);
  destroy_image_handle(sampled, queue);
  free_image_mem(freed, image.type, queue);
  EXPECT_NO_THROW(destroy_image_handle(sampled_image_handle(), queue));

  // By the end, the device has used their addresses and numbers again.
  for (int round = 0; round < 600; ++round) {
    const image_mem memory(image, queue);
    const auto new_unsampled = create_image(memory, image, queue);
    const auto new_sampled = create_image(memory, nearest(), image, queue);
    EXPECT_REFUSED(destroy_image_handle(unsampled, queue), invalid, "destroyed before");
    EXPECT_REFUSED(destroy_image_handle(sampled, queue), invalid, "destroyed before");
    destroy_image_handle(new_unsampled, queue);
    destroy_image_handle(new_sampled, queue);
  }
  for (const image_mem_handle bad : {freed, image_mem_handle{0}, image_mem_handle{0xdeadbeef}}) {
    EXPECT_REFUSED(free_image_mem(bad, image.type, queue), memory_allocation, "freed before");
    EXPECT_REFUSED(create_image(bad, image, queue), runtime, "freed before");
    EXPECT_REFUSED(get_image_range(bad, queue), invalid, "freed before");
    EXPECT_REFUSED(queue.ext_oneapi_copy(shared<float>(16), bad, image), invalid, "freed before");
  }
}

DEVICE_TEST(ImageMisuse, ImagesOfAnotherDevice) {
  const image_mem memory(floats({4, 4, 0}), queue);
  for (const sycl::device &other : sycl::device::get_devices())
    if (other != device)
      EXPECT_REFUSED(get_image_range(memory.get_handle(), sycl::queue(other)), invalid,
                     "another device");
}

void make_and_destroy(sycl::queue &queue, int count) {
  const image_descriptor image = floats({16, 16, 0});
  for (int made = 0; made < count; ++made) {
    const image_mem memory(image, queue);
    destroy_image_handle(create_image(memory, image, queue), queue);
    destroy_image_handle(create_image(memory, nearest(), image, queue), queue);
  }
}

DEVICE_TEST(ImageLife, MemoryStaysLevel) {
  make_and_destroy(queue, 500);
  const std::size_t before = mallinfo2().uordblks;
  constexpr int count = 2000;
  make_and_destroy(queue, count);
  EXPECT_LT(mallinfo2().uordblks, before + 16UL * count);
}

DEVICE_TEST(ImageLife, AnyThreadMakesAndDestroysThem) {
  const image_descriptor image = floats({4, 4, 0});
  const auto work = [&](float first) {
    sycl::queue own(device);
    make_and_destroy(own, 100);
    const image_mem_handle memory = alloc_image_mem(image, own);
    count_into(own, memory, first);
    return memory;
  };
  std::vector<std::future<image_mem_handle>> threads;
  for (const float first : counting(4))
    threads.push_back(std::async(std::launch::async, work, first));
  for (const float first : counting(4)) {
    const image_mem_handle memory = threads[static_cast<int>(first) - 1].get();
    EXPECT_EQ(contents(queue, memory), counting(16, first));
    free_image_mem(memory, image.type, queue);
  }
}

} // namespace
