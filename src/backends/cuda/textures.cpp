// Images on the texture and surface units.

#include "backends/cuda/array.hpp"
#include "backends/cuda/facets.hpp"
#include "backends/cuda/stream_command.hpp"
#include "backends/cuda/transfer.hpp"
#include "runtime/image_limits.hpp"

namespace scythe::backend::cuda {
namespace {

const Array &array_of(const std::shared_ptr<const ImageMemory> &memory) {
  return static_cast<const Array &>(*memory);
}

class ArrayCopy final : public StreamCommand {
public:
  explicit ArrayCopy(ImageCopy copy) : copy_(std::move(copy)) {}

  void enqueue(StreamHandle stream) const override {
    const BoxCopy box{side(copy_.from), side(copy_.to), row_bytes(), copy_.size[1], copy_.size[2]};
    check(driver().copy_box(&box, stream), "copy an image");
  }

  bool can_be_captured() const override {
    return side(copy_.from).memory_type != memory_type_host &&
           side(copy_.to).memory_type != memory_type_host;
  }

private:
  std::size_t row_bytes() const { return copy_.size[0] * copy_.texel_bytes; }

  BoxCopy::Side side(const ImageCopy::Side &end) const {
    if (!end.memory)
      return side_of(end.address, end.rows, row_bytes());
    return {.offsets = {end.origin[0] * copy_.texel_bytes, end.origin[1], end.origin[2]},
            .memory_type = memory_type_array,
            .array = array_of(end.memory).level(end.level)};
  }

  ImageCopy copy_;
};

/// A texture or a surface object.
class Object final : public ImageHandle {
public:
  using Destroy = Result (*)(ObjectHandle);

  Object(Context &context, Destroy destroy) : context_(context), destroy_(destroy) {}
  ~Object() override {
    if (handle != 0 && context_.enter_to_release())
      check_release(destroy_(handle), "destroy an image handle");
  }

  std::uint32_t number() const {
    if (handle > UINT32_MAX)
      throw Error(Error::Kind::runtime, "the NVIDIA driver gave an image a handle of over 32 bits");
    return handle;
  }

  ObjectHandle handle = 0;

private:
  Context &context_;
  Destroy destroy_;
};

TextureDescription describe_texture(const abi::Sampler &sampler, abi::TexelFormat format) {
  // In the order of `abi::Addressing`.
  static constexpr AddressMode modes[] = {AddressMode::clamp, AddressMode::border,
                                          AddressMode::wrap, AddressMode::mirror};
  const auto mode = [&](int axis) { return modes[static_cast<int>(sampler.addressing[axis])]; };
  return {.addressing = {mode(0), mode(1), mode(2)},
          .blends_texels = sampler.blends_texels,
          .flags = texture_full_trilinear | (is_integer(format.type) ? texture_integers : 0) |
                   (sampler.is_normalised ? texture_normalised : 0) |
                   (sampler.is_seamless ? texture_seamless : 0),
          .max_anisotropy = sampler.max_anisotropy,
          .blends_levels = sampler.blends_levels,
          .min_level = sampler.min_level,
          .max_level = sampler.max_level};
}

class TextureUnits final : public Images {
public:
  explicit TextureUnits(Context &context) : context_(context) {}

  std::unique_ptr<ImageMemory> allocate(const ImageShape &shape) override {
    return std::make_unique<Array>(context_, shape);
  }

  FacetWork copy(const ImageCopy &copy) override { return std::make_shared<ArrayCopy>(copy); }

  std::unique_ptr<ImageHandle> open(const ImagePart &part, abi::TexelFormat format,
                                    const std::optional<abi::Sampler> &sampler) override {
    const Array &array = array_of(part.memory);
    const Resource level{Resource::Kind::array, array.level(part.level.value_or(0))};
    if (!sampler)
      return make_surface(level, format, part.layer);
    if (part.shape().levels != 0)
      return make_texture({Resource::Kind::mipmap, array.mipmap()}, *sampler, format);
    if (!part.layer)
      return make_texture(level, *sampler, format);
    const ArrayDescription whole = describe_array(array.shape.of_level(part.level.value_or(0)));
    const ResourceView layer{.format = view_format(whole.format, whole.channels),
                             .size = whole.size,
                             .first_layer = *part.layer,
                             .last_layer = *part.layer};
    return make_texture(level, *sampler, format, &layer);
  }

  std::unique_ptr<ImageHandle> alias(const abi::ImageView &texels,
                                     const abi::Sampler &sampler) override {
    Resource resource{Resource::Kind::pitched, texels.texels, array_format(texels.format.type),
                      texels.format.channels};
    // A linear resource may be far longer, but it has no filter and no addressing modes.
    if (texels.width > image_limits::filtered_usm_width) {
      resource.kind = Resource::Kind::linear;
      resource.width = texels.row_pitch;
    } else {
      resource.width = texels.width;
      resource.height = texels.height;
      resource.pitch = texels.row_pitch + (-texels.row_pitch % image_limits::pitch_alignment);
    }
    return make_texture(resource, sampler, texels.format);
  }

private:
  std::unique_ptr<ImageHandle> make_texture(const Resource &resource, const abi::Sampler &sampler,
                                            abi::TexelFormat format,
                                            const ResourceView *view = nullptr) {
    context_.enter();
    const TextureDescription description = describe_texture(sampler, format);
    auto texture = std::make_unique<Object>(context_, driver().texture_destroy);
    check(driver().texture_create(&texture->handle, &resource, &description, view),
          "create a sampled image");
    texture->bits = texture->number() | next_serial(31) << 32 |
                    (resource.kind == Resource::Kind::linear ? abi::linear_texture_bit : 0);
    return texture;
  }

  std::unique_ptr<ImageHandle> make_surface(const Resource &resource, abi::TexelFormat format,
                                            std::optional<unsigned> layer) {
    context_.enter();
    auto surface = std::make_unique<Object>(context_, driver().surface_destroy);
    check(driver().surface_create(&surface->handle, &resource), "create an unsampled image");
    surface->bits =
        abi::surface_handle(surface->number(), format, layer ? static_cast<int>(*layer) : -1) |
        next_serial(abi::surface_spare_bits) << abi::surface_spare_shift;
    return surface;
  }

  /// The driver gives a destroyed object's number to the very next one.
  std::uint64_t next_serial(unsigned bits) { return ++serial_ % (std::uint64_t{1} << bits); }

  Context &context_;
  std::atomic<std::uint64_t> serial_ = 0;
};

} // namespace

std::unique_ptr<Images> make_images(Context &context) {
  return std::make_unique<TextureUnits>(context);
}

} // namespace scythe::backend::cuda
