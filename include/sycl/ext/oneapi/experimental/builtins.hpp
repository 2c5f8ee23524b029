// `printf` for kernels.
#pragma once

#include <sycl/detail/short_float.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
#pragma GCC diagnostic ignored "-Wformat-security"
template <typename... Args> SCYTHE_INLINE int printf(const char *format, Args... args) {
  return __builtin_printf(format, static_cast<sycl::detail::Working<Args>>(args)...);
}
#pragma GCC diagnostic pop

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
