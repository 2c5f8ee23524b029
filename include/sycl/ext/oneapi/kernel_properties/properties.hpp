// What a kernel requires of its launch, as properties rather than attributes.
#pragma once

#include <sycl/aspects.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>

#include <array>

SCYTHE_BEGIN_SYCL
namespace detail {

template <std::size_t Size> using SizeConstant = std::integral_constant<std::size_t, Size>;

/// The members of a property that gives a size for each dimension.
template <std::size_t... Sizes> struct PropertySizes {
  static_assert(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= 3, "give one, two or three sizes");
  static_assert(((Sizes != 0) && ...), "a work-group's size cannot be zero");

  constexpr std::size_t operator[](int dimension) const {
    constexpr std::size_t sizes[] = {Sizes...};
    return sizes[dimension];
  }
};

} // namespace detail

namespace ext::oneapi::experimental {

/// A function object's member `get(properties_tag)` returns its kernel's properties.
struct properties_tag {};

#define SCYTHE_SIZES_PROPERTY(name)                                                                \
  struct name##_key : sycl::detail::PropertyKey {                                                  \
    template <std::size_t... Sizes>                                                                \
    using value_t = property_value<name##_key, sycl::detail::SizeConstant<Sizes>...>;              \
  };                                                                                               \
  template <std::size_t... Sizes>                                                                  \
  struct property_value<name##_key, sycl::detail::SizeConstant<Sizes>...>                          \
      : sycl::detail::PropertySizes<Sizes...> {                                                    \
    using key_t = name##_key;                                                                      \
  };                                                                                               \
  template <std::size_t... Sizes> inline constexpr name##_key::value_t<Sizes...> name;
SCYTHE_SIZES_PROPERTY(work_group_size)
SCYTHE_SIZES_PROPERTY(work_group_size_hint)
SCYTHE_SIZES_PROPERTY(max_work_group_size)
#undef SCYTHE_SIZES_PROPERTY

struct max_linear_work_group_size_key : sycl::detail::PropertyKey {
  template <std::size_t Size>
  using value_t = property_value<max_linear_work_group_size_key, sycl::detail::SizeConstant<Size>>;
};
template <std::size_t Size>
inline constexpr max_linear_work_group_size_key::value_t<Size> max_linear_work_group_size;

struct sub_group_size_key : sycl::detail::PropertyKey {
  template <std::uint32_t Size>
  using value_t = property_value<sub_group_size_key, std::integral_constant<std::uint32_t, Size>>;
};
template <std::uint32_t Size> inline constexpr sub_group_size_key::value_t<Size> sub_group_size;

struct device_has_key : sycl::detail::PropertyKey {
  template <aspect... Aspects>
  using value_t = property_value<device_has_key, std::integral_constant<aspect, Aspects>...>;
};
template <aspect... Aspects>
struct property_value<device_has_key, std::integral_constant<aspect, Aspects>...> {
  using key_t = device_has_key;
  static constexpr std::array<aspect, sizeof...(Aspects)> value{Aspects...};
};
template <aspect... Aspects> inline constexpr device_has_key::value_t<Aspects...> device_has;

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL

/// On a function that kernels call, a property only documents what the function needs.
#define SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(...)
