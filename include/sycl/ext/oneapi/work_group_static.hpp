// A variable of which each work-group has its own, uninitialised.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/call_site.hpp>

#include <type_traits>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <typename T> class work_group_static {
  static_assert(std::is_trivially_default_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "work_group_static needs a type that is trivially constructible and destructible");

public:
  // One that is declared in a block without `static` has a different address in each work-item.
  SCYTHE_INLINE constexpr work_group_static(SCYTHE_CALLER)
      : key_(__builtin_is_constant_evaluated()
                 ? this
                 : sycl::detail::CallSite{file, line, column}.key<T>()) {}

  work_group_static(const work_group_static &) = delete;
  work_group_static &operator=(const work_group_static &) = delete;

  SCYTHE_INLINE T *operator&() const noexcept {
    // The compiler knows a variable by its address, but does not know what a global one holds.
    const void *key = __scythe_is_lowered() ? this : key_;
    return static_cast<T *>(__scythe_group_memory(key, sizeof(T), alignof(T)));
  }

  SCYTHE_INLINE operator T &() const noexcept { return *operator&(); }

  template <typename U = T, SCYTHE_IF(!std::is_array_v<U>)>
  SCYTHE_INLINE const work_group_static &operator=(const T &value) const noexcept {
    *operator&() = value;
    return *this;
  }

private:
  const void *key_;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
