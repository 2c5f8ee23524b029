// SCYTHE_CHECK names each meeting that some work-items miss, and no other, however it was compiled.
//
// RUN: %scythe -O2 -fsycl-targets=x86-64-v3 -DOTHER_FILE -c %s -o %t.o
// RUN: %scythe -O2 -fsycl-targets=x86-64-v3 %s %t.o -o %t
// RUN: env 'SCYTHE_CHECK= 1' SCYTHE_THREADS=1 %t 2>&1 | FileCheck %s --implicit-check-not=lawful
// RUN: env SCYTHE_CHECK=0 %t 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not=reached
// OFF: sum: 1001
//
// RUN: %scythe -O0 -fno-scythe-plugin %s %t.o -o %t.plain
// RUN: env SCYTHE_CHECK=1 SCYTHE_THREADS=1 %t.plain 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: kernel 'early_return': a barrier is reached by only 50 of the 64 work-items
//
// RUN: env SCYTHE_CHECK=yes not --crash %t 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE: SCYTHE_CHECK is 'yes'; set it to 1 or 0
// RUN: env SCYTHE_CHECK=1 SCYTHE_CPU_PATH=tuned not --crash %t 2>&1 | FileCheck %s --check-prefix=PATH
// PATH: SCYTHE_CPU_PATH is 'tuned'; SCYTHE_CHECK needs it to be 'reference'

#include <sycl/external.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/nd_item.hpp>

using Item = sycl::nd_item<1>;
SYCL_EXTERNAL void wait_in_other_file(Item item);

#ifdef OTHER_FILE
void wait_in_other_file(Item item) { sycl::group_barrier(item.get_group()); }
#else

#include <scythe/compat/intrinsics/warps.hpp>
#include <sycl/ext/oneapi/experimental/non_uniform_groups.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/joint_algorithm.hpp>
#include <sycl/reduction.hpp>
#include <sycl/usm.hpp>

#include <cstdio>

namespace experimental = sycl::ext::oneapi::experimental;

class early_return; class two_barriers; class two_calls; class two_trips; class algorithm;
class some_lanes; class some_groups; class stranded; class lawful;

template <typename Name, typename Kernel> void run(Kernel kernel) {
  try {
    sycl::queue queue([](sycl::exception_list errors) { std::rethrow_exception(*errors.begin()); });
    queue.parallel_for<Name>(sycl::nd_range<1>(128, 64), kernel).wait_and_throw();
  } catch (const sycl::exception &error) {
    if (error.code() != sycl::errc::kernel)
      throw;
    std::puts(error.what());
  }
}

void wait(Item item) { item.barrier(); }
constexpr int wait_line = __LINE__ - 1;

int main() {
  std::printf("helper: %d\n", wait_line);
  // CHECK: helper: [[#HELPER:]]

  run<early_return>([](Item item) {
    if (item.get_global_id(0) >= 114)
      return;
    sycl::group_barrier(item.get_group());
    // CHECK: kernel 'early_return': sycl::group_barrier at check.cpp:[[#@LINE-1]] is reached by only 50 of the 64 work-items of work-group 1; work-item 50 has returned
  });

  run<two_barriers>([](Item item) {
    if (item.get_local_id(0) < 3)
      sycl::group_barrier(item.get_group());
    else
      sycl::group_barrier(item.get_group());
    // CHECK: kernel 'two_barriers': sycl::group_barrier at check.cpp:[[#@LINE-3]] is reached by only 3 of {{.*}}; work-item 3 waits at sycl::group_barrier at check.cpp:[[#@LINE-1]]
  });

  run<two_calls>([](Item item) { item.get_local_id(0) < 32 ? wait(item) : wait(item); });
  // CHECK: kernel 'two_calls': sycl::nd_item::barrier at check.cpp:[[#HELPER]] {{.*}}; work-item 32 comes to it through another call

  run<two_trips>([](Item item) {
    for (std::size_t trip = 0; trip < 2; ++trip)
      if (item.get_local_id(0) % 2 == trip)
        item.barrier();
    // CHECK: kernel 'two_trips': sycl::nd_item::barrier at check.cpp:[[#@LINE-1]] {{.*}} in another trip of a loop
  });

  run<algorithm>([](Item item) {
    if (item.get_local_id(0) != 7)
      sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
    // CHECK: kernel 'algorithm': sycl::reduce_over_group at check.cpp:[[#@LINE-1]] is reached by only 63 of the 64
  });

  run<some_lanes>([](Item item) {
    if (item.get_local_id(0) < 40)
      sycl::shift_group_left(item.get_sub_group(), 1);
    // CHECK: kernel 'some_lanes': sycl::shift_group_left at check.cpp:[[#@LINE-1]] is reached by only 8 of the 32 work-items of a sub-group of work-group 0; work-item 40
  });

  run<some_groups>([](Item item) {
    if (item.get_group(0) == 1)
      sycl::group_barrier(item.ext_oneapi_get_root_group());
    // CHECK: kernel 'some_groups': sycl::group_barrier at check.cpp:[[#@LINE-1]] is reached by only 1 of the 2 work-groups; another has returned
  });

  run<stranded>([](Item item) {
    if (item.get_local_id(0) == 0)
      scythe::compat::warps::present(3U);
    item.barrier();
    // CHECK: kernel 'stranded': scythe::compat::warps::present at check.cpp:[[#@LINE-2]]: a sub-group operation waits
  });

  run<lawful>([](Item item) {
    const sycl::sub_group lanes = item.get_sub_group();
    const unsigned id = item.get_local_id(0);
    for (std::size_t trip = 0; trip <= item.get_group(0); ++trip) {
      for (unsigned step = 0; step < lanes.get_group_id(); ++step)
        sycl::inclusive_scan_over_group(lanes, id, sycl::plus<>());
      wait_in_other_file(item);
      wait(item);
    }
    const auto odd = experimental::get_ballot_group(lanes, id % 2 == 1);
    if (id % 2 == 1)
      sycl::reduce_over_group(odd, id, sycl::plus<>());
    if (id % 3 == 0)
      sycl::group_barrier(experimental::get_tangle_group(lanes));
    const int few[3] = {};
    sycl::joint_reduce(lanes, few, few + 3, sycl::plus<>());
    sycl::joint_reduce(item.get_group(), few, few + 3, sycl::plus<>());
    sycl::group_barrier(item.ext_oneapi_get_root_group());
  });

  sycl::queue queue;
  int *sum = sycl::malloc_shared<int>(1, queue);
  *sum = 0;
  queue.parallel_for(sycl::range<1>(1001), sycl::reduction(sum, sycl::plus<>()),
                     [](sycl::id<1>, auto &total) { total += 1; }).wait_and_throw();
  std::printf("sum: %d\n", *sum);
  // CHECK: sum: 1001
}
#endif
