// Cube maps. The faces are the layers +x, -x, +y, -y, +z and -z.

#include "devicelib/images/quick_filter.hpp"

using namespace scythe::images;

namespace {

/// A direction as seen from the face that it points at. `s` and `t` are within `depth` of zero.
template <typename T> struct OnFace {
  uint32_t face;
  T s, t, depth;
};

template <typename T> OnFace<T> on_face(T x, T y, T z) {
  const auto size = [](T value) { return greater(value, -value); };
  const bool is_z = size(z) >= size(x) && size(z) >= size(y);
  const bool is_y = !is_z && size(y) >= size(x);
  const T major = is_z ? z : is_y ? y : x;
  const bool is_negative = major < 0;
  const T across = is_z ? x : -z;
  const T down = is_negative ? -z : z;
  const T s = is_y ? x : is_negative ? -across : across;
  return {(is_z ? 4U : is_y ? 2U : 0U) + is_negative, s, is_y ? down : -y, size(major)};
}

/// The same direction from the face that it really points at.
OnFace<int> over_the_edge(const OnFace<int> &from) {
  const int sign = from.face % 2 == 0 ? 1 : -1;
  if (from.face < 2)
    return on_face(sign * from.depth, -from.t, -sign * from.s);
  if (from.face < 4)
    return on_face(from.s, sign * from.depth, sign * from.t);
  return on_face(sign * from.s, -from.t, sign * from.depth);
}

/// From 0 to 1, rounded down so that adding the half is exact.
float face_coordinate(float offset, float depth) {
  return __builtin_floorf(without_nan_or_subnormal(offset / depth) * 0x1p22F) * 0x1p-23F + 0.5F;
}

Sampler face_sampler(Sampler sampler) {
  if (sampler.is_seamless)
    sampler.addressing[0] = sampler.addressing[1] = Addressing::edge;
  return sampler;
}

bool crosses_seams(const ImageDescription &image) {
  return image.sampler.is_seamless && image.sampler.blends_texels;
}

/// The texel at `x` and `y`, of which one may be just outside the face.
Texel seamless_tap(const ImageView &image, uint32_t face, int x, int y) {
  const auto size = static_cast<int>(image.width);
  if (!contains(image, x, y, face)) {
    // In half texels from the centre of the cube. The step over the edge becomes a step inwards.
    const OnFace<int> next = over_the_edge({face, limited(2 * x + 1 - size, -size, size),
                                            limited(2 * y + 1 - size, -size, size), size - 1});
    face = next.face;
    x = (next.s + size - 1) / 2;
    y = (next.t + size - 1) / 2;
  }
  return read_tap(image, x, y, static_cast<int>(face));
}

Texel blend_over_seams(const ImageView &image, uint32_t face, float s, float t) {
  const auto size = static_cast<int>(image.width);
  const auto position = [&](float along) {
    const int precision = precision_of(image, 2, 0);
    return static_cast<int>(
        (to_fine_steps<int64_t>(along, size, Addressing::edge, true, precision) - whole + 1) >> 1);
  };
  const int u = position(s);
  const int v = position(t);
  const Weights weights = weights_of(whole, u & (whole - 1), v & (whole - 1));

  Tap taps[4];
  int missing = -1;
#pragma GCC unroll 1
  for (int corner = 0; corner < 4; ++corner) {
    const int x = (u >> 8) + corner % 2;
    const int y = (v >> 8) + corner / 2;
    const int weight = weights.of[corner / 2][corner % 2];
    if (!contains(image, x, 0, 0) && !contains(image, 0, y, 0))
      missing = corner;
    taps[corner] = {corner == missing ? Texel{} : seamless_tap(image, face, x, y), weight,
                    corner != missing && weight != 0};
  }
  // Only three texels meet at a corner of the cube, and they share the weight of the fourth.
  if (missing >= 0) {
    const int third = (taps[missing].weight + 1) / 3;
    taps[missing ^ 1].weight += third;
    taps[missing ^ 2].weight += third;
    taps[missing ^ 3].weight += taps[missing].weight - 2 * third;
    taps[missing].weight = 0;
  }
  ExactFilter filter(image.format);
  filter.add(0, taps);
  return filter.result();
}

SCYTHE_RARE Texel sample_face_exactly(const ImageDescription *image, uint32_t face, float s,
                                      float t) {
  if (crosses_seams(*image))
    return blend_over_seams(image->levels[0], face, s, t);
  return sample_exactly(image->levels, face_sampler(image->sampler), 2, {s, t, 0}, face, 0);
}

} // namespace

template <int Channels>
SCYTHE_ENTRY void scythe::abi::sample_cube(const ImageDescription &image,
                                           const ImagePoint &direction, Texel &value) noexcept {
  const OnFace<float> hit = on_face(direction.along[0], direction.along[1], direction.along[2]);
  const float s = face_coordinate(hit.s, hit.depth);
  const float t = face_coordinate(hit.t, hit.depth);
  const ImageView &view = image.levels[0];
  const float texels_to_edge = lesser(lesser(s, 1 - s), lesser(t, 1 - t)) * view.width;
  if ((crosses_seams(image) && texels_to_edge < 0.625F) ||
      !sample_quickly<2, Channels>(view, face_sampler(image.sampler), image.shortcuts, {s, t, 0},
                                   hit.face, value))
    value = sample_face_exactly(&image, hit.face, s, t);
}

#define SCYTHE_DEFINE(channels)                                                                    \
  template void scythe::abi::sample_cube<channels>(const ImageDescription &, const ImagePoint &,   \
                                                   Texel &) noexcept;
SCYTHE_FOR_CHANNELS(SCYTHE_DEFINE)
