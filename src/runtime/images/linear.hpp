// Images in plain device memory, for the software sampler. Any back end can have them.
#pragma once

#include "runtime/images/descriptions.hpp"

namespace scythe::runtime {

struct LinearImageMemory : backend::ImageMemory {
  using ImageMemory::ImageMemory;

  /// One for each level. A slice's pitch is a multiple of a row's.
  std::vector<abi::ImageView> levels;
};

/// For a shape that has no levels.
abi::ImageView view_of(const backend::ImageShape &shape, void *texels, std::size_t row_pitch,
                       std::size_t slice_pitch);

class LinearImages final : public backend::Images {
public:
  explicit LinearImages(backend::Device &device) : device_(device), descriptions_(device) {}

  std::unique_ptr<backend::ImageMemory> allocate(const backend::ImageShape &shape) override;
  backend::FacetWork copy(const backend::ImageCopy &copy) override;
  std::unique_ptr<backend::ImageHandle> open(const backend::ImagePart &part,
                                             abi::TexelFormat format,
                                             const std::optional<abi::Sampler> &sampler) override;
  std::unique_ptr<backend::ImageHandle> alias(const abi::ImageView &texels,
                                              const abi::Sampler &sampler) override;

private:
  backend::Device &device_;
  Descriptions descriptions_;
};

} // namespace scythe::runtime
