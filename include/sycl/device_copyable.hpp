// Which types may be sent to a device as bytes.
#pragma once

#include <sycl/detail/config.hpp>

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

SCYTHE_BEGIN_SYCL

template <typename T> struct is_device_copyable : std::is_trivially_copyable<T> {};
template <typename T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

namespace detail {
template <typename... Parts>
using AllDeviceCopyable = std::bool_constant<(is_device_copyable_v<Parts> && ...)>;
} // namespace detail

template <typename T> struct is_device_copyable<const T> : is_device_copyable<T> {};
template <typename T> struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <typename T, std::size_t N>
struct is_device_copyable<std::array<T, N>>
    : std::bool_constant<N == 0 || is_device_copyable_v<T>> {};
template <typename T, typename U>
struct is_device_copyable<std::pair<T, U>> : detail::AllDeviceCopyable<T, U> {};
template <typename... Ts>
struct is_device_copyable<std::tuple<Ts...>> : detail::AllDeviceCopyable<Ts...> {};
template <typename... Ts>
struct is_device_copyable<std::variant<Ts...>> : detail::AllDeviceCopyable<Ts...> {};

SCYTHE_END_SYCL
