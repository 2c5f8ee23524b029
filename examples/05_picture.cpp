// Lesson 5: a two-dimensional range, vectors and maths, in a picture of the Mandelbrot set.
//
//   scythe++ 05_picture.cpp -o picture && ./picture picture.png
//
// Neighbouring pixels loop for different lengths of time. You write the code for one pixel, and
// Scythe runs many in the lanes of a vector, switching off those that have finished.

#include <sycl/sycl.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#include <chrono>
#include <iostream>

constexpr int width = 1280;
constexpr int height = 720;

sycl::float2 times(sycl::float2 a, sycl::float2 b) {
  return {a.x() * b.x() - a.y() * b.y(), a.x() * b.y() + a.y() * b.x()};
}

/// The colour of a point: its hue from how soon it escapes, and its light from the slope there.
sycl::float3 shade(sycl::float2 c) {
  sycl::float2 z(0);
  sycl::float2 slope(0);
  for (int step = 0; step < 400; ++step) {
    slope = 2.0F * times(z, slope) + sycl::float2(1, 0);
    z = times(z, z) + c;
    if (sycl::dot(z, z) > 1e4F) {
      const float time = static_cast<float>(step + 4) - sycl::log2(sycl::log2(sycl::dot(z, z)));
      const sycl::float3 hue =
          0.55F + 0.45F * sycl::cos(1.1F * sycl::sqrt(time) + sycl::float3(3.0F, 3.6F, 4.2F));
      const sycl::float2 normal = sycl::normalize(times(z, {slope.x(), -slope.y()}));
      const float light = sycl::dot(normal, sycl::float2(0.6F, 0.8F));
      return hue * (0.72F + 0.28F * sycl::fmax(light, -1.0F));
    }
  }
  return {0.02F, 0.02F, 0.05F};
}

/// The mean of four points.
sycl::uchar4 pixel(int row, int column) {
  sycl::float3 sum(0);
  for (int sample = 0; sample < 4; ++sample) {
    const sycl::int2 point(2 * column + (sample & 1) - width, height - 2 * row - (sample >> 1));
    sum += shade(sycl::float2(-0.7467F, 0.1151F) + 2.5e-6F * point.convert<float>());
  }
  return sycl::float4(sum * (255.0F / 4), 255.0F).convert<unsigned char>();
}

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : "picture.png";
  sycl::queue queue;
  auto *image = sycl::malloc_shared<sycl::uchar4>(width * height, queue);

  // The last dimension varies fastest, so it should be the one that runs along memory.
  const auto start = std::chrono::steady_clock::now();
  queue.parallel_for<class draw>(sycl::range(height, width), [=](sycl::item<2> item) {
    image[item.get_linear_id()] = pixel(static_cast<int>(item[0]), static_cast<int>(item[1]));
  });
  queue.wait();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  // The host can call the same functions. Near the set's edge, rounding changes the outcome.
  int alike = 0;
  for (int row = 0; row < height; ++row)
    alike += std::abs(image[row * width + row].x() - pixel(row, row).x()) < 16;

  const bool is_written = stbi_write_png(path, width, height, 4, image, 0) != 0;
  sycl::free(image, queue);
  if (!is_written || alike < height * 3 / 4) {
    std::cerr << path << (is_written ? " differs from what the host draws\n" : ": cannot write\n");
    return 1;
  }
  std::cout << "Drew " << path << " in " << static_cast<int>(time.count()) << " ms on "
            << queue.get_device().get_info<sycl::info::device::name>() << '\n';
}
