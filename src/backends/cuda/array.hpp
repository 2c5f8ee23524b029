// Image memory as CUDA arrays.
#pragma once

#include "backends/cuda/context.hpp"
#include "backends/cuda/driver_images.hpp"
#include "runtime/backend_images.hpp"

namespace scythe::backend::cuda {

using OwnedArray = std::unique_ptr<OpaqueArray, Release<&Driver::array_destroy>>;
using OwnedMipmap = std::unique_ptr<OpaqueMipmap, Release<&Driver::mipmap_destroy>>;

/// Normalised types are stored as integers.
ArrayFormat array_format(abi::ChannelType type);
ArrayDescription describe_array(const ImageShape &shape);

class Array final : public ImageMemory {
public:
  Array(Context &context, const ImageShape &shape);
  /// If the shape is no mipmap, the image is the first level.
  Array(Context &context, const ImageShape &shape, OwnedMipmap adopted);
  ~Array() override { context_.enter_to_release(); }

  /// Null for a plain array.
  MipmapHandle mipmap() const { return mipmap_.get(); }
  ArrayHandle level(unsigned number) const { return mipmap_ ? levels_[number] : plain_.get(); }

private:
  void find_levels();

  Context &context_;
  OwnedArray plain_;
  OwnedMipmap mipmap_;
  std::vector<ArrayHandle> levels_;
};

} // namespace scythe::backend::cuda
