// DEFINE: %{check} = python3 %S/Inputs/list_sizes.py %{kernel-ir} | FileCheck %s
// RUN: %{extract} -Wall -Wextra -Werror && %{check}
// RUN: %{extract} -Wall -Wextra -Werror -O0 -g -std=c++20 -fopenmp && %{check}
// RUN: cd %t.saved && %{extract} -save-temps && %{check}
// RUN: not %{compile} -fsyntax-only -DVARIABLE 2>&1 | FileCheck %s --check-prefix=VARIABLE

#include "launch.hpp"

#define WARP [[sycl::reqd_sub_group_size(32)]]

struct Trailing {
  void operator()(int) const [[sycl::reqd_sub_group_size(8)]] {}
};
struct Leading {
  [[intel::reqd_sub_group_size(16)]] constexpr void operator()(int) const {}
};
struct Declared {
  void operator()(int) const [[sycl::reqd_sub_group_size(8), cl::reqd_work_group_size(4, 2)]];
};
void Declared::operator()(int) const {}
template <int N> struct Dependent {
  [[sycl::reqd_sub_group_size(N)]] void operator()(int) const;
};
template <int N> void Dependent<N>::operator()(int) const {}

template <typename, typename> constexpr int pair_size = 16;

[[sycl::reqd_sub_group_size(8)]] void helper() {}

template <int N> void in_template() {
  constexpr int half = N / 2;
  sycl::launch<class generic>([](auto) [[sycl::reqd_sub_group_size(half)]]
                              [[sycl::reqd_work_group_size(half, pair_size<int, float>, N)]] {});
}

// CHECK-DAG: Trailing_kernel 8 0 0 0
// CHECK-DAG: Leading_kernel 16 0 0 0
// CHECK-DAG: Declared_kernel 8 2 4 1
// CHECK-DAG: Dependent_kernel 16 0 0 0
// CHECK-DAG: generic_kernel 8 16 16 8
// CHECK-DAG: macro_kernel 32 0 0 0
// CHECK-DAG: listed_kernel 16 64 1 1
// CHECK-DAG: prefixed_kernel 8 0 0 0
// CHECK-DAG: pragmas_kernel 8 0 0 0
// CHECK-DAG: caller_kernel 0 0 0 0
void run(int *out, [[maybe_unused]] int variable) {
  sycl::launch(Trailing{});
  sycl::launch(Leading{});
  sycl::launch(Declared{});
  sycl::launch(Dependent<16>{});
  in_template<16>();
  sycl::launch<class macro>([=](int i) noexcept WARP -> void { out[i] = i; });
  sycl::launch<class listed>(
      [](int) [[sycl::work_group_size_hint(8, 8), sycl::vec_type_hint(float), sycl::device_has(),
                intel::kernel_args_restrict, intel::reqd_sub_group_size(16),
                intel::max_work_group_size(1, 1, 64), sycl::reqd_work_group_size(64)]] {});
  sycl::launch<class prefixed>([](int) [[using sycl: reqd_sub_group_size(8)]] {});
  sycl::launch<class pragmas>([=](int n) [[sycl::reqd_sub_group_size(8)]] {
#pragma clang fp contract(off)
#pragma unroll(2)
    for (int i = 0; i < n; ++i)
      out[i] = [i] { return i; }();
  });
  sycl::launch<class caller>([](int) { helper(); });
#ifdef VARIABLE
  // VARIABLE: attributes.cpp:[[# @LINE + 1]]:{{.*}} error: {{.*}} constant expression
  sycl::launch([=](int) [[sycl::reqd_sub_group_size(variable)]] {});
#endif
}

// The attributes' names stay free for other uses.
int reqd_sub_group_size(int x) { return x; }
