// The level that gradients ask for, and anisotropic filtering.

#include "devicelib/images/levels.hpp"

using namespace scythe::images;

namespace {

/// The logarithm of 1 + i / 256 in 256ths, as measured on the texture units.
constexpr uint8_t mantissa_levels[256] = {
    0,   2,   4,   5,   6,   8,   9,   11,  12,  13,  15,  16,  18,  19,  20,  22,  23,  24,  26,
    27,  28,  30,  31,  32,  34,  35,  36,  38,  39,  40,  42,  43,  44,  45,  47,  48,  49,  50,
    52,  53,  54,  55,  57,  58,  59,  60,  62,  63,  64,  65,  66,  68,  69,  70,  71,  72,  74,
    75,  76,  77,  78,  79,  81,  82,  83,  84,  85,  86,  88,  89,  90,  91,  92,  93,  94,  95,
    97,  98,  99,  100, 101, 102, 103, 104, 105, 106, 107, 109, 110, 111, 112, 113, 114, 115, 116,
    117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 135, 136,
    137, 137, 138, 139, 140, 141, 142, 143, 144, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154,
    155, 156, 157, 158, 159, 160, 161, 162, 162, 163, 164, 165, 166, 167, 168, 169, 170, 171, 172,
    173, 173, 174, 175, 176, 177, 178, 179, 180, 181, 181, 182, 183, 184, 185, 186, 187, 188, 188,
    189, 190, 191, 192, 193, 194, 195, 195, 196, 197, 198, 199, 200, 200, 201, 202, 203, 204, 205,
    205, 206, 207, 208, 209, 210, 210, 211, 212, 213, 214, 214, 215, 216, 217, 218, 218, 219, 220,
    221, 222, 222, 223, 224, 225, 226, 226, 227, 228, 229, 229, 230, 231, 232, 233, 233, 234, 235,
    236, 236, 237, 238, 239, 239, 240, 241, 242, 242, 243, 244, 245, 245, 246, 247, 248, 248, 249,
    250, 251, 251, 252, 253, 253, 254, 255, 255};

/// The level at which a texel is `length` texels of level zero across.
int level_for(float length) {
  const uint32_t bits = bits_of(limited(length, 1.0F, 0x1p30F));
  return (static_cast<int>(bits >> 23) - 127) * whole + mantissa_levels[bits >> 15 & 0xff];
}

/// The inverse, to within a thousandth.
float length_at(int level) {
  const float fraction = static_cast<float>(level % whole) / whole;
  return power_of_two(level / whole) *
         (1 + fraction * (0.69583F + fraction * (0.22606F + fraction * 0.07811F)));
}

/// A step across the image, in texels.
struct Step {
  float x, y, z;

  /// The texture units' estimate.
  float length() const {
    const float a = __builtin_fabsf(x);
    const float b = __builtin_fabsf(y);
    const float c = __builtin_fabsf(z);
    const float middle = greater(lesser(a, b), lesser(greater(a, b), c));
    return greater(greater(a, b), c) + middle * (11.0F / 32) + lesser(lesser(a, b), c) / 4;
  }
};

Step step_of(const ImageView &image, int dimensions, const ImagePoint &gradient) {
  const auto along = [&](int axis, uint32_t size) {
    // Only nine bits of the mantissa count, and the limit keeps all that follows finite.
    const float change = limited(without_nan_or_subnormal(gradient.along[axis]), -0x1p24F, 0x1p24F);
    return axis < dimensions ? float_of(bits_of(change) & ~0x3fffU) * static_cast<float>(size) : 0;
  };
  return {along(0, image.width), along(1, image.height), along(2, image.depth)};
}

/// The longest of a pixel's sides and shortened diagonals stands for the major axis of its ellipse.
struct MajorAxis {
  Step direction;
  float length;
};

MajorAxis major_axis(const Step &dx, const Step &dy) {
  MajorAxis major{dx, dx.length()};
  const auto consider = [&](const Step &step, float scale) {
    const float length = step.length() * scale;
    if (length > major.length)
      major = {step, length};
  };
  consider(dy, 1);
  consider({dx.x + dy.x, dx.y + dy.y, dx.z + dy.z}, 11.0F / 16);
  consider({dx.x - dy.x, dx.y - dy.y, dx.z - dy.z}, 11.0F / 16);
  return major;
}

/// Averages samples along a line, at each of which one level is filtered as usual.
class Probes {
public:
  Probes(const ImageDescription &image, int dimensions, const ImagePoint &centre, const Step &along)
      : image_(image), dimensions_(dimensions), centre_(centre) {
    const float length = greater(__builtin_sqrtf(along.x * along.x + along.y * along.y), 1.0F);
    unit_ = {along.x / length / static_cast<float>(image.levels[0].width),
             along.y / length / static_cast<float>(image.levels[0].height), 0};
  }

  /// Covers `ratio` times `spacing` texels. Probes come in pairs, and the outermost pair has what
  /// weight is left.
  void add_level(int level, float spacing, float ratio, float weight) {
    ratio = greater(ratio, 1.0F);
#pragma GCC unroll 1
    for (int pair = 0; static_cast<float>(2 * pair) < ratio; ++pair) {
      const float part = lesser(ratio / 2 - static_cast<float>(pair), 1.0F) / ratio;
      const float distance = ratio < 2 ? 1 - 1 / ratio : static_cast<float>(pair) + 0.5F;
      add_probe(level, distance * spacing, part * weight);
      add_probe(level, -distance * spacing, part * weight);
    }
  }

  Texel result() const {
    const bool is_half = image_.levels[0].format.type == ChannelType::float16;
    Texel value;
#pragma GCC unroll 1
    for (int channel = 0; channel < 4; ++channel)
      value.words[channel] = bits_of(is_half ? nearest_half(sums_[channel]) : sums_[channel]);
    return value;
  }

private:
  void add_probe(int level, float distance, float weight) {
    const ImagePoint point{centre_.along[0] + distance * unit_.x,
                           centre_.along[1] + distance * unit_.y, 0};
    const Texel probe =
        sample_exactly(image_.levels, image_.sampler, dimensions_, point, 0, level * whole);
#pragma GCC unroll 1
    for (int channel = 0; channel < 4; ++channel)
      sums_[channel] += weight * float_of(probe.words[channel]);
  }

  const ImageDescription &image_;
  int dimensions_;
  ImagePoint centre_;
  /// One texel along the line, in normalised coordinates.
  Step unit_;
  float sums_[4] = {};
};

SCYTHE_RARE Texel sample_anisotropically(const ImageDescription *image, int dimensions, float x,
                                         float y, float dx_x, float dx_y, float dy_x, float dy_y) {
  const MajorAxis major = major_axis({dx_x, dx_y, 0}, {dy_x, dy_y, 0});
  // The texture units have only even limits.
  const auto most = static_cast<float>(lesser(image->sampler.max_anisotropy & ~1U, 16U));
  const float area = __builtin_fabsf(dx_x * dy_y - dx_y * dy_x);
  const float length = greater(major.length, 1.0F);
  const float width = limited(area / length, greater(length / most, 1.0F), length);
  const int level = allowed_level(*image, level_for(width));
  const float ratio = length / width;
  if (ratio <= 1 || is_integer(image->levels[0].format.type))
    return sample_exactly(image->levels, image->sampler, dimensions, {x, y, 0}, 0, level);

  Probes probes(*image, dimensions, {x, y, 0}, major.direction);
  const float fraction = static_cast<float>(level % whole) / whole;
  const float spacing = length_at(level);
  probes.add_level(level / whole, spacing, ratio, 1 - fraction);
  if (fraction != 0) {
    const float wider = power_of_two(level / whole + 1);
    probes.add_level(level / whole + 1, wider, ratio * spacing / wider, fraction);
  }
  return probes.result();
}

} // namespace

template <int Dimensions, int Channels>
SCYTHE_ENTRY void scythe::abi::sample_gradients(const ImageDescription &image,
                                                const ImagePoint &point, const ImagePoint &dx,
                                                const ImagePoint &dy, Texel &value) noexcept {
  const Step x_step = step_of(image.levels[0], Dimensions, dx);
  const Step y_step = step_of(image.levels[0], Dimensions, dy);
  // The texture units filter no volume anisotropically.
  if (Dimensions < 3 && image.sampler.max_anisotropy > 1)
    value = sample_anisotropically(&image, Dimensions, point.along[0], point.along[1], x_step.x,
                                   x_step.y, y_step.x, y_step.y);
  else
    sample_levels<Dimensions, Channels>(image, point, 0,
                                        level_for(major_axis(x_step, y_step).length), value);
}

#define SCYTHE_DEFINE(dimensions, channels)                                                        \
  template void scythe::abi::sample_gradients<dimensions, channels>(                               \
      const ImageDescription &, const ImagePoint &, const ImagePoint &, const ImagePoint &,        \
      Texel &) noexcept;
SCYTHE_FOR_SHAPES(SCYTHE_DEFINE)
