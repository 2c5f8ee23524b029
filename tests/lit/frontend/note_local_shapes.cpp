// RUN: %{extract} && %python %S/Inputs/list_sizes.py %{kernel-ir} | FileCheck %s --match-full-lines

#include <sycl/sycl.hpp>

using Tile = sycl::local_accessor<float, 2>;
using Item = sycl::nd_item<1>;
const sycl::nd_range<1> space(32, 32);

void change(Tile &);
void change(sycl::range<2> &);

template <int Width> void constant(sycl::queue &queue, float *out) {
  sycl::range<3> shape(2, 3, Width);
  queue.submit([&](sycl::handler &handler) {
    Tile tile({8, Width + 1}, handler);
    auto cube = sycl::local_accessor<float, 3>(shape, handler);
    const auto read = [=] { return cube[1][1][1]; };
    // CHECK-DAG: constant_Constant_kernel 0 0 0 0 16=17 32=2 40=3 48=16 8=8
    handler.parallel_for<class Constant>(space, [=](Item) { *out = 1, *out += tile[1][1] + read(); });
  });
}
template void constant<16>(sycl::queue &, float *);

void variable(sycl::handler &handler, std::size_t width, Tile parameter) {
  Tile sized({8, width}, handler);
  // CHECK-DAG: variable_Sized_kernel 0 0 0 0
  handler.parallel_for<class Sized>(space, [=](Item) { sized[1][1] = parameter[1][1]; });

  Tile assigned({8, 8}, handler);
  [&] { assigned = sized; }();
  // CHECK-DAG: variable_Assigned_kernel 0 0 0 0
  handler.parallel_for<class Assigned>(space, [=](Item) { assigned[1][1] = 0; });

  Tile lent({8, 8}, handler);
  change(lent);
  // CHECK-DAG: variable_Lent_kernel 0 0 0 0
  handler.parallel_for<class Lent>(space, [=](Item) { lent[1][1] = 0; });

  Tile renamed({8, 8}, handler);
  [&other = renamed] { change(other); }();
  // CHECK-DAG: variable_Renamed_kernel 0 0 0 0
  handler.parallel_for<class Renamed>(space, [=](Item) { renamed[1][1] = 0; });

  sycl::range<2> shape(8, 8);
  change(shape);
  const Tile reshaped(shape, handler);
  // CHECK-DAG: variable_Reshaped_kernel 0 0 0 0
  handler.parallel_for<class Reshaped>(space, [=](Item) { reshaped[1][1] = 0; });
}
