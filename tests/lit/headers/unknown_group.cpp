// A group of a kind that `group_base` cannot hold is refused when compiling.
//
// RUN: not %scythe -fsyntax-only %s 2>&1 | FileCheck %s

#include <scythe/compat/intrinsics/cooperative_groups.hpp>

// CHECK: error: {{.*}}a group holds a sycl::group, sub_group, root_group or logical_group
void wait(sycl::nd_item<3> item) { scythe::compat::experimental::group(7, item).barrier(); }
