// The migration library's intrinsics become the instructions that they stand for, with nothing of
// their portable forms left over.
//
// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=nvptx64-nvidia-cuda -fscythe-save-kernels=%t
// RUN: %ptx %t/intrinsics.kernels.ll | FileCheck %s --implicit-check-not=.local \
// RUN:   --implicit-check-not=.shared --implicit-check-not=f64 --implicit-check-not=vote \
// RUN:   --implicit-check-not=shfl --implicit-check-not=atom.cas --implicit-check-not=activemask

#include <dpct/atomic.hpp>
#include <dpct/util.hpp>

namespace masked = dpct::experimental;

// CHECK:      shfl.sync.down.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 16, %r{{[0-9]+}}, -1;
// CHECK:      shfl.sync.up.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 1, 6144, -1;
// CHECK:      shfl.sync.bfly.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 2, %r{{[0-9]+}}, [[MASK:%r[0-9]+]];
// CHECK-COUNT-2: shfl.sync.idx.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, 3, %r{{[0-9]+}}, [[MASK]];
// CHECK:      match.any.sync.b32 %r{{[0-9]+}}, %r{{[0-9]+}}, -1;
// CHECK:      match.all.sync.b64 {{.*}}, [[MASK]];
// CHECK:      bar.warp.sync
// CHECK-DAG:  prmt.b32
// CHECK-DAG:  brev.b32
// CHECK-DAG:  shf.l.wrap.b32
// CHECK-DAG:  dp4a.u32.u32
// CHECK-DAG:  min.f32
// CHECK-DAG:  atom.{{.*}}inc.u32
// CHECK-DAG:  atom.{{.*}}dec.u32
void intrinsics(sycl::queue &queue, unsigned *words, long *longs, float *floats, unsigned mask) {
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    const sycl::sub_group lanes = item.get_sub_group();
    const std::size_t id = item.get_global_id(0);
    unsigned x = words[id];
    x = dpct::shift_sub_group_left(lanes, x, 16);
    x = masked::shift_sub_group_right(~0U, lanes, x, 1, 8);
    x = masked::permute_sub_group_by_xor(mask, lanes, x, 2);
    const long wide = masked::select_from_sub_group(mask, lanes, longs[x], 3);
    x = dpct::match_any_over_sub_group(lanes, ~0U, x);
    int pred = 0;
    x += dpct::match_all_over_sub_group(lanes, mask, wide, &pred);
    const masked::logical_group tile(item, item.get_group(), 4);
    masked::group(tile, item).barrier();

    x = dpct::reverse_bits(dpct::byte_level_permute(words[1], words[2], x));
    x = dpct::dp4a(dpct::funnelshift_l(words[3], words[4], x), mask, x);
    floats[id] = dpct::min(floats[x], floats[0]);
    dpct::atomic_fetch_compare_dec(words, dpct::atomic_fetch_compare_inc(words + 1, x));
  });
}
