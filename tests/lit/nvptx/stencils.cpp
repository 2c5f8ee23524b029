// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -fsycl-targets=none -fscythe-save-kernels=%t
// RUN: %ptx %t/stencils.kernels.ll | FileCheck %s --implicit-check-not=.global.v

#include <sycl/sycl.hpp>

// Four neighbours in a row share three vectors, and store one.
// CHECK-LABEL:   == {{.*}} items=4
// CHECK-COUNT-3: ld.global.v4.b32
// CHECK:         st.global.v4.b32
void cross(sycl::queue &queue, float *out, const float *in, int side) {
  queue.parallel_for(sycl::range<2>(side - 2, side - 2), [=](sycl::id<2> id) {
    const int i = (id[0] + 1) * side + id[1] + 1;
    out[i] = in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side];
  });
}

// CHECK-LABEL:   == {{.*}} items=2
// CHECK-COUNT-3: ld.global.v2.b64
// CHECK:         st.global.v2.b64
void through_accessors(sycl::handler &handler, sycl::accessor<double, 2> out,
                       sycl::accessor<double, 2> in) {
  handler.parallel_for(sycl::range<2>(62, 62), [=](sycl::id<2> id) {
    const std::size_t y = id[0] + 1, x = id[1] + 1;
    out[y][x] = in[y][x] + in[y][x - 1] + in[y][x + 1] + in[y - 1][x] + in[y + 1][x];
  });
}

// Its stores are not neighbours.
// CHECK-LABEL: == {{.*}} items=4
void transposed(sycl::queue &queue, float *out, const float *in, int side) {
  queue.parallel_for(sycl::range<2>(side, side), [=](sycl::id<2> id) {
    const std::size_t i = id[0] * side + id[1];
    out[id[1] * side + id[0]] = in[i] + in[i - 1] + in[i + 1];
  });
}

// A row's address cannot be asked for unless the row exists.
// CHECK-LABEL: == {{.*}} items=4
void ragged(sycl::queue &queue, float *data, const int *starts, int side) {
  queue.parallel_for(sycl::range<2>(side, side), [=](sycl::id<2> id) {
    const float *in = data + starts[id[0]] + id[1];
    data[id[0] * side + id[1]] = in[-1] + in[0] + in[1];
  });
}

// It may load what it has stored.
// CHECK-LABEL: == {{.*}} items=4
void store_first(sycl::queue &queue, float *out, const float *in, int side) {
  queue.parallel_for(sycl::range<2>(side, side), [=](sycl::id<2> id) {
    const std::size_t i = id[0] * side + id[1];
    out[i] = in[i];
    out[i + side * side] = in[i - 1] + in[i + 1];
  });
}
