// The built-in functions, for scalars, `vec`, swizzles and `marray`.
#pragma once

#include <sycl/aliases.hpp>
#include <sycl/functions/common.hpp>
#include <sycl/functions/geometric.hpp>
#include <sycl/functions/integer.hpp>
#include <sycl/functions/math.hpp>
#include <sycl/functions/native.hpp>
#include <sycl/functions/relational.hpp>
