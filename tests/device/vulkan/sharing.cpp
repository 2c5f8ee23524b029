// Memory and semaphores that a real Vulkan driver exports: lavapipe for the CPU, or the GPU's own.
#include "compat/current.hpp"
#include "external/files.hpp"
#include "vulkan/exporter.hpp"

#include <dpct/bindless_images.hpp>

#include <thread>

namespace scythe::test {
namespace {

using namespace bindless;
using Words = std::vector<std::uint32_t>;

/// Null if the device cannot import.
std::unique_ptr<vulkan::Exporter> exporter_for(const sycl::device &device) {
  if (!device.has(sycl::aspect::ext_oneapi_external_memory_import))
    return nullptr;
  if (device.is_cpu())
    return std::make_unique<vulkan::Exporter>(nullptr);
  const vulkan::Uuid uuid = device.get_info<sycl::ext::intel::info::device::uuid>();
  return std::make_unique<vulkan::Exporter>(&uuid);
}

void add_one(sycl::queue &queue, std::uint32_t *words, std::size_t count) {
  queue.parallel_for(count, [=](sycl::id<1> i) { ++words[i]; });
}

COMPAT_TEST(Vulkan, ABufferIsSharedFromAnOffset) {
  const auto vulkan = exporter_for(device);
  if (!vulkan)
    GTEST_SKIP() << "this device imports no memory";
  const vulkan::Buffer buffer = vulkan->make_buffer(4000);
  auto *seen = static_cast<std::uint32_t *>(buffer.data);
  std::iota(seen, seen + 1000, 0);
  const external_mem memory =
      import_memory(vulkan->descriptor_of(buffer.memory), buffer.memory.bytes, queue);
  void *part = map_external_linear_memory(memory, 400, 8, queue);
  add_one(queue, static_cast<std::uint32_t *>(part), 2);
  unmap_external_linear_memory(part, queue);
  release_external_memory(memory, queue);
  EXPECT_EQ(Words(seen + 99, seen + 103), Words({99, 101, 102, 102}));

  const int before = open_descriptors();
  EXPECT_FAILS(import_memory(vulkan->descriptor_of(buffer.memory), 64 << 20, queue), "too small");
  EXPECT_EQ(open_descriptors(), before);
}

/// One level of an image, with all its layers, as Vulkan copies it.
class Level {
public:
  Level(vulkan::Exporter &vulkan, const vulkan::Image &image, const vulkan::ImageShape &shape,
        std::uint32_t number)
      : size{std::max(shape.extent.width >> number, 1U),
             std::max(shape.extent.height >> number, 1U),
             std::max(shape.extent.depth >> number, 1U)},
        count(std::size_t{size.width} * size.height * size.depth * shape.layers), vulkan_(vulkan),
        image_(image.handle), stage_(vulkan.make_buffer(4 * count)),
        region_{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, number, 0, shape.layers}, {}, size} {}

  void write(const Words &words) {
    std::memcpy(stage_.data, words.data(), 4 * count);
    vulkan_.submit([&](VkCommandBuffer commands) {
      vkCmdCopyBufferToImage(commands, stage_.handle, image_, VK_IMAGE_LAYOUT_GENERAL, 1, &region_);
    });
    vulkan_.finish();
  }

  Words read() {
    vulkan_.submit([&](VkCommandBuffer commands) {
      vkCmdCopyImageToBuffer(commands, image_, VK_IMAGE_LAYOUT_GENERAL, stage_.handle, 1, &region_);
    });
    vulkan_.finish();
    const auto *words = static_cast<std::uint32_t *>(stage_.data);
    return {words, words + count};
  }

  const VkExtent3D size;
  const std::size_t count;

private:
  vulkan::Exporter &vulkan_;
  VkImage image_;
  vulkan::Buffer stage_;
  VkBufferImageCopy region_;
};

/// Replaces each texel of a plane with the complement of what the texture units read there.
void invert(sycl::queue &queue, dpct::experimental::image_mem_wrapper *plane) {
  const auto texture = dpct::experimental::create_bindless_image(plane, dpct::sampling_info());
  const auto surface = dpct::experimental::create_bindless_image(plane);
  queue.parallel_for(sycl::range(plane->get_range()[1], plane->get_range()[0]), [=](sycl::id<2> i) {
    const sycl::int2 at(i[1], i[0]);
    write_image(surface, at, ~sample_image<std::uint32_t>(texture, at.convert<float>() + 0.5F));
  });
  dpct::experimental::destroy_bindless_image(texture);
  dpct::experimental::destroy_bindless_image(surface);
}

void check_image(vulkan::Exporter &vulkan, sycl::queue &queue, const vulkan::ImageShape &shape) {
  const auto [width, height, depth] = shape.extent;
  SCOPED_TRACE(
      testing::PrintToString(std::tuple(width, height, depth, shape.levels, shape.layers)));
  const vulkan::Image image = vulkan.make_image(shape, 65536);
  dpct::experimental::external_mem_img_desc content;
  content.set_size({width, shape.type == VK_IMAGE_TYPE_1D ? 0 : height,
                    shape.type == VK_IMAGE_TYPE_3D ? depth
                    : shape.layers > 1             ? shape.layers
                                                   : 0});
  content.set_image_channel(dpct::image_channel::create<std::uint32_t>());
  content.set_image_type(shape.layers > 1 ? image_type::array : image_type::standard);
  content.set_num_levels(shape.levels);
  content.set_mem_offset(image.offset);
  dpct::experimental::external_mem_wrapper resource(vulkan.descriptor_of(image.memory),
                                                    image.memory.bytes, content);
  resource.map_resource(queue);

  for (std::uint32_t number = 0; number < shape.levels; ++number) {
    Level level(vulkan, image, shape, number);
    Words words(level.count);
    std::iota(words.begin(), words.end(), number << 24);
    level.write(words);
    const auto *all = resource.get_mapped_mipmapped_array()->get_mip_level(number);
    Words copied(level.count);
    queue.ext_oneapi_copy(all->get_handle(), copied.data(), all->get_desc()).wait();
    EXPECT_TRUE(copied == words) << "at level " << number;
    if (shape.type != VK_IMAGE_TYPE_2D)
      continue;

    invert(queue, resource.get_sub_resource_mapped_array(shape.layers - 1, number));
    queue.wait();
    for (std::size_t i = level.count - level.count / shape.layers; i < level.count; ++i)
      words[i] = ~words[i];
    EXPECT_TRUE(level.read() == words) << "in the last layer of level " << number;
  }
}

COMPAT_TEST(Vulkan, EveryLevelAndLayerOfAnImageIsShared) {
  const auto vulkan = exporter_for(device);
  if (!vulkan)
    GTEST_SKIP() << "this device imports no memory";
  constexpr VkFormat format = VK_FORMAT_R32_UINT;
  for (const vulkan::ImageShape &shape :
       std::vector<vulkan::ImageShape>{{format, VK_IMAGE_TYPE_2D, {37, 21, 1}},
                                       {format, VK_IMAGE_TYPE_2D, {37, 21, 1}, 3, 1},
                                       {format, VK_IMAGE_TYPE_2D, {37, 21, 1}, 1, 3},
                                       {format, VK_IMAGE_TYPE_2D, {37, 21, 1}, 3, 3},
                                       {format, VK_IMAGE_TYPE_2D, {1000, 130, 1}, 4, 2},
                                       {format, VK_IMAGE_TYPE_1D, {100, 1, 1}, 3, 4},
                                       {format, VK_IMAGE_TYPE_3D, {20, 13, 6}, 2, 1}})
    check_image(*vulkan, queue, shape);
}

// The queue's part is submitted first, and has a kernel's first launch, so nothing in it may block.
COMPAT_TEST(Vulkan, BothKindsOfSemaphoreOrderAQueueAgainstVulkan) {
  const auto vulkan = exporter_for(device);
  if (!vulkan || !vulkan->exports_semaphores())
    GTEST_SKIP() << "Vulkan exports no semaphores for this device";
  const vulkan::Buffer buffer = vulkan->make_buffer(8);
  const external_mem memory =
      import_memory(vulkan->descriptor_of(buffer.memory), buffer.memory.bytes, queue);
  auto *word = static_cast<std::uint32_t *>(map_external_linear_memory(memory, 0, 4, queue));

  for (const bool is_timeline : {true, false}) {
    const VkSemaphoreType type =
        is_timeline ? VK_SEMAPHORE_TYPE_TIMELINE : VK_SEMAPHORE_TYPE_BINARY;
    const VkSemaphore filled = vulkan->make_semaphore(type);
    const VkSemaphore doubled = vulkan->make_semaphore(type);
    const auto start = import_semaphore(vulkan->descriptor_of(filled), is_timeline, queue);
    const auto end = import_semaphore(vulkan->descriptor_of(doubled), is_timeline, queue);
    for (std::uint32_t turn = 1; turn <= 3; ++turn) {
      const auto run = [&](auto... value) {
        queue.ext_oneapi_wait_external_semaphore(start, value...);
        queue.single_task([=] { *word *= 2; });
        queue.ext_oneapi_signal_external_semaphore(end, value...);
      };
      is_timeline ? run(std::uint64_t{turn}) : run();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      vulkan->submit(
          [&](VkCommandBuffer commands) { vkCmdFillBuffer(commands, buffer.handle, 0, 4, turn); },
          {}, {filled, turn});
      const VkBufferCopy onward{0, 4, 4};
      vulkan->submit(
          [&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, buffer.handle, buffer.handle, 1, &onward);
          },
          {doubled, turn});
      vulkan->finish();
      EXPECT_EQ(static_cast<std::uint32_t *>(buffer.data)[1], 2 * turn);
    }
    release_external_semaphore(start, queue);
    release_external_semaphore(end, queue);
  }
  unmap_external_linear_memory(word, queue);
  release_external_memory(memory, queue);
}

} // namespace
} // namespace scythe::test
