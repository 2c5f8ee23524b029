#pragma once

#include <scythe/compat/dims.hpp>

namespace dpct {

/// A range does not convert implicitly, or `grid * sycl::range<3>(...)` would be ambiguous.
class dim3 : public ::scythe::compat::Extents<dim3> {
public:
  using Extents::Extents;
  dim3(const sycl::id<3> &extents) : Extents(extents[2], extents[1], extents[0]) {}
};

} // namespace dpct
