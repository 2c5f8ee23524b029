// The `span` of C++20, for C++17.
#pragma once

#include <sycl/detail/config.hpp>

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>

SCYTHE_BEGIN_SYCL

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

template <typename ElementType, std::size_t Extent = dynamic_extent> class span;

namespace detail {

/// The length of a contiguous container, if its type tells.
template <typename T> inline constexpr std::size_t extent_v = dynamic_extent;
template <typename T, std::size_t N> inline constexpr std::size_t extent_v<T[N]> = N;
template <typename T, std::size_t N> inline constexpr std::size_t extent_v<std::array<T, N>> = N;
template <typename T, std::size_t N> inline constexpr std::size_t extent_v<span<T, N>> = N;
template <typename T>
inline constexpr std::size_t extent_of_v = extent_v<std::remove_cv_t<std::remove_reference_t<T>>>;

template <typename Container>
using DataOf = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

} // namespace detail

template <typename ElementType, std::size_t Extent> class span {
  template <typename Container>
  using IfViewable =
      std::enable_if_t<std::is_convertible_v<detail::DataOf<Container> (*)[], ElementType (*)[]>,
                       decltype(std::size(std::declval<Container &>()))>;

public:
  using element_type = ElementType;
  using value_type = std::remove_cv_t<ElementType>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = ElementType *;
  using const_pointer = const ElementType *;
  using reference = ElementType &;
  using const_reference = const ElementType &;
  using iterator = pointer;
  using reverse_iterator = std::reverse_iterator<iterator>;
  static constexpr size_type extent = Extent;

  template <std::size_t E = Extent, SCYTHE_IF(E == 0 || E == dynamic_extent)>
  constexpr span() noexcept {}
  constexpr span(pointer first, size_type count) : data_(first), size_(count) {}
  template <typename End, SCYTHE_IF(std::is_pointer_v<End>)>
  constexpr span(pointer first, End last) : span(first, static_cast<size_type>(last - first)) {}

  template <typename Container, typename = IfViewable<Container>,
            SCYTHE_IF(Extent == dynamic_extent || Extent == detail::extent_of_v<Container>)>
  constexpr span(Container &&container) : span(std::data(container), std::size(container)) {}

  template <typename Container, typename = IfViewable<Container>,
            SCYTHE_IF(Extent != dynamic_extent && detail::extent_of_v<Container> == dynamic_extent)>
  constexpr explicit span(Container &&container) : span(std::data(container), Extent) {}

  constexpr pointer data() const noexcept { return data_; }
  constexpr size_type size() const noexcept { return Extent == dynamic_extent ? size_ : Extent; }
  constexpr size_type size_bytes() const noexcept { return size() * sizeof(ElementType); }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

  constexpr reference operator[](size_type index) const { return data_[index]; }
  constexpr reference front() const { return data_[0]; }
  constexpr reference back() const { return data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

  constexpr span<ElementType> first(size_type count) const { return {data_, count}; }
  constexpr span<ElementType> last(size_type count) const { return {end() - count, count}; }
  constexpr span<ElementType> subspan(size_type offset, size_type count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }

  template <size_type Count> constexpr auto first() const {
    return span<ElementType, Count>(first(Count));
  }
  template <size_type Count> constexpr auto last() const {
    return span<ElementType, Count>(last(Count));
  }
  template <size_type Offset, size_type Count = dynamic_extent> constexpr auto subspan() const {
    constexpr bool to_known_end = Count == dynamic_extent && Extent != dynamic_extent;
    return span<ElementType, (to_known_end ? Extent - Offset : Count)>(subspan(Offset, Count));
  }

private:
  pointer data_ = nullptr;
  size_type size_ = 0;
};

template <typename T, typename EndOrSize> span(T *, EndOrSize) -> span<T>;
template <typename Container>
span(Container &&) -> span<detail::DataOf<Container>, detail::extent_of_v<Container>>;

template <typename T, std::size_t N>
span<const std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_bytes(span<T, N> s) noexcept {
  return {reinterpret_cast<const std::byte *>(s.data()), s.size_bytes()};
}

template <typename T, std::size_t N, SCYTHE_IF(!std::is_const_v<T>)>
span<std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_writable_bytes(span<T, N> s) noexcept {
  return {reinterpret_cast<std::byte *>(s.data()), s.size_bytes()};
}

SCYTHE_END_SYCL
