// The names of back ends, and the types of their native objects.
#pragma once

#include <sycl/detail/config.hpp>

#include <iosfwd>
#include <type_traits>

SCYTHE_BEGIN_SYCL

enum class backend : char {
  host = 0,
  opencl = 1,
  ext_oneapi_level_zero = 2,
  ext_oneapi_cuda = 3,
  cuda = ext_oneapi_cuda,
  all = 4,
  ext_oneapi_hip = 6,
  ext_oneapi_native_cpu = 7,
  ext_oneapi_offload = 8,
};

template <backend Backend>
struct is_backend_active
    : std::bool_constant<Backend == backend::opencl || Backend == backend::ext_oneapi_level_zero ||
                         Backend == backend::ext_oneapi_cuda ||
                         Backend == backend::ext_oneapi_native_cpu> {};

/// Prints the enumerator's name.
SCYTHE_API std::ostream &operator<<(std::ostream &out, backend name);

namespace detail {

// The types of a back end's native objects, which its header gives as `type`.
template <backend Backend, typename T> struct NativeReturn {};
template <backend Backend, typename T> struct NativeInput : NativeReturn<Backend, T> {};

} // namespace detail

template <backend Backend> class backend_traits {
public:
  template <typename T> using input_type = typename detail::NativeInput<Backend, T>::type;
  template <typename T> using return_type = typename detail::NativeReturn<Backend, T>::type;
};

template <backend Backend, typename T>
using backend_input_t = typename backend_traits<Backend>::template input_type<T>;
template <backend Backend, typename T>
using backend_return_t = typename backend_traits<Backend>::template return_type<T>;

SCYTHE_END_SYCL
