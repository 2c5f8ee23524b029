// A sub-group size that no target has compiles in silence, and its launch is refused for that reason.
// RUN: %scythe -Werror %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=path
// RUN: env SCYTHE_CPU_PATH=tuned %t 2>&1 | FileCheck %s --implicit-check-not=path
// CHECK: (kernel_not_supported): {{.*}} requires sub-groups of 64, and {{.*}} offers 8, 16, 32

#include <sycl/sycl.hpp>

int main() {
  try {
    sycl::queue().parallel_for(sycl::nd_range<1>(64, 64),
                               [](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(64)]] {});
  } catch (const sycl::exception &error) {
    std::cout << error.what() << '\n';
  }
}
