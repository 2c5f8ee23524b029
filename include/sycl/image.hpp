// SYCL 2020's images and SYCL 1.2.1's. Unlike a buffer's, their range has the width first.
#pragma once

#include <sycl/accessor_image.hpp>
#include <sycl/detail/image_objects/typed_image.hpp>

SCYTHE_BEGIN_SYCL

enum class image_format : unsigned {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm,
};

namespace detail {

/// Throws if `format` is none of its enumerators.
SCYTHE_API image_channel_type channel_type_of(image_format format);

template <int Dimensions>
ImageRequest request_image(image_format format, const range<Dimensions> &extent) {
  return request_image(format == image_format::b8g8r8a8_unorm ? image_channel_order::bgra
                                                              : image_channel_order::rgba,
                       channel_type_of(format), extent);
}

} // namespace detail

// Every constructor ends in a range, and then perhaps a pitch, an allocator and properties.
// `parameters` come before the range, and `arguments` are the first of a private constructor.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_CONSTRUCTOR(Image, parameters, arguments, options, ...)                             \
  Image(SCYTHE_LIST parameters, const range<Dimensions> &extent,                                   \
        SCYTHE_LIST options const property_list &properties = {})                                  \
      : Image(detail::Wrap(), SCYTHE_LIST arguments, __VA_ARGS__, properties) {}
#define SCYTHE_CONSTRUCTORS(...)                                                                   \
  SCYTHE_CONSTRUCTOR(__VA_ARGS__, (), nullptr, AllocatorT())                                       \
  SCYTHE_CONSTRUCTOR(__VA_ARGS__, (const Allocator &allocator, ), nullptr, allocator)              \
  SCYTHE_CONSTRUCTOR(__VA_ARGS__, (const Pitch &pitch, ), &pitch, AllocatorT())                    \
  SCYTHE_CONSTRUCTOR(__VA_ARGS__, (const Pitch &pitch, const Allocator &allocator, ), &pitch,      \
                     allocator)

template <int Dimensions = 1, typename AllocatorT = image_allocator>
class unsampled_image : public detail::TypedImage<Dimensions, AllocatorT> {
  using Base = detail::TypedImage<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;
  using Allocator = typename Base::Allocator;

public:
  SCYTHE_CONSTRUCTORS(unsampled_image, (image_format format),
                      (nullptr, detail::request_image(format, extent)))
  SCYTHE_CONSTRUCTORS(unsampled_image, (detail::HostTexels data, image_format format),
                      (std::move(data), detail::request_image(format, extent)))

  template <typename DataT, access_mode Mode = detail::default_mode_v<DataT>,
            image_target Target = image_target::device>
  unsampled_image_accessor<DataT, Dimensions, Mode, Target>
  get_access(handler &commands, const property_list &properties = {}) {
    return {*this, commands, properties};
  }
  template <typename DataT, access_mode Mode = detail::default_mode_v<DataT>>
  host_unsampled_image_accessor<DataT, Dimensions, Mode>
  get_host_access(const property_list &properties = {}) {
    return {*this, properties};
  }

private:
  using Base::Base;
};

template <int Dimensions = 1, typename AllocatorT = image_allocator>
class sampled_image : public detail::TypedImage<Dimensions, AllocatorT> {
  using Base = detail::TypedImage<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;
  using Allocator = typename Base::Allocator;

public:
  SCYTHE_CONSTRUCTORS(sampled_image,
                      (detail::HostTexels data, image_format format, image_sampler how),
                      (how, std::move(data), detail::request_image(format, extent)))

  template <typename DataT, image_target Target = image_target::device>
  sampled_image_accessor<DataT, Dimensions, Target>
  get_access(handler &commands, const property_list &properties = {}) {
    return {*this, commands, properties};
  }
  template <typename DataT>
  host_sampled_image_accessor<DataT, Dimensions>
  get_host_access(const property_list &properties = {}) {
    return {*this, properties};
  }

private:
  template <typename, int> friend class detail::SampledAccess;

  sampled_image(detail::Wrap, const image_sampler &how, detail::HostTexels data,
                const detail::ImageRequest &request, const Pitch *pitch,
                const AllocatorT &allocator, const property_list &properties)
      : Base(detail::Wrap(), data.as_constant(), request, pitch, allocator, properties),
        sampler_(detail::describe_sampler(how)) {}

  scythe::abi::Sampler sampler_;
};

/// SYCL 1.2.1's.
template <int Dimensions = 1, typename AllocatorT = image_allocator>
class image : public detail::TypedImage<Dimensions, AllocatorT> {
  using Base = detail::TypedImage<Dimensions, AllocatorT>;
  using Pitch = typename Base::Pitch;
  using Allocator = typename Base::Allocator;

public:
  SCYTHE_CONSTRUCTORS(image, (image_channel_order order, image_channel_type type),
                      (nullptr, detail::request_image(order, type, extent)))
  SCYTHE_CONSTRUCTORS(image,
                      (detail::HostTexels data, image_channel_order order, image_channel_type type),
                      (std::move(data), detail::request_image(order, type, extent)))

  template <typename DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::image> get_access(handler &commands) {
    return {*this, commands};
  }
  template <typename DataT, access_mode Mode>
  accessor<DataT, Dimensions, Mode, target::host_image> get_access() {
    return {*this};
  }

private:
  using Base::Base;
};

#undef SCYTHE_CONSTRUCTORS
#undef SCYTHE_CONSTRUCTOR
#undef SCYTHE_LIST

namespace detail {
template <int Dimensions, typename AllocatorT>
inline constexpr PropertyOwner property_owner_v<unsampled_image<Dimensions, AllocatorT>> =
    PropertyOwner::image;
template <int Dimensions, typename AllocatorT>
inline constexpr PropertyOwner property_owner_v<sampled_image<Dimensions, AllocatorT>> =
    PropertyOwner::image;
template <int Dimensions, typename AllocatorT>
inline constexpr PropertyOwner property_owner_v<image<Dimensions, AllocatorT>> =
    PropertyOwner::image;
} // namespace detail

SCYTHE_END_SYCL

template <int Dimensions, typename AllocatorT>
struct std::hash<sycl::unsampled_image<Dimensions, AllocatorT>> : sycl::detail::ImageHandle::Hash {
};
template <int Dimensions, typename AllocatorT>
struct std::hash<sycl::sampled_image<Dimensions, AllocatorT>> : sycl::detail::ImageHandle::Hash {};
template <int Dimensions, typename AllocatorT>
struct std::hash<sycl::image<Dimensions, AllocatorT>> : sycl::detail::ImageHandle::Hash {};
