// Lists of properties, whose keys are known when compiling.
#pragma once

#include <scythe/abi/kernel.hpp>
#include <sycl/ext/oneapi/properties/property_value.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T, typename... Types>
inline constexpr int occurrences_v = (0 + ... + int{std::is_same_v<T, Types>});

/// The first of `Values` that has the key. There is no `Type` if none has.
template <typename Key, typename... Values> struct PropertyWithKey {};
template <typename Key, typename First, typename... Rest>
struct PropertyWithKey<Key, First, Rest...>
    : std::conditional_t<std::is_same_v<typename First::key_t, Key>, std::enable_if<true, First>,
                         PropertyWithKey<Key, Rest...>> {};

/// Keys are ordered by name, so that no table has to list them all.
template <typename Left, typename Right> constexpr bool key_precedes() {
  const char *left = scythe::abi::signature_naming<typename Left::key_t>();
  const char *right = scythe::abi::signature_naming<typename Right::key_t>();
  for (; *left != '\0' && *left == *right; ++left)
    ++right;
  return *left < *right;
}

/// A list's type does not depend on the order of its properties: `+` inserts one in its place.
template <typename... Values> struct SortedProperties {
  template <typename First> using After = SortedProperties<First, Values...>;
};

template <typename New> SortedProperties<New> operator+(SortedProperties<>, SortedProperties<New>);

template <typename New, typename First, typename... Rest>
auto operator+(SortedProperties<First, Rest...>, SortedProperties<New> added) {
  if constexpr (key_precedes<New, First>())
    return SortedProperties<New, First, Rest...>();
  else
    return typename decltype(SortedProperties<Rest...>() + added)::template After<First>();
}

template <typename... Values> struct PropertyListOf {
  static_assert(((occurrences_v<typename Values::key_t, typename Values::key_t...> == 1) && ...),
                "a property list holds each property at most once");
  using Sorted = decltype((SortedProperties<>() + ... + SortedProperties<Values>()));
};

/// The argument of type `Wanted`, or else a new one.
template <typename Wanted> constexpr Wanted pick_property() { return Wanted(); }
template <typename Wanted, typename First, typename... Rest>
constexpr Wanted pick_property([[maybe_unused]] const First &first,
                               [[maybe_unused]] const Rest &...rest) {
  if constexpr (std::is_same_v<First, Wanted>)
    return first;
  else
    return detail::pick_property<Wanted>(rest...);
}

/// Holds a property without lending its members or its operators to the list.
template <typename Value, bool = std::is_empty_v<Value>> struct StoredProperty {
  constexpr explicit StoredProperty(const Value &value) : stored(value) {}
  Value stored;
};
template <typename Value> struct StoredProperty<Value, true> {
  constexpr explicit StoredProperty(const Value &) {}
};

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Sorted> class properties;

template <typename... Values>
class properties<sycl::detail::SortedProperties<Values...>>
    : sycl::detail::StoredProperty<Values>... {
  template <typename Key>
  using ValueOf = typename sycl::detail::PropertyWithKey<Key, Values...>::type;

public:
  /// In any order. Those that have a default value may be left out.
  template <typename... Given,
            SCYTHE_IF(((sycl::detail::occurrences_v<Given, Values...> == 1) && ...) &&
                      ((sycl::detail::occurrences_v<Values, Given...> == 1 ||
                        std::is_default_constructible_v<Values>) &&
                       ...))>
  constexpr properties([[maybe_unused]] Given... given)
      : sycl::detail::StoredProperty<Values>(sycl::detail::pick_property<Values>(given...))... {}

  template <typename Key> static constexpr bool has_property() {
    return (std::is_same_v<typename Values::key_t, Key> || ...);
  }

  template <typename Key, SCYTHE_IF(std::is_empty_v<ValueOf<Key>>)>
  static constexpr ValueOf<Key> get_property() {
    return {};
  }
  template <typename Key, SCYTHE_IF(!std::is_empty_v<ValueOf<Key>>)>
  constexpr ValueOf<Key> get_property() const {
    return sycl::detail::StoredProperty<ValueOf<Key>>::stored;
  }
};

template <typename... Values, SCYTHE_IF((is_property_value_v<Values> && ...))>
properties(Values...) -> properties<typename sycl::detail::PropertyListOf<Values...>::Sorted>;

using empty_properties_t = properties<sycl::detail::SortedProperties<>>;

template <typename T> struct is_property_list : std::false_type {};
template <typename Sorted> struct is_property_list<properties<Sorted>> : std::true_type {};
template <typename T> struct is_property_list<const T> : is_property_list<T> {};
template <typename T> inline constexpr bool is_property_list_v = is_property_list<T>::value;

} // namespace ext::oneapi::experimental

namespace detail {

/// For a parameter that deduces the properties of a list.
template <typename... Values>
using Properties = ext::oneapi::experimental::properties<SortedProperties<Values...>>;

} // namespace detail
SCYTHE_END_SYCL
