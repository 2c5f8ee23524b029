// Properties: their keys, their values and the traits of both.
#pragma once

#include <sycl/detail/config.hpp>

#include <type_traits>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The base of a compile-time property's key.
struct PropertyKey {};

/// The base of a property whose value is known only at run time. Such a class is its own key.
template <typename Self> struct RunTimeProperty {
  using key_t = Self;

private:
  friend Self;
  constexpr RunTimeProperty() = default;
};

/// What a property's parameters give it beside `key_t`. A key may specialise it.
template <typename Key, typename... Parameters> struct PropertyMembers {};

template <typename Key, typename Parameter> struct PropertyMembers<Key, Parameter> {
  using value_t = Parameter;
};

template <typename Key, typename T, T Value>
struct PropertyMembers<Key, std::integral_constant<T, Value>> {
  using value_t = std::integral_constant<T, Value>;
  static constexpr T value = Value;
};

template <typename T>
inline constexpr bool is_run_time_property_v =
    std::is_convertible_v<const T *, const RunTimeProperty<T> *>;

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Key, typename... Parameters>
struct property_value : sycl::detail::PropertyMembers<Key, Parameters...> {
  using key_t = Key;
};

template <typename Key, typename... Left, typename... Right>
constexpr bool operator==(const property_value<Key, Left...> &,
                          const property_value<Key, Right...> &) {
  return std::is_same_v<property_value<Key, Left...>, property_value<Key, Right...>>;
}
template <typename Key, typename... Left, typename... Right>
constexpr bool operator!=(const property_value<Key, Left...> &lhs,
                          const property_value<Key, Right...> &rhs) {
  return !(lhs == rhs);
}

template <typename T>
struct is_property_key
    : std::bool_constant<std::is_convertible_v<const T *, const sycl::detail::PropertyKey *> ||
                         sycl::detail::is_run_time_property_v<T>> {};

template <typename T>
struct is_property_value : std::bool_constant<sycl::detail::is_run_time_property_v<T>> {};
template <typename Key, typename... Parameters>
struct is_property_value<property_value<Key, Parameters...>> : std::true_type {};
template <typename T> struct is_property_value<const T> : is_property_value<T> {};

/// Each extension specialises it for its keys.
template <typename Key, typename Object> struct is_property_key_of : std::false_type {};

template <typename T, typename Object, typename = void>
struct is_property_value_of : std::false_type {};
template <typename T, typename Object>
struct is_property_value_of<T, Object, std::enable_if_t<is_property_value<T>::value>>
    : is_property_key_of<typename T::key_t, Object> {};

template <typename T> inline constexpr bool is_property_key_v = is_property_key<T>::value;
template <typename T> inline constexpr bool is_property_value_v = is_property_value<T>::value;
template <typename Key, typename Object>
inline constexpr bool is_property_key_of_v = is_property_key_of<Key, Object>::value;
template <typename T, typename Object>
inline constexpr bool is_property_value_of_v = is_property_value_of<T, Object>::value;

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
