// The optional features that a device may have.
#pragma once

#include <sycl/detail/config.hpp>

#include <type_traits>

SCYTHE_BEGIN_SYCL

enum class aspect {
#define __SYCL_ASPECT(name, number) name = number,
#define __SYCL_ASPECT_DEPRECATED(name, number, advice) name = number,
#include <sycl/info/aspects.def>
#include <sycl/info/aspects_deprecated.def>
#undef __SYCL_ASPECT_DEPRECATED
#undef __SYCL_ASPECT
};

// One binary serves every device, so the compiler promises nothing about them.
template <aspect Aspect> struct any_device_has : std::true_type {};
template <aspect Aspect> struct all_devices_have : std::false_type {};

template <aspect Aspect> inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect> inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

SCYTHE_END_SYCL
