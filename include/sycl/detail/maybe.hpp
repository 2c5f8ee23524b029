// Lets an operation with no identity combine values that may be absent.
#pragma once

#include <sycl/detail/config.hpp>

#include <new>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Unlike `std::optional`, it is trivially copyable for every type that a device can copy.
template <typename T> class Maybe {
public:
  Maybe() = default;
  Maybe(const T &value) : present_(true) { ::new (bytes_) T(value); }

  explicit operator bool() const { return present_; }
  const T &operator*() const { return *__builtin_launder(reinterpret_cast<const T *>(bytes_)); }

private:
  alignas(T) unsigned char bytes_[sizeof(T)] = {};
  bool present_ = false;
};

template <typename Function> struct SkippingAbsent {
  Function function;

  template <typename T> Maybe<T> operator()(const Maybe<T> &x, const Maybe<T> &y) const {
    if (x && y)
      return static_cast<T>(function(*x, *y));
    return x ? x : y;
  }
};

} // namespace detail
SCYTHE_END_SYCL
