#include "runtime/images/shape.hpp"

#include "runtime/image_limits.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace scythe::runtime {
namespace {

using sycl::ext::oneapi::experimental::image_type;

constexpr unsigned faces = 6;

constexpr const char *channel_type_names[] = {
    "snorm_int8",      "snorm_int16",      "unorm_int8",     "unorm_int16",  "unorm_short_565",
    "unorm_short_555", "unorm_int_101010", "signed_int8",    "signed_int16", "signed_int32",
    "unsigned_int8",   "unsigned_int16",   "unsigned_int32", "fp16",         "fp32"};

const char *name_of(abi::ChannelType type) { return channel_type_names[static_cast<int>(type)]; }

abi::TexelFormat format_of(const image_descriptor &image) {
  if (image.num_channels < 1 || image.num_channels > 4)
    refuse("an image cannot have ", image.num_channels, " channels; give it 1, 2 or 4");
  if (image.channel_type > sycl::image_channel_type::fp32)
    refuse(static_cast<unsigned>(image.channel_type), " is no image_channel_type");
  return {static_cast<abi::ChannelType>(image.channel_type),
          static_cast<std::uint8_t>(image.num_channels)};
}

void check_kind(const ImageShape &shape) {
  const auto [width, height, depth] = shape.size;
  if (shape.layers != 0 && depth != 0)
    refuse("an image of three dimensions cannot have layers; set its depth to 0");
  if (shape.is_cube && (width != height || shape.layers % faces != 0))
    refuse("a cube map needs square faces and an array_size of 6, unlike this ", show(shape));
  if (shape.allows_gather && shape.dimensions() != 2)
    refuse("a gather image needs two dimensions, unlike this ", show(shape));
}

void check_size(const ImageShape &shape, const Texels &limit) {
  if (shape.size[0] == 0 || (shape.size[1] == 0 && shape.size[2] != 0))
    refuse("a ", show(shape), " has no texels; only its last dimensions may be 0");
  if (!std::ranges::equal(shape.size, limit, std::less_equal()))
    refuse("a ", show(shape), " exceeds the limit of ",
           show_texels(std::span(limit).first(shape.dimensions())));
}

abi::ChannelType without_normalisation(abi::ChannelType type) {
  using enum abi::ChannelType;
  constexpr abi::ChannelType stored[] = {int8, int16, uint8, uint16};
  return type <= unorm16 ? stored[static_cast<int>(type)] : type;
}

abi::Addressing addressing_of(sycl::addressing_mode mode) {
  switch (mode) {
  case sycl::addressing_mode::clamp_to_edge:
    return abi::Addressing::edge;
  case sycl::addressing_mode::clamp:
    return abi::Addressing::border;
  case sycl::addressing_mode::mirrored_repeat:
    return abi::Addressing::mirror;
  // The extension makes `none` the device's default, which for CUDA is to repeat.
  case sycl::addressing_mode::none:
  case sycl::addressing_mode::repeat:
    break;
  }
  return abi::Addressing::repeat;
}

} // namespace

ImageShape shape_of(const image_descriptor &image) {
  const image_type type = image.type;
  if (type > image_type::gather)
    refuse(static_cast<unsigned>(type), " is no image_type");
  const bool is_plain = type == image_type::standard || type == image_type::gather;
  const bool is_layered = type == image_type::array || type == image_type::cubemap;
  if (is_plain && (image.num_levels > 1 || image.array_size > 1))
    refuse("a standard or gather image cannot have ", image.num_levels, " levels and ",
           image.array_size, " layers; use image_type::mipmap or image_type::array");
  if (type == image_type::mipmap && image.num_levels == 0)
    refuse("a mipmap needs at least one level");
  if (is_layered && image.array_size == 0)
    refuse("an array or a cube map needs at least one layer");

  const ImageShape shape{
      .format = format_of(image),
      .size = {image.width, image.height, image.depth},
      .layers = is_layered || image.array_size > 1 ? image.array_size : 0,
      .levels = type == image_type::mipmap || image.num_levels > 1 ? image.num_levels : 0,
      .is_cube = type == image_type::cubemap,
      .allows_gather = type == image_type::gather};
  check_kind(shape);
  return shape;
}

image_descriptor descriptor_of(const ImageShape &shape) {
  image_descriptor image;
  image.width = shape.size[0];
  image.height = shape.size[1];
  image.depth = shape.size[2];
  image.num_channels = shape.format.channels;
  image.channel_type = static_cast<sycl::image_channel_type>(shape.format.type);
  image.type = shape.is_cube         ? image_type::cubemap
               : shape.levels != 0   ? image_type::mipmap
               : shape.layers != 0   ? image_type::array
               : shape.allows_gather ? image_type::gather
                                     : image_type::standard;
  image.num_levels = std::max(shape.levels, 1U);
  image.array_size = std::max(shape.layers, 1U);
  return image;
}

void check_format(abi::TexelFormat format) {
  if (is_packed(format.type))
    refuse("bindless images do not support the packed type ", name_of(format.type),
           "; use unorm_int8 or unorm_int16");
  if (format.channels == 3)
    refuse("bindless images do not support 3 channels; use 4");
}

void check_for_image_memory(const ImageShape &shape) {
  check_format(shape.format);
  Texels limit = image_limits::size[shape.dimensions() - 1];
  if (shape.layers != 0 || shape.levels != 0 || shape.allows_gather)
    for (std::size_t &side : limit)
      side = std::min(side, image_limits::special_side);
  check_size(shape, limit);
  if (shape.layers > image_limits::layers)
    refuse("a ", show(shape), " exceeds the limit of ", image_limits::layers, " layers");
  if (const unsigned most = std::bit_width(std::ranges::max(shape.size)); shape.levels > most)
    refuse("a ", show(shape), " is a single texel after ", most, " levels, and can have no more");
}

void check_for_usm(const ImageShape &shape) {
  check_format(shape.format);
  if (shape.dimensions() == 3 || shape.layers != 0 || shape.levels != 0)
    refuse("USM cannot hold a ", show(shape), "; use alloc_image_mem");
  check_size(shape, image_limits::usm_size[shape.dimensions() - 1]);
}

void check_for_unsampled_handle(const ImageShape &shape) {
  if (shape.levels > 1)
    refuse("a mipmap can only be sampled; for an unsampled handle, choose a level with "
           "get_mip_level_mem_handle");
  if (shape.dimensions() == 1 && shape.size[0] > image_limits::unsampled_width)
    refuse("a ", show(shape), " exceeds the limit of ", image_limits::unsampled_width,
           " for an unsampled handle; give it a height of 1, or put it in USM");
}

bool are_stored_alike(abi::TexelFormat one, abi::TexelFormat other) {
  return one.channels == other.channels &&
         without_normalisation(one.type) == without_normalisation(other.type);
}

abi::Sampler sampler_of(const bindless_image_sampler &given, const ImageShape &shape) {
  if (std::isnan(given.min_mipmap_level_clamp) || std::isnan(given.max_mipmap_level_clamp) ||
      std::isnan(given.max_anisotropy))
    refuse("a sampler's level clamps and anisotropy cannot be NaN");

  abi::Sampler sampler;
  // The other axes keep `edge`: a GPU samples a row as a plane, and would blend in its border.
  for (unsigned axis = 0; axis < shape.dimensions(); ++axis)
    sampler.addressing[axis] = addressing_of(given.addressing[axis]);
  const bool is_mipmap = shape.levels != 0;
  const bool can_blend = !is_integer(shape.format.type);
  sampler.is_normalised =
      shape.is_cube || given.coordinate == sycl::coordinate_normalization_mode::normalized;
  // A mipmap takes normalised coordinates regardless, but repeats only if it was asked for them.
  if (is_mipmap && !std::exchange(sampler.is_normalised, true))
    for (abi::Addressing &mode : sampler.addressing)
      mode = mode == abi::Addressing::border ? mode : abi::Addressing::edge;
  sampler.blends_texels = can_blend && given.filtering == sycl::filtering_mode::linear;
  sampler.is_seamless =
      shape.is_cube &&
      given.cubemap_filtering == sycl::ext::oneapi::experimental::cubemap_filtering_mode::seamless;
  sampler.is_exact = abi::exact_textures();
  if (is_mipmap) {
    const auto last = static_cast<float>(shape.levels - 1);
    sampler.blends_levels = can_blend && given.mipmap_filtering == sycl::filtering_mode::linear;
    sampler.min_level = std::clamp(given.min_mipmap_level_clamp, 0.0F, last);
    sampler.max_level = std::clamp(given.max_mipmap_level_clamp, sampler.min_level, last);
    sampler.max_anisotropy = static_cast<std::uint32_t>(
        std::clamp<float>(given.max_anisotropy, 1, image_limits::anisotropy));
  }
  return sampler;
}

std::string show_texels(std::span<const std::size_t> texels) {
  std::string text;
  for (const std::size_t count : texels)
    text += (text.empty() ? "" : "x") + std::to_string(count);
  return text;
}

std::string show(const ImageShape &shape) {
  const auto counted = [](unsigned count, const std::string &what) {
    return concatenate(count, ' ', what, count == 1 ? "" : "s");
  };
  std::string text = concatenate(
      show_texels(std::span(shape.size).first(shape.dimensions())),
      shape.dimensions() == 1 ? "-texel" : "", shape.is_cube ? " cube map" : " image", " of ",
      counted(shape.format.channels, concatenate(name_of(shape.format.type), " channel")));
  if (shape.layers != 0)
    text += " in " + counted(shape.layers, "layer");
  if (shape.levels != 0)
    text += " with " + counted(shape.levels, "level");
  return text;
}

} // namespace scythe::runtime
