// RUN: rm -rf %t && mkdir %t
// RUN: %scythe -c %s -o %t/out.o -ffast-math -fsycl-targets=nvptx64-nvidia-cuda,x86-64-v3 \
// RUN:   -fscythe-save-kernels=%t
// RUN: %ptx %t/loops.kernels.ll | FileCheck %s

#include <sycl/sycl.hpp>

// Only the inner loop is unrolled: four trips at a time, and the last three without a loop.
// CHECK-LABEL:   ==
// CHECK-COUNT-7: ld.global
// CHECK-NOT:     ld.global
void nested(sycl::queue &queue, float *data, int side) {
  queue.single_task([=] {
    float product = 1;
    for (int row = 0; row < side; ++row)
      for (int column = 0; column < side; ++column)
        product = product * 3 + data[row * 100 + column];
    data[0] = product;
  });
}

// A loop from the work-item's id is unrolled too, and a fast power is two instructions at heart.
// CHECK-LABEL:   ==
// CHECK:         lg2.approx.ftz.f32
// CHECK:         ex2.approx.ftz.f32
// CHECK-COUNT-4: st.global
void strided(sycl::queue &queue, float *data, float base) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> item) {
    const float power = sycl::pow(base, data[0]);
    for (int i = 4 * item.get_local_id(0); i < 4096; i += 512)
      data[i] *= power;
  });
}

// Fast maths does not keep a loop from being unrolled, and a sum of squares needs no sign.
// CHECK-LABEL:   == {{.*}} loads-in-loop=1
// CHECK-NOT:     abs.
// CHECK-COUNT-7: lg2.approx.ftz.f32
// CHECK-NOT:     abs.
void powers(sycl::queue &queue, float *data, float exponent, int count) {
  queue.single_task([=] {
    float sum = 0;
    for (int i = 0; i < count; ++i)
      sum += sycl::pow(data[i] * data[i] + exponent * exponent, exponent);
    data[0] = sum;
  });
}

// The counter is tested after its step, though the loop has a second condition.
// CHECK-LABEL: == {{.*}} loads-in-loop=0
// CHECK:       add.s32 [[TURN:%r[0-9]+]], [[TURN]], 1;
// CHECK:       setp.{{..}}.u32 {{.*}}, [[TURN]], 256;
void escape(sycl::queue &queue, float start, int *turns) {
  queue.single_task([=] {
    int turn = 0;
    for (float x = start; turn < 256 && x < 4; ++turn)
      x = x * x + start;
    *turns = turn;
  });
}

// A small switch becomes selects, so that the loads of four trips are in one block.
// CHECK-LABEL: == {{.*}} loads-in-loop=1
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
// CHECK-NOT:   bra
// CHECK:       ld.global.b8
void tally(sycl::queue &queue, const char *text, int *counts, int length) {
  queue.single_task([=] {
    int a = 0, b = 0, c = 0;
    for (int i = 0; i < length; ++i)
      switch (text[i]) {
      case 'a': ++a; break;
      case 'b': ++b; break;
      case 'c': ++c; break;
      }
    counts[0] = a * b + c;
  });
}

// A short loop with a constant count has sixteen loads in flight, as `ptxas` gives other loops.
// CHECK-LABEL:    == {{.*}} loads-in-loop=1
// CHECK-COUNT-16: ld.global
// CHECK-NOT:      ld.global
// CHECK:          bra
void counted(sycl::queue &queue, float *data) {
  queue.single_task([=] {
    float product = 1;
    for (int i = 0; i < 4096; ++i)
      product = product * 3 + data[i];
    data[0] = product;
  });
}

// Clearing the lowest set bit until none is left counts them in one instruction.
// CHECK-LABEL: == {{.*}} loads-in-loop=0
// CHECK-NOT:   bra
// CHECK:       popc.b32
// CHECK-NOT:   bra
// CHECK:       ret;
void set_bits(sycl::queue &queue, unsigned *data) {
  queue.single_task([=] {
    unsigned count = 0;
    for (unsigned word = data[1]; word != 0; word &= word - 1)
      ++count;
    data[0] = count;
  });
}

// Eight cases that move by one step each are few enough for selects too.
// CHECK-LABEL: ==
// CHECK-NOT:   brx
// CHECK:       ret;
void walk(sycl::queue &queue, int *grid) {
  queue.single_task([=] {
    int row = grid[0], column = grid[1];
    switch (grid[2]) {
    case 0: --row, --column; break;
    case 1: --row; break;
    case 2: --row, ++column; break;
    case 3: ++column; break;
    case 4: ++row, ++column; break;
    case 5: ++row; break;
    case 6: ++row, --column; break;
    case 7: --column; break;
    }
    grid[row * 100 + column] = 1;
  });
}

sycl::ext::oneapi::experimental::device_global<float[4096]> table;

// A device global is aligned, so four trips read it in one load.
// CHECK-LABEL: == {{.*}} loads-in-loop=1
// CHECK:       ld.global{{.*}}.v4.b32
void from_table(sycl::queue &queue, float *result, int count) {
  queue.single_task([=] {
    float product = 1;
    for (int i = 0; i < count; ++i)
      product = product * 3 + table[i];
    *result = product;
  });
}

// The first trip comes before the division that counts the others, which are still unrolled.
// CHECK-LABEL:   == {{.*}} loads-in-loop=1
// CHECK-NOT:     div.
// CHECK:         st.global
// CHECK:         div.
// CHECK-COUNT-4: st.global
void by_group_size(sycl::queue &queue, float *data, int count) {
  queue.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> item) {
    const int step = item.get_local_range(0);
    for (int i = item.get_local_id(0); i < count; i += step)
      data[i] *= 3;
  });
}

// A neighbour is a constant away, though the ids were made for 64 bits.
// CHECK-LABEL: ==
// CHECK-NOT:   and.b64
// CHECK:       ld.global{{.*}}+1600]
// CHECK-NOT:   and.b64
void neighbours(sycl::queue &queue, float (*grid)[400]) {
  queue.parallel_for(sycl::nd_range<2>({400, 400}, {8, 8}), [=](sycl::nd_item<2> item) {
    const unsigned row = item.get_global_id(0), column = item.get_global_id(1);
    if (row < 399 && column < 399)
      grid[row][column] = grid[int(row) + 1][column] * grid[row][int(column) + 1];
  });
}

// A loop that is sure to stop soon leaves its array in registers, though its count is unknown.
// CHECK-LABEL: == {{.*}}bounded
// CHECK-NOT:   .local
// CHECK:       ret;
void bounded(sycl::queue &queue, int *data) {
  queue.single_task([=] {
    int wanted[4];
    int count = 0;
    for (int i = 0; i < 4; ++i) {
      wanted[i] = data[i];
      count += wanted[i] > 0;
    }
    int matches = 0;
    for (int row = 1; row < data[4]; ++row)
      for (int i = 0; i < count && data[row * 45 + i] == wanted[i]; ++i)
        matches += row;
    data[0] = matches;
  });
}

// A loop that has counted its trips is not peeled, which would keep `ptxas` from unrolling it further.
// CHECK-LABEL:   == {{.*}}counted
// CHECK-COUNT-7: ld.global
// CHECK-NOT:     {{ld.global|nounroll}}
void counted(sycl::queue &queue, float *data, unsigned length, unsigned stride) {
  queue.single_task([=] {
    float product = 1;
    for (unsigned trips = length / stride, i = 0; trips != 0; --trips, i += stride)
      product = product * 3 + data[i];
    data[0] = product;
  });
}
