#include "runtime/images/linear.hpp"

#include "runtime/images/shape.hpp"

#include <utility>

namespace scythe::runtime {
namespace {

using backend::ImageCopy;
using backend::MemoryKind;

constexpr std::size_t line_bytes = 64;

/// Texels that are neighbours along y or z would compete for one cache set if a pitch were a large
/// power of two, as it often would be.
abi::ImageView lay_out(const ImageShape &level) {
  const auto [width, height, depth] = level.extent();
  std::size_t row_pitch = width * level.format.bytes();
  if (height > 1 && row_pitch % 1024 == 0)
    row_pitch += line_bytes;
  const bool pads_slices = level.dimensions() == 3 && height > 8 && row_pitch * height % 4096 == 0;
  return view_of(level, nullptr, row_pitch, row_pitch * (height + pads_slices));
}

/// Its levels follow each other in one allocation.
class AllocatedMemory final : public LinearImageMemory {
public:
  AllocatedMemory(backend::Device &device, const ImageShape &shape)
      : LinearImageMemory(shape), device_(device) {
    for (unsigned level = 0; level < std::max(shape.levels, 1U); ++level)
      bytes_ += bytes_of(levels.emplace_back(lay_out(shape.of_level(level))));
    void *start = bytes_ <= device.info().global_memory_bytes
                      ? device.allocate(MemoryKind::device, bytes_, line_bytes)
                      : nullptr;
    if (start == nullptr)
      throw backend::Error(backend::Error::Kind::memory_allocation,
                           concatenate(device.info().name, " has no room for a ", show(shape),
                                       ", which takes ", bytes_, " bytes"));
    for (abi::ImageView &level : levels)
      level.texels = std::exchange(start, static_cast<std::byte *>(start) + bytes_of(level));
  }

  ~AllocatedMemory() override {
    print_errors_of("while freeing an image",
                    [this] { device_.deallocate(MemoryKind::device, levels[0].texels, bytes_); });
  }

private:
  static std::size_t bytes_of(const abi::ImageView &level) {
    return (level.slice_pitch * level.depth + line_bytes - 1) / line_bytes * line_bytes;
  }

  backend::Device &device_;
  std::size_t bytes_ = 0;
};

std::span<const abi::ImageView> levels_of(const backend::ImageMemory &memory) {
  return static_cast<const LinearImageMemory &>(memory).levels;
}

void *address_of(const abi::ImageView &view, const Texels &texel) {
  return static_cast<std::byte *>(view.texels) + texel[0] * view.format.bytes() +
         texel[1] * view.row_pitch + texel[2] * view.slice_pitch;
}

class LinearCopy final : public backend::FacetCommand {
public:
  explicit LinearCopy(ImageCopy copy) : copy_(std::move(copy)) {
    find_rows(copy_.to);
    find_rows(copy_.from);
  }

  backend::Ticket issue(backend::Stream &stream) const override {
    return stream.copy_rows({copy_.to.address, copy_.from.address,
                             copy_.size[0] * copy_.texel_bytes, copy_.to.rows, copy_.from.rows});
  }

private:
  void find_rows(ImageCopy::Side &side) const {
    if (!side.memory)
      return;
    const abi::ImageView &view = levels_of(*side.memory)[side.level];
    side.address = address_of(view, side.origin);
    side.rows = {copy_.size[1], copy_.size[2], view.row_pitch, view.slice_pitch};
  }

  ImageCopy copy_;
};

} // namespace

abi::ImageView view_of(const ImageShape &shape, void *texels, std::size_t row_pitch,
                       std::size_t slice_pitch) {
  const auto side = [&](int axis) { return static_cast<std::uint32_t>(shape.extent()[axis]); };
  return {texels, row_pitch, slice_pitch, side(0), side(1), side(2), shape.format};
}

std::unique_ptr<backend::ImageMemory> LinearImages::allocate(const ImageShape &shape) {
  return std::make_unique<AllocatedMemory>(device_, shape);
}

backend::FacetWork LinearImages::copy(const ImageCopy &copy) {
  return std::make_shared<LinearCopy>(copy);
}

std::unique_ptr<backend::ImageHandle>
LinearImages::open(const backend::ImagePart &part, abi::TexelFormat format,
                   const std::optional<abi::Sampler> &sampler) {
  abi::ImageDescription description{.level_count = std::max(part.shape().levels, 1U),
                                    .sampler = sampler.value_or(abi::Sampler())};
  for (unsigned level = 0; level < description.level_count; ++level) {
    abi::ImageView &view = description.levels[level];
    view = levels_of(*part.memory)[part.level.value_or(level)];
    view.format = format;
    if (part.layer) {
      view.texels = address_of(view, {0, 0, *part.layer});
      view.depth = 1;
    }
  }
  return descriptions_.publish(description);
}

std::unique_ptr<backend::ImageHandle> LinearImages::alias(const abi::ImageView &texels,
                                                          const abi::Sampler &sampler) {
  return descriptions_.publish({.sampler = sampler, .levels = {texels}});
}

} // namespace scythe::runtime
