// RUN: %scythe -fsycl-targets=x86-64-v4 -Rpass=scythe -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not sinf --implicit-check-not fmodf

#include <scythe/kernel_library.hpp>
#include <sycl/sycl.hpp>

using Lock = sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device>;

template <int... Power> float polynomial(float x, std::integer_sequence<int, Power...>) {
  float sum = 0;
  return ((sum = sum * x + Power), ...);
}

template <unsigned... Round> unsigned mix(unsigned x, std::integer_sequence<unsigned, Round...>) {
  return ((x = (x ^ x >> 7) * (2 * Round + 3)), ...);
}

void launch(sycl::queue &queue, float *x, const int *starts, const int *columns, int *lock) {
  const sycl::nd_range<1> line(256, 64);

  // CHECK-DAG: kernel 'launch::scale' for x86-64-v4: runs 32 wide, because that suits the registers
  queue.parallel_for<class scale>(256, [=](sycl::id<1> i) { x[i] *= 2; });

  // CHECK-DAG: kernel 'launch::sum' for x86-64-v4: runs 8 wide, because that is its sub-group size
  queue.parallel_for<class sum>(line, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
    const float value = x[item.get_global_id(0)];
    // CHECK-DAG: remarks.cpp:[[@LINE+1]]:{{.*}} runs a call to 'nextafterf' lane by lane
    const float next = std::nextafter(value, 1.0F);
    x[item.get_global_id(0)] = sycl::reduce_over_group(item.get_sub_group(), next, sycl::plus<>());
  });

  // CHECK-DAG: kernel 'launch::sparse' for x86-64-v4: runs 1 wide, because gathers
  queue.parallel_for<class sparse>(256, [=](sycl::id<1> row) {
    float total = 0;
    for (int k = starts[row]; k < starts[row + 1]; ++k)
      total += x[k] * x[columns[k]];
    x[row] = total;
  });

  // CHECK-DAG: kernel 'launch::chain' for x86-64-v4: runs 32 wide, because more lanes hide
  queue.parallel_for<class chain>(256, [=](sycl::id<1> i) {
    double value = x[i];
    for (int k = 0; k < *starts; ++k)
      value = value * value + 0.1;
    x[i] = value;
  });

  // CHECK-DAG: kernel 'launch::rows' for x86-64-v4: runs 8 wide, because each lane walks a row
  queue.parallel_for<class rows>(256, [=](sycl::id<1> row) {
    float total = 0;
    for (int k = 0; k < 1024; ++k)
      total += sycl::exp(x[row * 1024 + k]);
    x[row] = total;
  });

  // CHECK-DAG: kernel 'launch::nested' for x86-64-v4: runs 1 wide, because one work-item does
  queue.submit([&](sycl::handler &handler) {
    handler.parallel_for_work_group<class nested>(
        sycl::range(4, 4), sycl::range(8, 8), [=](sycl::group<2> group) {
          group.parallel_for_work_item(
              [&](sycl::h_item<2> item) { x[item.get_global().get_linear_id()] += 1; });
        });
  });

  // Only a huge angle or quotient would call the C library, which is not worth a remark.
  // CHECK-DAG: kernel 'launch::wave' for x86-64-v4: runs {{16|32}} wide
  queue.parallel_for<class wave>(256, [=](sycl::id<1> i) { x[i] = sycl::fmod(sycl::sin(x[i]), x[0]); });

  // Neither is small, but the first is a formula.
  // CHECK-DAG: kernel 'launch::formula' for x86-64-v4: runs 32 wide
  queue.parallel_for<class formula>(256, [=](sycl::id<1> i) {
    x[i] = polynomial(sycl::exp(x[i]), std::make_integer_sequence<int, 500>());
  });
  // CHECK-DAG: kernel 'launch::mixer' for x86-64-v4: runs 16 wide
  queue.parallel_for<class mixer>(256, [=](sycl::id<1> i) {
    lock[i] = mix(lock[i], std::make_integer_sequence<unsigned, 200>());
  });

  // CHECK-DAG: kernel 'launch::locked' for x86-64-v4: runs 1 wide, because it spins
  queue.parallel_for<class locked>(line, [=](sycl::nd_item<1>) {
    while (Lock(*lock).exchange(1) != 0)
      ;
    x[0] += 1;
    Lock(*lock).store(0);
  });
}

// CHECK-DAG: remarks.cpp:[[@LINE+1]]:{{.*}} kernel 'listed' for x86-64-v4: runs 32 wide
void listed(sycl::nd_item<1> item, float *x) { x[item.get_global_id(0)] = 1; }
SCYTHE_KERNEL_LIBRARY(void, SCYTHE_KERNEL(listed, 64));
