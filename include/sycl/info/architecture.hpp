// The designs of processors and GPUs.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class architecture : std::uint64_t {
#define __SYCL_ARCHITECTURE(name, number) name = number,
#define __SYCL_ARCHITECTURE_ALIAS(name, other) name = other,
#include <sycl/ext/oneapi/experimental/device_architecture.def>
#undef __SYCL_ARCHITECTURE_ALIAS
#undef __SYCL_ARCHITECTURE
};

enum class arch_category { intel_gpu, nvidia_gpu, amd_gpu };

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
