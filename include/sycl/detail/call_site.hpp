// Gives each place in the source its own key to work-group memory.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>

#if __has_builtin(__builtin_COLUMN)
#define SCYTHE_COLUMN __builtin_COLUMN()
#else
#define SCYTHE_COLUMN 0
#endif

/// As default arguments, these describe the caller.
#define SCYTHE_CALLER                                                                              \
  const char *file = __builtin_FILE(), unsigned line = __builtin_LINE(),                           \
             unsigned column = SCYTHE_COLUMN

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T> inline constexpr char type_anchor = 0;

struct CallSite {
  /// A constant once inlined. It differs between types too, for a call within a template.
  template <typename T> SCYTHE_INLINE const void *key() const {
    return reinterpret_cast<const void *>(
        reinterpret_cast<std::uintptr_t>(&type_anchor<T>) + reinterpret_cast<std::uintptr_t>(file) +
        (std::uintptr_t{line} << 44) + (std::uintptr_t{column} << 32));
  }

  const char *file;
  unsigned line;
  unsigned column;
};

} // namespace detail
SCYTHE_END_SYCL
