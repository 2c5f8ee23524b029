// How an image is read between its texels and beyond its edges.
#pragma once

#include <scythe/abi/image.hpp>
#include <sycl/image_enums.hpp>
#include <sycl/property_list.hpp>

SCYTHE_BEGIN_SYCL

struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

namespace detail {
class ImageAccess;
/// Throws if a mode is none of its enumerators.
SCYTHE_API scythe::abi::Sampler describe_sampler(const image_sampler &modes);
} // namespace detail

/// SYCL 1.2.1's. It is plain data, so a kernel may capture it.
class SCYTHE_API sampler {
public:
  sampler() = default;
  sampler(coordinate_normalization_mode coordinate, addressing_mode addressing,
          filtering_mode filtering, const property_list &properties = {});

  addressing_mode get_addressing_mode() const { return modes_.addressing; }
  filtering_mode get_filtering_mode() const { return modes_.filtering; }
  coordinate_normalization_mode get_coordinate_normalization_mode() const {
    return modes_.coordinate;
  }

  // No property applies to a sampler.
  SCYTHE_PROPERTY_INTERFACE(property_list())

  friend bool operator==(const sampler &lhs, const sampler &rhs) noexcept {
    return lhs.identity_ == rhs.identity_;
  }
  friend bool operator!=(const sampler &lhs, const sampler &rhs) noexcept { return !(lhs == rhs); }

private:
  friend detail::ImageAccess;
  friend std::hash<sampler>;

  image_sampler modes_{addressing_mode::none, coordinate_normalization_mode::unnormalized,
                       filtering_mode::nearest};
  scythe::abi::Sampler description_;
  std::size_t identity_ = 0;
};

SCYTHE_END_SYCL

template <> struct std::hash<sycl::sampler> {
  std::size_t operator()(const sycl::sampler &subject) const noexcept { return subject.identity_; }
};
