// A global variable of which each device has its own copy.
#pragma once

#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/multi_ptr.hpp>

#include <utility>

SCYTHE_BEGIN_SYCL
namespace detail {
template <typename T, typename = void> inline constexpr bool has_arrow_v = std::is_pointer_v<T>;
template <typename T>
inline constexpr bool has_arrow_v<T, std::void_t<decltype(std::declval<T &>().operator->())>> =
    true;
} // namespace detail

namespace ext::oneapi::experimental {

// Every `device_global` holds its value inline and can be copied to and from, so these properties
// change nothing.
struct device_image_scope_key : sycl::detail::PropertyKey {
  using value_t = property_value<device_image_scope_key>;
};
struct device_constant_key : sycl::detail::PropertyKey {
  using value_t = property_value<device_constant_key>;
};
enum class host_access_enum { read, write, read_write, none };
struct host_access_key : sycl::detail::PropertyKey {
  template <host_access_enum Access>
  using value_t = property_value<host_access_key, std::integral_constant<host_access_enum, Access>>;
};

inline constexpr device_image_scope_key::value_t device_image_scope;
inline constexpr device_constant_key::value_t device_constant;
template <host_access_enum Access> inline constexpr host_access_key::value_t<Access> host_access;
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

/// The variable itself is the CPU device's copy. For other devices, the compiler redirects each
/// use of it in a kernel.
template <typename T, typename Properties = empty_properties_t> class device_global {
  static_assert(std::is_trivially_destructible_v<T>, "nothing could destroy a device's copy");

public:
  using element_type = std::remove_extent_t<T>;

  constexpr device_global() = default;
  template <typename... Args, SCYTHE_IF(sizeof...(Args) > 0)>
  constexpr explicit device_global(Args &&...args) : value_{std::forward<Args>(args)...} {}

  device_global(const device_global &) = delete;
  device_global &operator=(const device_global &) = delete;

  T &get() noexcept { return value_; }
  const T &get() const noexcept { return value_; }
  operator T &() noexcept { return value_; }
  operator const T &() const noexcept { return value_; }

  device_global &operator=(const T &value) noexcept {
    value_ = value;
    return *this;
  }

  template <typename Index, typename U = T>
  auto operator[](Index index) noexcept -> decltype(std::declval<U &>()[index]) {
    return value_[index];
  }
  template <typename Index, typename U = T>
  auto operator[](Index index) const noexcept -> decltype(std::declval<const U &>()[index]) {
    return value_[index];
  }
  template <typename U = T, SCYTHE_IF(sycl::detail::has_arrow_v<U>)> U &operator->() noexcept {
    return value_;
  }
  template <typename U = T, SCYTHE_IF(sycl::detail::has_arrow_v<U>)>
  const U &operator->() const noexcept {
    return value_;
  }

  template <access::decorated IsDecorated> auto get_multi_ptr() noexcept {
    return multi_ptr<T, addrspace_global, IsDecorated>(&value_);
  }
  template <access::decorated IsDecorated> auto get_multi_ptr() const noexcept {
    return multi_ptr<const T, addrspace_global, IsDecorated>(&value_);
  }

  template <typename Key> static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <typename Key> static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

private:
  T value_{};
};

template <typename T, typename P>
struct is_property_key_of<device_image_scope_key, device_global<T, P>> : std::true_type {};
template <typename T, typename P>
struct is_property_key_of<device_constant_key, device_global<T, P>> : std::true_type {};
template <typename T, typename P>
struct is_property_key_of<host_access_key, device_global<T, P>> : std::true_type {};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
