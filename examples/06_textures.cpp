// Lesson 6: textures, in a picture of a chequered floor that runs to the horizon.
//
//   scythe++ 06_textures.cpp -o floor && ./floor floor.png
//
// A texture is an image that is read through a sampler, which wraps coordinates and blends texels.
// The left half of the picture takes the nearest texel, and breaks up in the distance. The right
// half blends the levels of a mipmap. A GPU has units for this, and a CPU draws the same picture.

#include <sycl/sycl.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <iostream>

namespace images = sycl::ext::oneapi::experimental;

constexpr int width = 1024;
constexpr int height = 512;
constexpr unsigned levels = 9;
constexpr int side = 1 << (levels - 1);

images::bindless_image_sampler repeating(sycl::filtering_mode filter, float last_level) {
  return {sycl::addressing_mode::repeat,
          sycl::coordinate_normalization_mode::normalized,
          filter, // between texels
          filter, // between levels
          0,
          last_level,
          1};
}

/// Draws the first level, and makes each of the others from the one before.
void draw_tiles(sycl::queue &queue, const images::image_mem &mipmap) {
  images::unsampled_image_handle finer;
  for (unsigned level = 0; level < levels; ++level) {
    // An unsampled handle reads and writes whole texels, of one level.
    const images::image_descriptor format = mipmap.get_descriptor().get_mip_level_desc(level);
    const images::unsampled_image_handle image =
        images::create_image(mipmap.get_mip_level_mem_handle(level), format, queue);

    queue.parallel_for(sycl::range(format.height, format.width), [=](sycl::id<2> id) {
      // An image's coordinates put x first, and a kernel's put it last.
      const sycl::int2 at(id[1], id[0]);
      sycl::float4 colour(0);
      if (level == 0)
        colour = (at.x() < side / 2) == (at.y() < side / 2) ? sycl::float4(0.9F, 0.8F, 0.6F, 1)
                                                            : sycl::float4(0.1F, 0.2F, 0.4F, 1);
      else
        for (int corner = 0; corner < 4; ++corner)
          colour += images::fetch_image<sycl::float4>(
                        finer, 2 * at + sycl::int2(corner & 1, corner >> 1)) /
                    4;
      images::write_image(image, at, colour);
    });
    images::destroy_image_handle(finer, queue);
    finer = image;
  }
  images::destroy_image_handle(finer, queue);
}

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : "floor.png";
  sycl::queue queue{sycl::property::queue::in_order()};

  // Memory and handles are separate things: one memory may be read in many ways.
  const images::image_descriptor format({side, side}, 4, sycl::image_channel_type::fp32,
                                        images::image_type::mipmap, levels);
  const images::image_mem tiles(format, queue);
  draw_tiles(queue, tiles);
  const images::sampled_image_handle sharp =
      images::create_image(tiles, repeating(sycl::filtering_mode::nearest, 0), format, queue);
  const images::sampled_image_handle smooth =
      images::create_image(tiles, repeating(sycl::filtering_mode::linear, levels), format, queue);

  auto *picture = sycl::malloc_shared<sycl::uchar4>(width * height, queue);
  queue.parallel_for(sycl::range(height, width), [=](sycl::item<2> item) {
    const sycl::float2 pixel(static_cast<float>(item[1]) - width / 2.0F, item[0] + 1);
    const float scale = 3 / pixel.y();
    const sycl::float2 point = scale * sycl::float2(pixel.x(), 700);

    // How far the point moves from one pixel to the next chooses the level.
    const sycl::float2 across(scale, 0);
    const sycl::float2 down = -point / pixel.y();
    // A handle is a plain value, so each work-item may use another.
    const sycl::float4 colour =
        images::sample_mipmap<sycl::float4>(pixel.x() < 0 ? sharp : smooth, point, across, down);
    picture[item.get_linear_id()] = (255 * colour).convert<unsigned char>();
  });
  queue.wait();
  images::destroy_image_handle(sharp, queue);
  images::destroy_image_handle(smooth, queue);

  // At the horizon, the left half shows one colour or the other, and the right half their mean.
  const auto is_mean = [&](int column) { return std::abs(picture[column].x() - 127) <= 1; };
  const bool is_right = !is_mean(0) && is_mean(width - 1);
  const bool is_written = stbi_write_png(path, width, height, 4, picture, 0) != 0;
  sycl::free(picture, queue);
  if (!is_written || !is_right) {
    std::cerr << path << (is_written ? " has the wrong colours\n" : ": cannot write\n");
    return 1;
  }
  std::cout << "Drew " << path << " on " << queue.get_device().get_info<sycl::info::device::name>()
            << '\n';
}
