// SYCL 1.2.1's header, which puts everything in `cl::sycl`.
#pragma once

#include <sycl/sycl.hpp>

namespace cl {
namespace sycl = ::sycl;
} // namespace cl
