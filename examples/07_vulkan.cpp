// Lesson 7: one image that Vulkan and a kernel both draw on, with no copy between them.
//
//   scythe++ 07_vulkan.cpp -lvulkan -o shared && ./shared shared.png
//
// Vulkan paints a sky and exports the image's memory. A kernel puts planets in that sky, and Vulkan
// reads the result back to save it. For the CPU, Vulkan is lavapipe, of mesa-vulkan-drivers.

#include "vulkan/exporter.hpp"

#include <sycl/sycl.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <iostream>

namespace bindless = sycl::ext::oneapi::experimental;

constexpr std::uint32_t width = 960;
constexpr std::uint32_t height = 540;
constexpr VkImageSubresourceLayers whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

/// Stretches four colours over the picture.
void paint_sky(vulkan::Exporter &vulkan, VkImage picture, vulkan::Point done) {
  const std::uint32_t colours[] = {0xff301008, 0xff802840, 0xff6858d0, 0xff70c0ff};
  const vulkan::Image strip =
      vulkan.make_image({VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_TYPE_2D, {1, 4, 1}});
  const vulkan::Buffer stage = vulkan.make_buffer(sizeof colours);
  std::memcpy(stage.data, colours, sizeof colours);
  vulkan.submit([&](VkCommandBuffer commands) {
    const VkBufferImageCopy all{0, 0, 0, whole, {}, {1, 4, 1}};
    vkCmdCopyBufferToImage(commands, stage.handle, strip.handle, VK_IMAGE_LAYOUT_GENERAL, 1, &all);
  });
  vulkan.submit(
      [&](VkCommandBuffer commands) {
        const VkImageBlit stretch{whole, {{}, {1, 4, 1}}, whole, {{}, {width, height, 1}}};
        vkCmdBlitImage(commands, strip.handle, VK_IMAGE_LAYOUT_GENERAL, picture,
                       VK_IMAGE_LAYOUT_GENERAL, 1, &stretch, VK_FILTER_LINEAR);
      },
      {}, done);
}

/// What the sky becomes at a pixel: itself, or a banded planet that is lit from below.
sycl::float4 with_planets(sycl::float4 sky, sycl::float2 pixel) {
  for (const sycl::float3 planet :
       {sycl::float3(620, 240, 170), sycl::float3(300, 150, 55), sycl::float3(170, 330, 25)}) {
    const sycl::float2 at = (pixel - sycl::float2(planet.x(), planet.y())) / planet.z();
    const float cover = sycl::clamp((1 - sycl::length(at)) * planet.z(), 0.0F, 1.0F);
    const sycl::float3 normal(at, sycl::sqrt(sycl::fmax(1 - sycl::dot(at, at), 0.0F)));
    const float light = sycl::fmax(sycl::dot(normal, sycl::float3(-0.6F, 0.55F, 0.58F)), 0.0F);
    const float band = sycl::sin(17 * sycl::dot(normal, sycl::float3(0.3F, 0.9F, -0.3F)));
    const sycl::float4 ground(0.85F + 0.1F * band, 0.68F + 0.14F * band, 0.5F + 0.2F * band, 1);
    sky = sycl::mix(sky, sycl::mix(sky * 0.4F, ground, light), cover);
  }
  return {sky.x(), sky.y(), sky.z(), 1};
}

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : "shared.png";
  sycl::queue queue{sycl::property::queue::in_order()};
  const sycl::device device = queue.get_device();

  // Both must use the same device, which a GPU's UUID tells.
  const vulkan::Uuid uuid = device.get_info<sycl::ext::intel::info::device::uuid>();
  vulkan::Exporter vulkan(device.is_cpu() ? nullptr : &uuid);
  const vulkan::Image picture =
      vulkan.make_image({VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_TYPE_2D, {width, height, 1}});

  // The import takes the descriptor, and closes it.
  const bindless::external_mem memory = bindless::import_external_memory<bindless::resource_fd>(
      {{vulkan.descriptor_of(picture.memory)},
       bindless::external_mem_handle_type::opaque_fd,
       picture.memory.bytes},
      queue);
  const bindless::image_descriptor shape({width, height}, 4, sycl::image_channel_type::unorm_int8);
  const bindless::image_mem_handle texels =
      bindless::map_external_image_memory(memory, shape, queue);
  const bindless::unsampled_image_handle image = bindless::create_image(texels, shape, queue);

  // On a GPU, a timeline semaphore passes the image to and fro: at 1 it has a sky, at 2 planets.
  // Lavapipe exports no semaphore, so there the host waits for each in turn.
  VkSemaphore timeline = VK_NULL_HANDLE;
  bindless::external_semaphore turn{};
  if (vulkan.exports_semaphores()) {
    timeline = vulkan.make_semaphore(VK_SEMAPHORE_TYPE_TIMELINE);
    turn = bindless::import_external_semaphore<bindless::resource_fd>(
        {{vulkan.descriptor_of(timeline)}, bindless::external_semaphore_handle_type::timeline_fd},
        queue);
  }

  paint_sky(vulkan, picture.handle, {timeline, 1});
  if (timeline)
    queue.ext_oneapi_wait_external_semaphore(turn, 1);
  else
    vulkan.finish();
  queue.parallel_for<class draw>(sycl::range(height, width), [=](sycl::id<2> id) {
    const sycl::int2 at(id[1], id[0]);
    const sycl::float4 sky = bindless::fetch_image<sycl::float4>(image, at);
    bindless::write_image(image, at, with_planets(sky, at.convert<float>()));
  });
  if (timeline)
    queue.ext_oneapi_signal_external_semaphore(turn, 2);
  else
    queue.wait();

  const vulkan::Buffer saved = vulkan.make_buffer(width * height * 4);
  vulkan.submit(
      [&](VkCommandBuffer commands) {
        const VkBufferImageCopy all{0, 0, 0, whole, {}, {width, height, 1}};
        vkCmdCopyImageToBuffer(commands, picture.handle, VK_IMAGE_LAYOUT_GENERAL, saved.handle, 1,
                               &all);
      },
      {timeline, 2});
  vulkan.finish();

  if (timeline)
    bindless::release_external_semaphore(turn, queue);
  bindless::destroy_image_handle(image, queue);
  bindless::unmap_external_image_memory(texels, shape.type, queue);
  bindless::release_external_memory(memory, queue);

  // A row starts with Vulkan's sky, and the kernel has changed that where the row meets a planet.
  const std::uint32_t *row = static_cast<const std::uint32_t *>(saved.data) + 240 * width;
  const std::uint32_t top_left = *static_cast<const std::uint32_t *>(saved.data);
  const bool has_both = top_left == 0xff301008 && row[0] == row[400] && row[0] != row[560];
  if (!has_both || stbi_write_png(path, width, height, 4, saved.data, 0) == 0) {
    std::cerr << path << (has_both ? ": cannot write\n" : " lacks the sky or the planets\n");
    return 1;
  }
  std::cout << "Vulkan and a kernel drew " << path << " on "
            << device.get_info<sycl::info::device::name>() << '\n';
}
