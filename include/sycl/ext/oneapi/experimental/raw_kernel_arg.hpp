// A kernel argument that is given as bytes.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstddef>

SCYTHE_BEGIN_SYCL
namespace detail {
struct ArgumentParts;
} // namespace detail

namespace ext::oneapi::experimental {

class raw_kernel_arg {
public:
  /// The bytes must last until the argument has been set.
  raw_kernel_arg(const void *bytes, std::size_t count) : bytes_(bytes), count_(count) {}

private:
  friend sycl::detail::ArgumentParts;

  const void *bytes_;
  std::size_t count_;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
