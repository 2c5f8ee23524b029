// The objects of the API under a back end, in the one form that the runtime takes.
#pragma once

#include <sycl/backend_types.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

SCYTHE_BEGIN_SYCL
namespace detail {

using NativeHandle = std::uintptr_t;
/// Some objects stand for several native ones, such as a context with several devices.
using NativeHandles = std::vector<NativeHandle>;

/// Who destroys a native object that SYCL's is made from.
enum class Ownership {
  /// Its maker; or if the API counts references, whoever drops the last.
  shared,
  /// Its maker, as soon as SYCL's object has gone.
  kept,
  transferred,
};

template <typename Native> struct NativeIs {
  using type = Native;
};

/// Converts a native type that is a pointer or a number.
template <typename Native> struct NativeForm {
  static Native from(const NativeHandles &handles) {
    if constexpr (std::is_pointer_v<Native>)
      return reinterpret_cast<Native>(handles.front());
    else
      return static_cast<Native>(handles.front());
  }

  static NativeHandle handle_of(Native native) {
    if constexpr (std::is_pointer_v<Native>)
      return reinterpret_cast<NativeHandle>(native);
    else
      return static_cast<NativeHandle>(native);
  }
};

template <typename Native> struct NativeForm<std::vector<Native>> {
  static std::vector<Native> from(const NativeHandles &handles) {
    std::vector<Native> natives;
    natives.reserve(handles.size());
    for (const NativeHandle handle : handles)
      natives.push_back(NativeForm<Native>::from({handle}));
    return natives;
  }
};

template <backend Backend, typename T>
backend_return_t<Backend, T> to_native(const NativeHandles &handles) {
  return NativeForm<backend_return_t<Backend, T>>::from(handles);
}

template <typename Native> NativeHandle to_handle(const Native &native) {
  return NativeForm<Native>::handle_of(native);
}

} // namespace detail
SCYTHE_END_SYCL
