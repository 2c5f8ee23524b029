// Bindless images reach the texture and surface units, and sampling brings no software with it.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/images.kernels.ll >%t/ptx
// RUN: FileCheck %s <%t/ptx
// RUN: FileCheck %s --check-prefix=ALONE <%t/ptx

#include <sycl/sycl.hpp>

using namespace sycl;
using namespace sycl::ext::oneapi::experimental;

// ALONE-NOT: {{\.func|\.local}}
// ALONE:     .entry {{.*}}textures
// ALONE-NOT: .local
// ALONE:     ret;

// CHECK-LABEL: .entry {{.*}}textures
// CHECK-DAG: tex.1d.v4.u32.f32
// CHECK-DAG: tex.1d.v4.u32.s32
// CHECK-DAG: tex.2d.v4.u32.f32
// CHECK-DAG: tex.3d.v4.u32.s32
// CHECK-DAG: tex.a1d.v4.u32.s32
// CHECK-DAG: tex.a2d.v4.u32.f32
// CHECK-DAG: tex.cube.v4.u32.f32
// CHECK-DAG: tex.level.3d.v4.u32.f32
// CHECK-DAG: tex.grad.2d.v4.u32.f32
// CHECK-DAG: tld4.b.2d.v4.u32.f32
void sample(queue &q, sampled_image_handle image, float x, int i, float *out) {
  q.single_task<class textures>([=] {
    const float2 flat(x, 1);
    const float3 deep(x, 1, 2);
    *out = sample_image<float>(image, x) + sample_image<half>(image, flat) +
           fetch_image<float>(image, int3(i, 1, 2)) + fetch_image_array<float>(image, i, 3) +
           sample_image_array<float>(image, flat, i) + sample_cubemap<float>(image, deep) +
           sample_mipmap<float>(image, deep, x) + sample_mipmap<float>(image, flat, flat, -flat) +
           gather_image<float4>(image, flat, 2)[1];
  });
}

// An x in bytes must not overflow, and a layer must fit in 16 bits. USM has no surface.
// CHECK-LABEL: .entry {{.*}}surfaces
// CHECK-DAG: min.u32 {{.*}}, 16777216;
// CHECK-DAG: min.u32 {{.*}}, 65535;
// CHECK-DAG: suld.b.3d.v4.b32.zero
// CHECK-DAG: sust.b.a2d.v4.b32.zero
// CHECK-DAG: ld{{(.global)?}}.v{{4.b32|2.b64}}
void copy(queue &q, unsampled_image_handle from, unsampled_image_handle to, int i) {
  q.single_task<class surfaces>([=] {
    write_image_array(to, int2(i, 1), i, fetch_image<float4>(from, int3(i, 1, 2)));
  });
}
