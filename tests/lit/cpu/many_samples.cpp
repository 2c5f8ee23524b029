// RUN: %scythe -fsycl-targets=x86-64-v4 -Rpass=scythe -S %s -o %t.s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK --implicit-check-not="lane by lane"
// RUN: FileCheck %s <%t.s
// RUN: %scythe -fsycl-targets=nvptx64-nvidia-cuda -c %s -o %t.o
// RUN: grep -a -c tex.2d %t.o | FileCheck %s --check-prefix=NVIDIA

// A kernel that samples in many places calls one vector form of the sampler. On NVIDIA, it calls
// nothing.

// NVIDIA: 60

// REMARK: runs 16 wide
// CHECK-COUNT-60: callq {{.*}}sample{{.*}}.wide16

#include <sycl/sycl.hpp>

namespace syclexp = sycl::ext::oneapi::experimental;

template <int... Step>
sycl::float4 chase(syclexp::sampled_image_handle image, sycl::float4 at,
                   std::integer_sequence<int, Step...>) {
  ((at = syclexp::sample_image<sycl::float4>(image, sycl::float2(at[0] + Step, at[1]))), ...);
  return at;
}

void launch(sycl::queue &queue, syclexp::sampled_image_handle image, sycl::float4 *points) {
  queue.parallel_for(256, [=](sycl::id<1> i) {
    points[i] = chase(image, points[i], std::make_integer_sequence<int, 60>());
  });
}
