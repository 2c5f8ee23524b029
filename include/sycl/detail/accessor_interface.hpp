// What every kind of accessor offers: subscripts, sizes and iterators.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/accessor_iterator.hpp>
#include <sycl/multi_ptr.hpp>

#include <limits>

SCYTHE_BEGIN_SYCL

template <typename T, access::address_space Space> class atomic;

namespace detail {
template <typename T>
inline constexpr access_mode default_mode_v =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;
} // namespace detail

template <typename DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode_v<DataT>,
          target AccessTarget = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor;

namespace detail {

/// An accessor of no dimensions is laid out as one element in one dimension.
constexpr int rank_of(int dimensions) { return dimensions == 0 ? 1 : dimensions; }

/// Turns an address into what a subscript returns: a reference, or in SYCL 1.2.1's atomic mode an
/// `atomic`.
template <typename T, access_mode Mode, addrspace Space> struct Element {
  using type = T &;
  static type at(T *address) { return *address; }
};
template <typename T, addrspace Space> struct Element<T, access_mode::atomic, Space> {
  using type = atomic<T, Space>;
  static type at(T *address) { return type(multi_ptr<T, Space>(address)); }
};

/// What `accessor[i]` returns while `Remaining` subscripts are still to come.
template <typename T, typename Element, int Dimensions, int Remaining> struct Subscript {
  T *origin;
  range<Dimensions> extent;
  std::size_t linear;

  decltype(auto) operator[](std::size_t index) const {
    const std::size_t next = linear * extent[Dimensions - Remaining] + index;
    if constexpr (Remaining == 1)
      return Element::at(origin + next);
    else
      return Subscript<T, Element, Dimensions, Remaining - 1>{origin, extent, next};
  }
};

// NOLINTBEGIN(bugprone-crtp-constructor-accessibility): only `AccessorInterface` derives from it
/// Holds an accessor's conversion to its element, which only one of no dimensions has. A
/// conversion template would not do, because the built-in operators ignore those.
template <typename Self, typename Element, int Dimensions> struct ScalarAccess {};
template <typename Self, typename Element> struct ScalarAccess<Self, Element, 0> {
  operator typename Element::type() const {
    return Element::at(&*static_cast<const Self &>(*this).begin());
  }
};
// NOLINTEND(bugprone-crtp-constructor-accessibility)

/// `Self` supplies `first()`, the address of the first element in reach; `window()`, the range in
/// reach; and `extent()`, the range of the memory around it. `T` is const if `Self` cannot write.
template <typename Self, typename T, int Dimensions, access_mode Mode, addrspace Space>
class AccessorInterface : public ScalarAccess<Self, Element<T, Mode, Space>, Dimensions> {
  static constexpr int rank = rank_of(Dimensions);
  using Reach = Element<T, Mode, Space>;

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using iterator = AccessorIterator<T, rank>;
  using const_iterator = AccessorIterator<const T, rank>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  size_type size() const noexcept { return self().window().size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept {
    return (std::numeric_limits<difference_type>::max)() / sizeof(T);
  }
  bool empty() const noexcept { return size() == 0; }
  size_type get_count() const noexcept { return size(); }
  size_type get_size() const noexcept { return byte_size(); }
  range<rank> get_range() const noexcept { return self().window(); }

  typename Reach::type operator[](id<rank> index) const {
    return Reach::at(self().first() + linearise(index, self().extent()));
  }
  template <int D = Dimensions, SCYTHE_IF(D > 1)> auto operator[](std::size_t index) const {
    return Subscript<T, Reach, D, D - 1>{self().first(), self().extent(), index};
  }
  /// Takes whatever converts to a number, as `size_t` would; but an item goes by way of its id.
  template <typename Index,
            SCYTHE_IF(Dimensions == 1 && std::is_convertible_v<Index, std::size_t> &&
                      !std::is_convertible_v<Index, id<1>>)>
  typename Reach::type operator[](const Index &index) const {
    return Reach::at(self().first() + static_cast<std::size_t>(index));
  }

  iterator begin() const noexcept { return iterator_at(0); }
  iterator end() const noexcept { return iterator_at(size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

private:
  friend Self;
  AccessorInterface() = default;

  const Self &self() const noexcept { return static_cast<const Self &>(*this); }

  iterator iterator_at(std::size_t position) const noexcept {
    if constexpr (rank == 1)
      return self().first() + position;
    else
      return iterator(self().first(), self().window(), self().extent(), position);
  }
};

} // namespace detail
SCYTHE_END_SYCL

/// Assignment to the element of an accessor of no dimensions. It cannot be inherited.
#define SCYTHE_SCALAR_ASSIGNMENT(Self, T)                                                          \
  template <int D = Dimensions, SCYTHE_IF(D == 0 && !std::is_const_v<T>)>                          \
  const Self &operator=(const T &value) const {                                                    \
    *this->begin() = value;                                                                        \
    return *this;                                                                                  \
  }                                                                                                \
  template <int D = Dimensions, SCYTHE_IF(D == 0 && !std::is_const_v<T>)>                          \
  const Self &operator=(T &&value) const {                                                         \
    *this->begin() = std::move(value);                                                             \
    return *this;                                                                                  \
  }
