// Who destroys a Level Zero handle that a SYCL object is made from.
#pragma once

#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::level_zero {
enum class ownership { transfer, keep };
} // namespace ext::oneapi::level_zero
SCYTHE_END_SYCL
