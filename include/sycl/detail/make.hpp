// The one way to construct the classes that users may not.
#pragma once

#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// A friend of every kernel-side class whose constructor is private.
struct Make {
  template <typename T, typename... Args> static constexpr T of(const Args &...args) {
    return T(args...);
  }
};

} // namespace detail
SCYTHE_END_SYCL
