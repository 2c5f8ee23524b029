// Complex numbers of `half`, `float` and `double`, with their maths.
#pragma once

#include <sycl/ext/oneapi/experimental/complex/detail/complex_math.hpp>

// With DPC++ it is the program that defines this, to ask for the extension.
#ifndef SYCL_EXT_ONEAPI_COMPLEX
#define SYCL_EXT_ONEAPI_COMPLEX 1
#endif
