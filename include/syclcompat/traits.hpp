#pragma once

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/experimental/complex/complex.hpp>
#include <sycl/half_type.hpp>

#include <cstddef>
#include <type_traits>

namespace syclcompat {

template <typename T> struct type_identity {
  using type = T;
};
template <typename T> using type_identity_t = typename type_identity<T>::type;

/// What can be added to a `T`.
template <typename T> struct arith : std::conditional<std::is_pointer_v<T>, std::ptrdiff_t, T> {};
template <typename T> using arith_t = typename arith<T>::type;

template <typename T>
struct is_floating_point : std::disjunction<std::is_floating_point<T>, std::is_same<T, sycl::half>,
                                            std::is_same<T, sycl::ext::oneapi::bfloat16>> {};
template <typename T> inline constexpr bool is_floating_point_v = is_floating_point<T>::value;

namespace detail {
template <typename T> using complex_type = sycl::ext::oneapi::experimental::complex<T>;
} // namespace detail

} // namespace syclcompat

// As in arithmetic, `bfloat16` wins over any other type.
template <>
struct std::common_type<sycl::ext::oneapi::bfloat16, sycl::ext::oneapi::bfloat16>
    : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
template <typename T>
struct std::common_type<sycl::ext::oneapi::bfloat16, T>
    : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
template <typename T>
struct std::common_type<T, sycl::ext::oneapi::bfloat16>
    : syclcompat::type_identity<sycl::ext::oneapi::bfloat16> {};
