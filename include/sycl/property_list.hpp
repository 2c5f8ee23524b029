// A set of properties, passed to a constructor.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Programs pass these numbers to the runtime: add to the end.
enum class PropertyId : unsigned {
  in_order,
  enable_profiling,
  discard_events,
  priority_low,
  priority_normal,
  priority_high,
  immediate_command_list,
  no_immediate_command_list,
  no_init,
  use_host_ptr,
  use_mutex,
  context_bound,
  initialize_to_identity,
  no_cycle_check,
  assume_buffer_outlives_graph,
  updatable,
  enable_graph_profiling,
  depends_on,
  depends_on_all_leaves,
  image_use_host_ptr,
  image_use_mutex,
  image_context_bound,
};

/// The classes that a property may be given to.
enum class PropertyOwner { none, queue, buffer, accessor, reduction, graph, node, image };
template <typename T> inline constexpr PropertyOwner property_owner_v = PropertyOwner::none;

struct PropertyBase {};

template <PropertyId Id, PropertyOwner Owner> struct Property : PropertyBase {
  static constexpr PropertyId property_id = Id;
  static constexpr PropertyOwner property_owner = Owner;
};

[[noreturn]] SCYTHE_API void throw_missing_property();

} // namespace detail

template <typename Property>
struct is_property : std::bool_constant<std::is_base_of_v<detail::PropertyBase, Property>> {};
template <typename Property> inline constexpr bool is_property_v = is_property<Property>::value;

namespace detail {
template <typename Property> constexpr bool applies_to(PropertyOwner owner) {
  if constexpr (is_property_v<Property>)
    return Property::property_owner == owner;
  else
    return false;
}
} // namespace detail

template <typename Property, typename SyclObject>
struct is_property_of
    : std::bool_constant<detail::applies_to<Property>(detail::property_owner_v<SyclObject>)> {};
template <typename Property, typename SyclObject>
inline constexpr bool is_property_of_v = is_property_of<Property, SyclObject>::value;

class property_list {
public:
  template <typename... Properties, SCYTHE_IF((is_property_v<Properties> && ...))>
  property_list(Properties... properties) {
    (add(std::move(properties)), ...);
  }

  template <typename Property> bool has_property() const noexcept {
    return (present_ & bit(Property::property_id)) != 0;
  }

  template <typename... Allowed> bool has_only() const noexcept {
    return (present_ & ~(bit(Allowed::property_id) | ...)) == 0;
  }

  template <typename Property> Property get_property() const {
    if (!has_property<Property>())
      detail::throw_missing_property();
    if constexpr (std::is_empty_v<Property>) {
      return {};
    } else {
      const Node *node = values_.get();
      while (node->id != Property::property_id)
        node = node->next.get();
      return static_cast<const Value<Property> *>(node)->property;
    }
  }

private:
  struct Node {
    detail::PropertyId id;
    std::shared_ptr<const Node> next;
  };
  template <typename Property> struct Value : Node {
    Property property;
  };

  static constexpr std::uint64_t bit(detail::PropertyId id) {
    return std::uint64_t{1} << static_cast<unsigned>(id);
  }

  template <typename Property> void add([[maybe_unused]] Property property) {
    present_ |= bit(Property::property_id);
    if constexpr (!std::is_empty_v<Property>)
      values_ = std::make_shared<Value<Property>>(
          Value<Property>{{Property::property_id, values_}, std::move(property)});
  }

  std::uint64_t present_ = 0;
  /// Only properties that hold a value need a node.
  std::shared_ptr<const Node> values_;
};

SCYTHE_END_SYCL

/// The specification's property interface, for a class whose properties are `list`.
#define SCYTHE_PROPERTY_INTERFACE(list)                                                            \
  template <typename Property> bool has_property() const noexcept {                                \
    return (list).template has_property<Property>();                                               \
  }                                                                                                \
  template <typename Property> Property get_property() const {                                     \
    return (list).template get_property<Property>();                                               \
  }
