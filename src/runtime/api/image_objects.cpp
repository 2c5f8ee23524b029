// SYCL 2020's and SYCL 1.2.1's images, their accessors and samplers.
#include "runtime/image_limits.hpp"
#include "runtime/images/shape.hpp"
#include "runtime/sizes.hpp"

#include <sycl/image.hpp>

#include <atomic>

using namespace scythe::runtime;
namespace abi = scythe::abi;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

constexpr std::size_t max_side = std::size_t{1} << 30;

/// The letters of a channel order, by `image_channel_order`.
struct Order {
  /// What each channel holds. An `x` is padding.
  std::string_view stored;
  /// What red, green, blue and alpha read: a channel's letter, a digit, or `c` for the coverage.
  std::string_view read;
};

constexpr Order orders[] = {
    {"a", "000a"},    {"r", "r001"},   {"r", "r00c"},    {"rg", "rg01"},   {"rg", "rg0c"},
    {"ra", "r00a"},   {"rgb", "rgb1"}, {"rgbx", "rgbc"}, {"rgba", "rgba"}, {"argb", "rgba"},
    {"bgra", "rgba"}, {"r", "rrrr"},   {"r", "rrr1"},    {"abgr", "rgba"}, {"rgba", "rgba"},
};

ChannelMap map_of(const Order &order) {
  ChannelMap map{};
  for (std::size_t i = 0; i < 4; ++i) {
    const char letter = order.read[i];
    map.channel_of_component[i] = letter == '0'   ? ChannelMap::zero
                                  : letter == '1' ? ChannelMap::one
                                  : letter == 'c' ? ChannelMap::coverage
                                                  : order.stored.find(letter);
    // Padding is found nowhere, and so is written as zero.
    map.component_of_channel[i] =
        i < order.stored.size() ? std::string_view("rgba").find(order.stored[i]) : ChannelMap::zero;
  }
  return map;
}

template <typename Enum> unsigned checked(Enum value, Enum first, Enum last, const char *name) {
  if (value < first || value > last)
    fail(errc::invalid, static_cast<unsigned>(value), " is no ", name);
  return static_cast<unsigned>(value) - static_cast<unsigned>(first);
}

const Order &order_of(const ImageRequest &request) {
  using enum image_channel_order;
  return orders[checked(request.order, a, ext_oneapi_srgba, "image_channel_order")];
}

abi::TexelFormat format_of(const ImageRequest &request) {
  using enum image_channel_order;
  const auto type =
      static_cast<abi::ChannelType>(checked(request.type, image_channel_type::snorm_int8,
                                            image_channel_type::fp32, "image_channel_type"));
  if (request.order == ext_oneapi_srgba) {
    if (type != abi::ChannelType::unorm8)
      fail(errc::invalid, "an image of order ext_oneapi_srgba must be of type unorm_int8");
    return {abi::ChannelType::srgb8, 4};
  }
  if (!abi::is_packed(type))
    return {type, static_cast<std::uint8_t>(order_of(request).stored.size())};
  if (request.order != rgb && request.order != rgbx)
    fail(errc::invalid, "an image of a packed channel type must be of order rgb or rgbx");
  return {type, 3};
}

std::size_t alignment_of(abi::TexelFormat format) {
  return format.channels == 3 ? abi::element_bytes(format.type) : format.bytes();
}

std::string show_size(const Sizes &size, int dimensions) {
  return show_texels(std::span(size).first(dimensions));
}

std::size_t pitch_of(std::size_t given, std::size_t least, std::size_t unit, const char *what) {
  if (given != 0 && given < least)
    fail(errc::invalid, "an image's ", what, " pitch of ", given, " bytes is below the ", least,
         " of one ", what);
  if (given % unit != 0)
    fail(errc::invalid, "an image's ", what, " pitch of ", given, " bytes is not a multiple of ",
         unit);
  return std::max(given, least);
}

Window window_of_bytes(std::size_t extent, std::size_t size) {
  return window_of<std::byte>(range<1>(extent), range<1>(size));
}

BufferSource aligned_for(const ImageLayout &layout, BufferSource source) {
  source.alignment = alignment_of(layout.view.format);
  return source;
}

void check_limits(const ImageLayout &layout, target where) {
  namespace limits = scythe::image_limits;
  Sizes limit = layout.dimensions == 1 ? limits::usm_size[0] : limits::size[layout.dimensions - 1];
  if (where == target::image_array) {
    limit = limits::size[layout.dimensions - 2];
    limit[layout.dimensions - 1] = limits::layers;
  }
  const Sizes size{layout.view.width, layout.view.height, layout.view.depth};
  for (int d = 0; d < layout.dimensions; ++d)
    if (size[d] > limit[d])
      fail(errc::invalid, "an image of ", show_size(size, layout.dimensions),
           " texels exceeds the device's limit of ", show_size(limit, layout.dimensions));
}

AccessorHandle access_texels(const ImageHandle &image, const ImageLayout &layout, handler *commands,
                             access_mode mode, target where, const property_list &properties) {
  if (where == target::image || where == target::image_array)
    check_limits(layout, where);
  // A window smaller than the buffer makes the padding survive an accessor that discards.
  const Window texels =
      window_of_bytes(layout.span_bytes(), layout.size() * layout.view.format.bytes());
  return {image,     commands, texels, mode, commands != nullptr ? where : target::host_buffer,
          properties};
}

/// The sampler counts layers as depth, so the rows of a 2D image become slices.
ImageLayout as_seen_by(target where, ImageLayout layout, void *texels) {
  layout.view.texels = texels;
  if (where == target::image_array && layout.dimensions == 2) {
    layout.view.depth = std::exchange(layout.view.height, 1);
    layout.view.slice_pitch = layout.view.row_pitch;
  }
  return layout;
}

} // namespace

image_channel_type channel_type_of(image_format format) {
  using enum image_channel_type;
  constexpr image_channel_type types[] = {
      unorm_int8,     unorm_int16,    signed_int8, signed_int16, signed_int32, unsigned_int8,
      unsigned_int16, unsigned_int32, fp16,        fp32,         unorm_int8};
  return types[checked(format, image_format::r8g8b8a8_unorm, image_format::b8g8r8a8_unorm,
                       "image_format")];
}

abi::Sampler describe_sampler(const image_sampler &modes) {
  using enum abi::Addressing;
  constexpr abi::Addressing by_mode[] = {edge, edge, border, repeat, mirror};
  const abi::Addressing addressing =
      by_mode[checked(modes.addressing, addressing_mode::none, addressing_mode::mirrored_repeat,
                      "addressing_mode")];
  return {.addressing = {addressing, addressing, addressing},
          .is_normalised = modes.coordinate == coordinate_normalization_mode::normalized,
          .blends_texels = checked(modes.filtering, filtering_mode::nearest, filtering_mode::linear,
                                   "filtering_mode") != 0,
          .is_exact = abi::exact_textures()};
}

ImageLayout::ImageLayout(const ImageRequest &request)
    : view{}, channels(map_of(order_of(request))), dimensions(request.dimensions),
      order(request.order) {
  const auto [width, height, depth] = request.size;
  if (std::ranges::min(request.size) == 0 || std::ranges::max(request.size) > max_side)
    fail(errc::invalid, "an image cannot be of ", show_size(request.size, dimensions),
         " texels: each side must be from 1 to ", max_side);

  const abi::TexelFormat format = format_of(request);
  const std::size_t unit = alignment_of(format);
  const std::size_t row = pitch_of(request.pitch[0], width * format.bytes(), unit, "row");
  const std::size_t slice =
      pitch_of(request.pitch[1], saturating_product({row, height, 1}), unit, "slice");
  if (saturating_product({slice, depth, 1}) > PTRDIFF_MAX)
    fail(errc::memory_allocation, "an image of ", show_size(request.size, dimensions),
         " texels is larger than any memory");
  view = {.texels = nullptr,
          .row_pitch = row,
          .slice_pitch = slice,
          .width = static_cast<std::uint32_t>(width),
          .height = static_cast<std::uint32_t>(height),
          .depth = static_cast<std::uint32_t>(depth),
          .format = format};
}

std::size_t ImageLayout::span_bytes() const noexcept {
  return (view.depth - 1) * view.slice_pitch + (view.height - 1) * view.row_pitch +
         std::size_t{view.width} * view.format.bytes();
}

ImageHandle::ImageHandle(const ImageLayout &layout, BufferSource source,
                         const property_list &properties)
    : BufferHandle(window_of_bytes(layout.span_bytes(), layout.span_bytes()),
                   aligned_for(layout, std::move(source)), properties),
      layout_(layout) {}

ImageAccess::ImageAccess(const ImageHandle &image, handler *commands, access_mode mode,
                         target where, const property_list &properties)
    : handle_(access_texels(image, image.layout_, commands, mode, where, properties)),
      layout_(as_seen_by(where, image.layout_, handle_.address())) {}

ImageAccess::ImageAccess(void *texels, const ImageRequest &request, target where)
    : layout_(as_seen_by(where, ImageLayout(request), texels)) {
  check_address(texels, "memory of an image", layout_.span_bytes());
  const std::size_t alignment = alignment_of(layout_.view.format);
  if (reinterpret_cast<std::uintptr_t>(texels) % alignment != 0)
    fail(errc::invalid, "the texels at ", texels, " are not aligned to ", alignment, " bytes");
}

} // namespace detail

sampler::sampler(coordinate_normalization_mode coordinate, addressing_mode addressing,
                 filtering_mode filtering, const property_list &)
    : modes_{addressing, coordinate, filtering}, description_(detail::describe_sampler(modes_)) {
  static std::atomic<std::size_t> samplers_made = 0;
  identity_ = ++samplers_made;
}

SCYTHE_END_SYCL
