#include "ze_driver/image.hpp"

#include "backends/common/device_globals.hpp"

#include <bit>

namespace scythe::ze {
namespace {

struct Storage {
  std::uint8_t channels;
  std::uint8_t channel_bytes;
};

/// By `ze_image_format_layout_t`. The packed layouts follow these, and count as one channel.
constexpr Storage plain_layouts[] = {{1, 1}, {1, 2}, {1, 4}, {2, 1}, {4, 1},
                                     {2, 2}, {4, 2}, {2, 4}, {4, 4}};

std::size_t bytes_of(ze_image_format_layout_t layout) {
  if (layout < std::size(plain_layouts))
    return plain_layouts[layout].channels * plain_layouts[layout].channel_bytes;
  demand(layout <= ZE_IMAGE_FORMAT_LAYOUT_4_4_4_4, ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
         "media formats are not supported");
  return layout <= ZE_IMAGE_FORMAT_LAYOUT_11_11_10 ? 4 : 2;
}

std::optional<abi::TexelFormat> format_of(const ze_image_format_t &format) {
  using enum abi::ChannelType;
  // By `ze_image_format_type_t`, and then for channels of 1, 2 and 4 bytes.
  constexpr std::optional<abi::ChannelType> types[][3] = {{uint8, uint16, uint32},
                                                          {int8, int16, int32},
                                                          {unorm8, unorm16, {}},
                                                          {snorm8, snorm16, {}},
                                                          {{}, float16, float32}};
  demand(format.type < std::size(types), ZE_RESULT_ERROR_INVALID_ENUMERATION);
  if (format.layout >= std::size(plain_layouts))
    return std::nullopt;
  const auto [channels, channel_bytes] = plain_layouts[format.layout];
  const auto type = types[format.type][std::countr_zero(channel_bytes)];
  demand(type.has_value(), ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
         "no channel of that size has that type");

  const ze_image_format_swizzle_t swizzles[] = {format.x, format.y, format.z, format.w};
  for (unsigned channel = 0; channel < channels; ++channel)
    if (swizzles[channel] != channel)
      return std::nullopt;
  return abi::TexelFormat{*type, channels};
}

std::size_t side(std::uint64_t size, std::uint64_t limit) {
  if (size == 0 || size > limit)
    refuse(ZE_RESULT_ERROR_UNSUPPORTED_SIZE, "a side of the image is " + std::to_string(size) +
                                                 ", and must be from 1 to " +
                                                 std::to_string(limit));
  return size;
}

std::array<std::size_t, 3> extent_of(const ze_image_desc_t &image, std::size_t texel_bytes) {
  const auto flat = [](std::uint64_t size) { return side(size, max_image_side); };
  const auto solid = [](std::uint64_t size) { return side(size, max_image_volume_side); };
  switch (image.type) {
  case ZE_IMAGE_TYPE_1D:
    return {flat(image.width), 1, 1};
  case ZE_IMAGE_TYPE_1DARRAY:
    return {flat(image.width), side(image.arraylevels, max_image_layers), 1};
  case ZE_IMAGE_TYPE_2D:
    return {flat(image.width), flat(image.height), 1};
  case ZE_IMAGE_TYPE_2DARRAY:
    return {flat(image.width), flat(image.height), side(image.arraylevels, max_image_layers)};
  case ZE_IMAGE_TYPE_3D:
    return {solid(image.width), solid(image.height), solid(image.depth)};
  case ZE_IMAGE_TYPE_BUFFER:
    return {side(image.width / texel_bytes, max_image_buffer_bytes / texel_bytes), 1, 1};
  default:
    refuse(ZE_RESULT_ERROR_INVALID_ENUMERATION);
  }
}

abi::Sampler as_kernels_see(const Sampler &sampler) {
  using enum abi::Addressing;
  const abi::Addressing mode = std::array{edge, repeat, edge, border, mirror}[sampler.addressing];
  return {.addressing = {mode, mode, mode},
          .is_normalised = sampler.is_normalised,
          .blends_texels = sampler.filter == ZE_SAMPLER_FILTER_MODE_LINEAR};
}

} // namespace

ImageLayout::ImageLayout(const ze_image_desc_t &description)
    : type(description.type), texel_bytes(bytes_of(description.format.layout)),
      format(format_of(description.format)), extent(extent_of(description, texel_bytes)) {
  demand(description.miplevels == 0, ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
         "an image cannot have mipmap levels");
}

Image::Image(Device &device, const ImageLayout &layout)
    : ImageLayout(layout), device_(device),
      memory_(allocate(device, backend::MemoryKind::device, bytes(), 128)) {
  constexpr std::byte zero[1] = {};
  backend::run_now(device.worker, backend::RowFill{texels(), zero, bytes()});
}

std::uint64_t Image::bindless_handle(const Sampler *sampler) {
  demand(format.has_value(), ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT,
         "a kernel cannot use a packed or swizzled image");
  demand(sampler == nullptr || device_.worker.images() == nullptr,
         ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, "a device with texture units takes no sampler");

  const std::lock_guard lock(mutex_);
  std::shared_ptr<void> &copy = descriptions_[sampler ? std::optional(*sampler) : std::nullopt];
  if (!copy) {
    abi::ImageDescription description;
    if (sampler != nullptr)
      description.sampler = as_kernels_see(*sampler);
    // For kernels, layers always count as depth.
    const bool has_rows_as_layers = type == ZE_IMAGE_TYPE_1DARRAY;
    description.levels[0] = {texels(),
                             row_bytes(),
                             has_rows_as_layers ? row_bytes() : slice_bytes(),
                             static_cast<std::uint32_t>(extent[0]),
                             static_cast<std::uint32_t>(extent[has_rows_as_layers ? 2 : 1]),
                             static_cast<std::uint32_t>(extent[has_rows_as_layers ? 1 : 2]),
                             *format};
    auto memory = allocate(device_, backend::MemoryKind::device, sizeof description,
                           alignof(abi::ImageDescription));
    backend::run_now(device_.worker,
                     backend::RowCopy{memory.get(), &description, sizeof description});
    copy = std::move(memory);
  }
  return reinterpret_cast<std::uintptr_t>(copy.get());
}

namespace {

void get_properties(ze_device_handle_t handle, const ze_image_desc_t *description,
                    ze_image_properties_t *properties) {
  const bool takes_samplers = find<Device>(handle)->worker.images() == nullptr;
  const std::optional<abi::TexelFormat> format = ImageLayout(required(description)).format;
  if (cleared(properties); format && takes_samplers)
    properties->samplerFilterFlags =
        ZE_IMAGE_SAMPLER_FILTER_FLAG_POINT |
        (abi::is_integer(format->type) ? 0 : ZE_IMAGE_SAMPLER_FILTER_FLAG_LINEAR);
}

void create_image(ze_context_handle_t context, ze_device_handle_t handle,
                  const ze_image_desc_t *description, ze_image_handle_t *image) {
  Device &device = find<Context>(context)->member(handle);
  create<Image>(image, device, ImageLayout(required(description)));
}

void get_memory_properties(ze_image_handle_t handle, ze_image_memory_properties_exp_t *properties) {
  const auto image = find<Image>(handle);
  cleared(properties).size = image->bytes();
  properties->rowPitch = image->row_bytes();
  properties->slicePitch = image->slice_bytes();
}

void create_sampler(ze_context_handle_t context, ze_device_handle_t device,
                    const ze_sampler_desc_t *description, ze_sampler_handle_t *sampler) {
  find<Context>(context)->member(device);
  demand(required(description).addressMode <= ZE_SAMPLER_ADDRESS_MODE_MIRROR &&
             description->filterMode <= ZE_SAMPLER_FILTER_MODE_LINEAR,
         ZE_RESULT_ERROR_INVALID_ENUMERATION);
  create<Sampler>(sampler, description->addressMode, description->filterMode,
                  description->isNormalized != 0);
}

} // namespace

void fill(ze_image_dditable_t &table) {
  table.pfnGetProperties = entry<get_properties>;
  table.pfnCreate = entry<create_image>;
  table.pfnDestroy = destroy_entry<Image>;
}

void fill(ze_image_exp_dditable_t &table) {
  table.pfnGetMemoryPropertiesExp = entry<get_memory_properties>;
}

void fill(ze_sampler_dditable_t &table) {
  table.pfnCreate = entry<create_sampler>;
  table.pfnDestroy = destroy_entry<Sampler>;
}

} // namespace scythe::ze
