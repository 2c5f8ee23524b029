// CUDA's maths and SIMD intrinsics, and PTX's video instructions.
#pragma once

#include <scythe/compat/maths/complex.hpp>
#include <scythe/compat/maths/fragments.hpp>
#include <scythe/compat/maths/video.hpp>
#include <sycl/sycl.hpp>

namespace dpct {
#include <scythe/compat/names/maths.inc>
} // namespace dpct

namespace dpct::experimental::matrix {
using ::scythe::compat::fragments::a;
using ::scythe::compat::fragments::accumulator;
using ::scythe::compat::fragments::b;
using ::scythe::compat::fragments::col_major;
using ::scythe::compat::fragments::joint_matrix;
using ::scythe::compat::fragments::matrix_size_traits;
using ::scythe::compat::fragments::row_major;
} // namespace dpct::experimental::matrix
