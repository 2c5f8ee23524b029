// The facet of a device that has texture units. The runtime has checked every argument.
#pragma once

#include "runtime/backend.hpp"

#include <scythe/abi/image.hpp>

#include <optional>

namespace scythe::backend {

/// Texels along x, y and z. Layers lie along z, even those of one dimension.
using Texels = std::array<std::size_t, 3>;

struct ImageShape {
  abi::TexelFormat format;
  /// Zero along an axis that the image lacks.
  Texels size;
  /// Zero unless it has layers, of which there may be just one. Each face of a cube counts.
  unsigned layers = 0;
  /// Zero unless it is a mipmap, which may have just one.
  unsigned levels = 0;
  bool is_cube = false;
  bool allows_gather = false;

  unsigned dimensions() const { return size[2] != 0 ? 3 : size[1] != 0 ? 2 : 1; }
  Texels extent() const {
    return {size[0], std::max<std::size_t>(size[1], 1),
            std::max<std::size_t>({size[2], layers, 1})};
  }

  ImageShape of_level(unsigned level) const {
    ImageShape smaller = *this;
    smaller.levels = 0;
    for (std::size_t &side : std::span(smaller.size).first(dimensions()))
      side = std::max<std::size_t>(side >> level, 1);
    return smaller;
  }
  ImageShape of_layer() const { return {format, size}; }
};

/// The texels of an image, in a layout that its maker knows.
struct ImageMemory {
  explicit ImageMemory(const ImageShape &shape) : shape(shape) {}
  ImageMemory(const ImageMemory &) = delete;
  ImageMemory &operator=(const ImageMemory &) = delete;
  virtual ~ImageMemory() = default;

  const ImageShape shape;
  /// What must outlive it, such as the external memory that it lies in.
  std::shared_ptr<const void> backing;
};

/// All of an image, one level of it, or one layer of a level.
struct ImagePart {
  std::shared_ptr<const ImageMemory> memory;
  std::optional<unsigned> level{};
  std::optional<unsigned> layer{};

  ImageShape shape() const {
    const ImageShape whole = level ? memory->shape.of_level(*level) : memory->shape;
    return layer ? whole.of_layer() : whole;
  }
};

/// A box of texels, either in one level of an image or in rows of any memory.
struct ImageCopy {
  struct Side {
    /// Null for rows.
    std::shared_ptr<const ImageMemory> memory{};
    unsigned level = 0;
    Texels origin{};

    /// The first texel to copy, for rows.
    void *address = nullptr;
    Rows rows{};
  };

  Side to;
  Side from;
  /// Not empty.
  Texels size;
  std::size_t texel_bytes;
};

/// What kernels know an image by, for as long as this lives.
struct ImageHandle {
  ImageHandle() = default;
  ImageHandle(const ImageHandle &) = delete;
  ImageHandle &operator=(const ImageHandle &) = delete;
  virtual ~ImageHandle() = default;

  /// As abi/image.hpp lays them out. The spare ones tell it from its recent predecessors.
  std::uint64_t bits = 0;
};

class Images {
public:
  virtual ~Images() = default;

  virtual std::unique_ptr<ImageMemory> allocate(const ImageShape &shape) = 0;
  /// At least one side is an image.
  virtual FacetWork copy(const ImageCopy &copy) = 0;

  /// `format` is the memory's own, or differs only in being normalised. Without a sampler, the part
  /// has one level.
  virtual std::unique_ptr<ImageHandle> open(const ImagePart &part, abi::TexelFormat format,
                                            const std::optional<abi::Sampler> &sampler) = 0;
  /// Samples USM as an image of one or two dimensions.
  virtual std::unique_ptr<ImageHandle> alias(const abi::ImageView &texels,
                                             const abi::Sampler &sampler) = 0;
};

} // namespace scythe::backend
