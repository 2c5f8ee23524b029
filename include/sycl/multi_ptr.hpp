// Pointers that name their address space.
//
// The compiler infers address spaces, so decorated and undecorated pointers are both plain ones.
#pragma once

#include <sycl/access.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

SCYTHE_BEGIN_SYCL

template <typename T> struct remove_decoration {
  using type = T;
};
template <typename T> using remove_decoration_t = T;

namespace detail {

/// Whether a pointer converts implicitly by gaining `const` or by forgetting its type.
template <typename From, typename To>
inline constexpr bool pointee_widens_v =
    std::is_convertible_v<From *, To *> &&
    (std::is_void_v<To> || std::is_same_v<std::remove_cv_t<From>, std::remove_cv_t<To>>);

constexpr bool space_contains(addrspace outer, addrspace inner) {
  return outer == inner || (outer == addrspace_generic && inner != addrspace::constant_space) ||
         (outer == addrspace_global && (inner == addrspace::ext_intel_global_device_space ||
                                        inner == addrspace::ext_intel_global_host_space));
}

constexpr addrspace space_of(target where) {
  if (where == target::constant_buffer)
    return addrspace::constant_space;
  return where == target::local ? addrspace_local : addrspace_global;
}

template <typename T, access_mode Mode>
using ConstIfRead = std::conditional_t<Mode == access_mode::read, const T, T>;

} // namespace detail

template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr {
  static constexpr bool is_legacy = DecorateAddress == access::decorated::legacy;

  template <typename T, addrspace From>
  static constexpr bool widens_from =
      detail::pointee_widens_v<T, ElementType> && detail::space_contains(Space, From);

  template <typename T, addrspace From>
  static constexpr bool narrows_from =
      !widens_from<T, From> &&
      (detail::space_contains(Space, From) || detail::space_contains(From, Space)) &&
      (detail::pointee_widens_v<T, ElementType> ||
       (std::is_void_v<T> && (std::is_const_v<ElementType> || !std::is_const_v<T>)));

public:
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  using pointer = ElementType *;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  using element_type = ElementType;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  constexpr multi_ptr() = default;
  constexpr multi_ptr(std::nullptr_t) {}

  template <bool Legacy = is_legacy, SCYTHE_IF(Legacy)>
  constexpr multi_ptr(pointer address) : address_(address) {}
  template <bool Legacy = is_legacy, SCYTHE_IF(!Legacy)>
  constexpr explicit multi_ptr(pointer address) : address_(address) {}

  template <typename T, addrspace From, access::decorated D, SCYTHE_IF(widens_from<T, From>)>
  constexpr multi_ptr(const multi_ptr<T, From, D> &other) : address_(other.get()) {}
  template <typename T, addrspace From, access::decorated D, SCYTHE_IF(narrows_from<T, From>)>
  constexpr explicit multi_ptr(const multi_ptr<T, From, D> &other)
      : address_(static_cast<pointer>(other.get())) {}

  // SYCL 1.2.1 let a pointer to mutable data come from a read-only accessor.
  template <typename T, int Dimensions, access_mode Mode, target Target,
            access::placeholder Placeholder,
            SCYTHE_IF(widens_from<std::conditional_t<is_legacy, T, detail::ConstIfRead<T, Mode>>,
                                  detail::space_of(Target)>)>
  multi_ptr(const accessor<T, Dimensions, Mode, Target, Placeholder> &source)
      : address_(const_cast<T *>(static_cast<const T *>(source.get_pointer()))) {}
  template <typename T, int Dimensions, SCYTHE_IF(widens_from<T, addrspace_local>)>
  multi_ptr(const local_accessor<T, Dimensions> &source)
      : address_(static_cast<T *>(source.get_pointer())) {}

  constexpr reference operator*() const { return *address_; }
  constexpr pointer operator->() const { return address_; }
  constexpr reference operator[](difference_type index) const { return address_[index]; }

  constexpr pointer get() const { return address_; }
  constexpr pointer get_raw() const { return address_; }
  constexpr pointer get_decorated() const { return address_; }

  /// Also serves to compare and subtract two pointers, raw or not.
  constexpr operator pointer() const { return address_; }

  /// A hint, which every device's own prefetching makes needless.
  void prefetch(std::size_t) const {}

  friend constexpr multi_ptr &operator+=(multi_ptr &p, difference_type n) {
    p.address_ += n;
    return p;
  }
  friend constexpr multi_ptr &operator-=(multi_ptr &p, difference_type n) { return p += -n; }
  friend constexpr multi_ptr &operator++(multi_ptr &p) { return p += 1; }
  friend constexpr multi_ptr &operator--(multi_ptr &p) { return p -= 1; }
  friend constexpr multi_ptr operator++(multi_ptr &p, int) { return multi_ptr(p.address_++); }
  friend constexpr multi_ptr operator--(multi_ptr &p, int) { return multi_ptr(p.address_--); }
  friend constexpr multi_ptr operator+(const multi_ptr &p, difference_type n) {
    return multi_ptr(p.address_ + n);
  }
  friend constexpr multi_ptr operator-(const multi_ptr &p, difference_type n) {
    return multi_ptr(p.address_ - n);
  }

#define SCYTHE_COMPARISON(op)                                                                      \
  friend constexpr bool operator op(const multi_ptr &lhs, std::nullptr_t) {                        \
    return int{lhs.address_ != nullptr} op 0;                                                      \
  }                                                                                                \
  friend constexpr bool operator op(std::nullptr_t, const multi_ptr &rhs) {                        \
    return 0 op int{rhs.address_ != nullptr};                                                      \
  }
  SCYTHE_COMPARISON(==)
  SCYTHE_COMPARISON(!=)
  SCYTHE_COMPARISON(<)
  SCYTHE_COMPARISON(>)
  SCYTHE_COMPARISON(<=)
  SCYTHE_COMPARISON(>=)
#undef SCYTHE_COMPARISON

private:
  pointer address_ = nullptr;
};

template <typename T, int Dimensions, access_mode Mode, target Target,
          access::placeholder Placeholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, Placeholder>)
    -> multi_ptr<detail::ConstIfRead<T, Mode>, detail::space_of(Target), access::decorated::no>;
template <typename T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>) -> multi_ptr<T, addrspace_local, access::decorated::no>;

template <typename ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
constexpr multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType *address) {
  return multi_ptr<ElementType, Space, DecorateAddress>(address);
}

/// Takes the caller's word that `address` is in `Space`.
template <access::address_space Space, access::decorated DecorateAddress, typename ElementType>
constexpr multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(ElementType *address) {
  return multi_ptr<ElementType, Space, DecorateAddress>(address);
}

#define SCYTHE_ALIASES(space)                                                                      \
  template <typename T, access::decorated IsDecorated = access::decorated::legacy>                 \
  using space##_ptr = multi_ptr<T, addrspace::space##_space, IsDecorated>;                         \
  template <typename T> using raw_##space##_ptr = space##_ptr<T, access::decorated::no>;           \
  template <typename T> using decorated_##space##_ptr = space##_ptr<T, access::decorated::yes>;
SCYTHE_ALIASES(global)
SCYTHE_ALIASES(local)
SCYTHE_ALIASES(private)
SCYTHE_ALIASES(generic)
#undef SCYTHE_ALIASES

template <typename T> using constant_ptr = multi_ptr<T, addrspace::constant_space>;

SCYTHE_END_SYCL
