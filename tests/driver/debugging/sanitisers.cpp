// The sanitisers report each kind of overrun at its line, and nothing in a program that has none.
//
// RUN: %scythe -O1 -g -fsanitize=address,undefined -fsanitize-recover=address -fsycl-targets=none %s -o %t
// RUN: %t 2>&1 | count 0
// RUN: env ASAN_OPTIONS=halt_on_error=0:suppress_equal_pcs=0 SCYTHE_THREADS=1 %t overrun 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=ERROR --implicit-check-not='runtime error'

#include <sycl/sycl.hpp>

#include <cstdio>

using Item = sycl::nd_item<1>;

int main(int count, char **) {
  const int past = count - 1;
  sycl::queue queue(sycl::property::queue::in_order{});
  int *out = sycl::malloc_shared<int>(64, queue);

  // Allocations of several megabytes would otherwise be mappings, which have no bounds.
  for (const std::size_t size : {std::size_t{5}, std::size_t{1} << 20})
    for (const auto kind : {sycl::usm::alloc::device, sycl::usm::alloc::shared, sycl::usm::alloc::host}) {
      int *data = sycl::malloc<int>(size, queue, kind);
      queue.parallel_for(sycl::range<1>(5), [=](sycl::id<1> i) {
        out[i] = data[size - 5 + i + past];
        // CHECK-COUNT-6: {{ERROR: AddressSanitizer: heap-buffer-overflow.*([[:space:]].*){2}sanitisers.cpp}}:[[#@LINE-1]]:
      });
      sycl::free(data, queue);
    }

  for (const int size : {5, 1 << 20}) {
    sycl::buffer<int> buffer(size);
    queue.submit([&](sycl::handler &handler) {
      const sycl::accessor data(buffer, handler, sycl::read_write);
      handler.single_task([=] { *out = data[size - 1 + past]; });
      // CHECK-COUNT-2: {{ERROR: AddressSanitizer: heap-buffer-overflow.*([[:space:]].*){2}sanitisers.cpp}}:[[#@LINE-1]]:
    });
  }

  // After the barrier each work-item is on a fiber of its own.
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<char> first(13, handler);
    const sycl::local_accessor<int> second(64, handler);
    const sycl::local_accessor<int> third(64, handler);
    handler.parallel_for(sycl::nd_range<1>(64, 64), [=](Item item) {
      const int id = item.get_local_id(0);
      auto &fixed = *sycl::ext::oneapi::group_local_memory<int[64]>(item.get_group());
      int own[4] = {id, id, id, id};
      first[id % 13] = second[id] = third[id] = id;
      sycl::group_barrier(item.get_group());
      if (id != 63)
        return;
      out[0] = first[12 + past];
      // CHECK: ERROR: AddressSanitizer: use-after-poison
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-2]]:
      out[1] = second[id + 64 * past];
      // CHECK: ERROR: AddressSanitizer: use-after-poison
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-2]]:
      out[2] = *(&third[0] - past);
      // CHECK: ERROR: AddressSanitizer: use-after-poison
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-2]]:
      out[3] = third[id + past];
      // CHECK: ERROR: AddressSanitizer: heap-buffer-overflow
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-2]]:
      out[4] = fixed[id + past];
      // CHECK: sanitisers.cpp:[[#@LINE-1]]:{{.*}} runtime error: index 64 out of bounds for type 'int[64]'
      // CHECK: ERROR: AddressSanitizer: heap-buffer-overflow
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-3]]:
      out[5] = *(own + 3 + past);
      // CHECK: ERROR: AddressSanitizer: stack-buffer-overflow
      // CHECK: #0 {{.*}}sanitisers.cpp:[[#@LINE-2]]:
      out[6] = 2147483584 + id + past;
      // CHECK: sanitisers.cpp:[[#@LINE-1]]:{{.*}} runtime error: signed integer overflow
    });
  });

  // What might look like a fault: all of local memory in use, frames that are set aside at a root
  // barrier, and work-items that are abandoned in mid-flight.
  const std::size_t half = queue.get_device().get_info<sycl::info::device::local_mem_size>() / 2;
  queue.submit([&](sycl::handler &handler) {
    const sycl::local_accessor<char> low(half, handler), high(half, handler);
    handler.parallel_for(sycl::nd_range<1>(32, 8), [=](Item item) {
      const int id = item.get_local_id(0);
      char own[40] = {};
      low[half - 1 - id] = high[id] = own[id] = 1;
      sycl::group_barrier(item.ext_oneapi_get_root_group());
      out[item.get_global_id(0)] = low[half - 8 + id] + high[7 - id] + own[id];
    });
  });
  queue.wait_and_throw();

  int failures = 0;
  sycl::queue failing([&](sycl::exception_list errors) { failures += errors.size(); });
  for (int round = 0; round < 2; ++round)
    failing.parallel_for(sycl::nd_range<1>(16, 8), [=](Item item) {
      int own[40] = {};
      own[item.get_local_id(0)] = 1;
      sycl::group_barrier(item.get_group());
      assert(own[0] == 1);
    });
  failing.wait_and_throw();

  const bool is_right = out[31] == 3 && failures == 2;
  sycl::free(out, queue);
  return is_right ? 0 : 1;
}
