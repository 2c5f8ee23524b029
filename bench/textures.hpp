// The benchmarks that sample images. Their kernels take the filter as a function, so that SYCL,
// CUDA and the host's check all share them.
#pragma once

#include "problems.hpp"
#include "scene.hpp"

#include <cstdint>

namespace bench {

struct alignas(4) Pixel {
  std::uint8_t channels[4];
};

struct alignas(16) Colour {
  float channels[4];
};

// Each copies `texels`, which are on the device, into a texture with a linear filter and clamped
// coordinates, and returns what submits the kernel. Images are squares, and volumes are cubes.
std::function<void()> image_warp(float *out, const float *texels, int side);
std::function<void()> colour_warp(Colour *out, const Pixel *texels, int side);
std::function<void()> volume_march(float *out, int side, const float *texels, int volume_side);

Problem prepare_image_warp();
Problem prepare_colour_warp();
Problem prepare_volume_march();

/// Turns the picture a little, and bends it as a lens does.
template <typename Sample> BENCH_SHARED auto warped(int x, int y, int side, Sample sample) {
  const float half = 0.5F * side;
  const float u = x + 0.5F - half;
  const float v = y + 0.5F - half;
  const float zoom = 0.9F + 0.1F / (half * half) * (u * u + v * v);
  return sample(half + zoom * (0.98F * u - 0.2F * v), half + zoom * (0.2F * u + 0.98F * v));
}

/// The light that reaches a pixel through a glowing fog.
template <typename Sample>
BENCH_SHARED float marched(int x, int y, int side, int volume_side, const Sample &sample) {
  const float u = (x + 0.5F) / side;
  const float v = (y + 0.5F) / side;
  const Vector step = unit({0.4F * u - 0.1F, 0.4F * v - 0.15F, 1});
  Vector at = Vector{0.1F + 0.6F * u, 0.15F + 0.6F * v, 0} * static_cast<float>(volume_side);
  float light = 0;
  float clarity = 1;
  for (int count = 0; count < volume_side && clarity > 0.01F; ++count, at = at + step) {
    const float density = sample(at.x, at.y, at.z);
    const float absorbed = clarity * density * (8.0F / volume_side);
    light += absorbed * density;
    clarity -= absorbed;
  }
  return light;
}

/// The two texels around a coordinate, for a filter written by hand.
struct Neighbours {
  int first, second;
  float fraction;

  BENCH_SHARED Neighbours(float x, int side) {
    const float below = std::floor(x - 0.5F);
    const auto clamped = [=](int index) { return index < 0 ? 0 : index < side ? index : side - 1; };
    first = clamped(static_cast<int>(below));
    second = clamped(static_cast<int>(below) + 1);
    fraction = x - 0.5F - below;
  }

  template <typename Read> BENCH_SHARED float blend(Read read) const {
    const float start = read(first);
    return start + fraction * (read(second) - start);
  }
};

template <typename Read> BENCH_SHARED float bilinear(float x, float y, int side, Read read) {
  const Neighbours columns(x, side);
  return Neighbours(y, side).blend([&](int row) {
    return columns.blend([&](int column) { return read(row * side + column); });
  });
}

BENCH_SHARED float filter_by_hand(const float *texels, int side, float x, float y) {
  return bilinear(x, y, side, [=](int index) { return texels[index]; });
}

BENCH_SHARED Colour filter_by_hand(const Pixel *texels, int side, float x, float y) {
  const auto channel = [=](int which) {
    return bilinear(x, y, side,
                    [=](int index) -> float {
                      const Pixel pixel = texels[index];
                      return pixel.channels[which];
                    }) *
           (1.0F / 255);
  };
  return {{channel(0), channel(1), channel(2), channel(3)}};
}

BENCH_SHARED float filter_by_hand(const float *texels, int side, float x, float y, float z) {
  return Neighbours(z, side).blend([=](int slice) {
    return bilinear(x, y, side, [=](int index) { return texels[slice * side * side + index]; });
  });
}

} // namespace bench
