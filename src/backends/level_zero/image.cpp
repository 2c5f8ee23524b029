#include "backends/level_zero/image.hpp"

#include "backends/level_zero/stream.hpp"

#include <scythe/abi/image.hpp>

#include <bit>

namespace scythe::backend::level_zero {
namespace {

std::size_t texel_bytes(const MemoryShape &shape) {
  return shape.bytes / (shape.extent[0] * shape.extent[1] * shape.extent[2]);
}

ze_image_format_type_t type_of(abi::ChannelType type) {
  using enum abi::ChannelType;
  return type <= snorm16       ? ZE_IMAGE_FORMAT_TYPE_SNORM
         : type <= unorm101010 ? ZE_IMAGE_FORMAT_TYPE_UNORM
         : type <= int32       ? ZE_IMAGE_FORMAT_TYPE_SINT
         : type <= uint32      ? ZE_IMAGE_FORMAT_TYPE_UINT
                               : ZE_IMAGE_FORMAT_TYPE_FLOAT;
}

ze_image_format_layout_t layout_of(abi::ChannelType type, std::size_t bytes) {
  using enum abi::ChannelType;
  if (abi::is_packed(type))
    return type == unorm565   ? ZE_IMAGE_FORMAT_LAYOUT_5_6_5
           : type == unorm555 ? ZE_IMAGE_FORMAT_LAYOUT_5_5_5_1
                              : ZE_IMAGE_FORMAT_LAYOUT_10_10_10_2;
  // For channels of 1, 2 and 4 bytes, and then for 1, 2 and 4 of those.
  constexpr ze_image_format_layout_t layouts[3][3] = {
      {ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_LAYOUT_8_8, ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8},
      {ZE_IMAGE_FORMAT_LAYOUT_16, ZE_IMAGE_FORMAT_LAYOUT_16_16, ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16},
      {ZE_IMAGE_FORMAT_LAYOUT_32, ZE_IMAGE_FORMAT_LAYOUT_32_32,
       ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32}};
  const std::size_t element = abi::element_bytes(type);
  if (!std::has_single_bit(bytes))
    throw Error(Error::Kind::invalid, "Level Zero has no image of three separate channels");
  return layouts[std::countr_zero(element)][std::countr_zero(bytes / element)];
}

ze_image_desc_t describe(const MemoryShape &shape) {
  const auto type = static_cast<abi::ChannelType>(shape.channel_type);
  const auto swizzle = [&](int channel) {
    return static_cast<ze_image_format_swizzle_t>(
        std::min<int>(shape.swizzle[channel], ZE_IMAGE_FORMAT_SWIZZLE_1));
  };
  auto image = blank<ze_image_desc_t>(ZE_STRUCTURE_TYPE_IMAGE_DESC);
  image.flags = ZE_IMAGE_FLAG_KERNEL_WRITE;
  image.type =
      std::array{ZE_IMAGE_TYPE_1D, ZE_IMAGE_TYPE_2D, ZE_IMAGE_TYPE_3D}[shape.dimensions - 1];
  image.format = {layout_of(type, texel_bytes(shape)),
                  type_of(type),
                  swizzle(0),
                  swizzle(1),
                  swizzle(2),
                  swizzle(3)};
  image.width = shape.extent[0];
  image.height = shape.extent[1];
  image.depth = shape.extent[2];
  return image;
}

/// An image that the back end made. Commands that use it share it.
class OwnImage final : Resource {
public:
  OwnImage(Session &session, const ze_image_desc_t &description) : session_(session) {
    ze().ImageCreate(session.context(), session.device, &description, &handle);
    session.enrol(*this, true);
  }
  ~OwnImage() override { session_.withdraw(*this); }

  ze_image_handle_t handle = nullptr;

private:
  void close() noexcept override { ze().ImageDestroy.attempt(handle); }

  Session &session_;
};

class ImageCopies final : public OpaqueMemory {
public:
  ImageCopies(ze_image_handle_t image, const MemoryShape &shape, std::shared_ptr<OwnImage> owner)
      : image_(image), owner_(std::move(owner)) {
    whole_.width = shape.extent[0];
    whole_.height = shape.extent[1];
    whole_.depth = shape.extent[2];
  }

  NativeHandle handle() const override { return reinterpret_cast<NativeHandle>(image_); }

  void copy_to(void *linear, Stream &stream) override {
    static_cast<ZeStream &>(stream).submit(
        [&](ze_command_list_handle_t list) {
          ze().CommandListAppendImageCopyToMemory(list, linear, image_, &whole_, nullptr, 0,
                                                  nullptr);
        },
        owner_);
  }

  void copy_from(const void *linear, Stream &stream) override {
    static_cast<ZeStream &>(stream).submit(
        [&](ze_command_list_handle_t list) {
          ze().CommandListAppendImageCopyFromMemory(list, image_, linear, &whole_, nullptr, 0,
                                                    nullptr);
        },
        owner_);
  }

private:
  const ze_image_handle_t image_;
  const std::shared_ptr<OwnImage> owner_;
  ze_image_region_t whole_{};
};

} // namespace

std::unique_ptr<OpaqueMemory> borrow_image(Session &session, ze_image_handle_t image,
                                           const MemoryShape &shape) {
  describe(shape);
  // Any other driver pads its images as it likes.
  if (session.driver.scythe) {
    auto real =
        blank<ze_image_memory_properties_exp_t>(ZE_STRUCTURE_TYPE_IMAGE_MEMORY_EXP_PROPERTIES);
    ze().ImageGetMemoryPropertiesExp(image, &real);
    const std::size_t row_bytes = shape.extent[0] * texel_bytes(shape);
    if (real.rowPitch != row_bytes || real.slicePitch != row_bytes * shape.extent[1] ||
        real.size != shape.bytes)
      throw Error(Error::Kind::invalid,
                  "the native image has " + std::to_string(real.size) + " bytes in rows of " +
                      std::to_string(real.rowPitch) + ", and its range and format say " +
                      std::to_string(shape.bytes) + " in rows of " + std::to_string(row_bytes));
  }
  return std::make_unique<ImageCopies>(image, shape, nullptr);
}

std::unique_ptr<OpaqueMemory> create_image(Session &session, const MemoryShape &shape) {
  const auto image = std::make_shared<OwnImage>(session, describe(shape));
  return std::make_unique<ImageCopies>(image->handle, shape, image);
}

} // namespace scythe::backend::level_zero
