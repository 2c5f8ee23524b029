// Lists of properties whose values are known when compiling.
#pragma once

#include <sycl/detail/config.hpp>

#include <type_traits>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <typename Key, typename... Values> struct property_value {
  using key_t = Key;
};

template <typename Key, typename Value> struct property_value<Key, Value> {
  using key_t = Key;
  using value_t = typename Value::value_type;
  static constexpr value_t value = Value::value;
};

template <typename... Values> class properties {
public:
  constexpr properties() = default;
  template <std::size_t Count = sizeof...(Values), SCYTHE_IF(Count > 0)>
  constexpr properties(Values...) {}

  template <typename Key> static constexpr bool has_property() {
    return (std::is_same_v<typename Values::key_t, Key> || ...);
  }
  template <typename Key> static constexpr auto get_property() { return find<Key, Values...>(); }

private:
  template <typename Key, typename First, typename... Rest> static constexpr auto find() {
    if constexpr (std::is_same_v<typename First::key_t, Key>)
      return First();
    else
      return find<Key, Rest...>();
  }
};

template <typename... Values> properties(Values...) -> properties<Values...>;

using empty_properties_t = properties<>;

template <typename T> struct is_property_list : std::false_type {};
template <typename... Values> struct is_property_list<properties<Values...>> : std::true_type {};
template <typename T> inline constexpr bool is_property_list_v = is_property_list<T>::value;

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
