// Walks a window of a larger array in row-major order.
#pragma once

#include <sycl/id.hpp>

#include <iterator>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T, int Dimensions> class WindowIterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = T &;

  WindowIterator() = default;
  WindowIterator(T *first, range<Dimensions> window, range<Dimensions> extent, std::size_t position)
      : first_(first), window_(window), extent_(extent), position_(position) {}
  template <typename U, SCYTHE_IF(std::is_same_v<const U, T>)>
  WindowIterator(const WindowIterator<U, Dimensions> &other)
      : WindowIterator(other.first_, other.window_, other.extent_, other.position_) {}

  reference operator[](difference_type n) const {
    const std::size_t linear = position_ + n;
    return first_[window_ == extent_ ? linear : linearise(delinearise(linear, window_), extent_)];
  }
  reference operator*() const { return (*this)[0]; }
  pointer operator->() const { return &**this; }

  WindowIterator &operator+=(difference_type n) {
    position_ += n;
    return *this;
  }
  WindowIterator &operator-=(difference_type n) { return *this += -n; }
  WindowIterator &operator++() { return *this += 1; }
  WindowIterator &operator--() { return *this -= 1; }
  WindowIterator operator++(int) { return ++*this - 1; }
  WindowIterator operator--(int) { return --*this + 1; }

  friend WindowIterator operator+(WindowIterator it, difference_type n) { return it += n; }
  friend WindowIterator operator+(difference_type n, WindowIterator it) { return it += n; }
  friend WindowIterator operator-(WindowIterator it, difference_type n) { return it -= n; }

#define SCYTHE_BY_POSITION(Result, op)                                                             \
  friend Result operator op(const WindowIterator &lhs, const WindowIterator &rhs) {                \
    return lhs.position_ op rhs.position_;                                                         \
  }
  SCYTHE_BY_POSITION(difference_type, -)
  SCYTHE_BY_POSITION(bool, ==)
  SCYTHE_BY_POSITION(bool, !=)
  SCYTHE_BY_POSITION(bool, <)
  SCYTHE_BY_POSITION(bool, >)
  SCYTHE_BY_POSITION(bool, <=)
  SCYTHE_BY_POSITION(bool, >=)
#undef SCYTHE_BY_POSITION

private:
  template <typename, int> friend class WindowIterator;

  T *first_ = nullptr;
  range<Dimensions> window_;
  range<Dimensions> extent_;
  difference_type position_ = 0;
};

/// In one dimension a window has no gaps.
template <typename T, int Dimensions>
using AccessorIterator = std::conditional_t<Dimensions == 1, T *, WindowIterator<T, Dimensions>>;

} // namespace detail
SCYTHE_END_SYCL
