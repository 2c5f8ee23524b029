// Memory and copies with two GPUs of the stand-in driver.
//
// DEFINE: %{stand-in} = %build/tests/unit/cuda_backend
// RUN: %scythe -std=c++20 -O0 -fsycl-targets=none -I %root/src -I %root/tests/unit/cuda_backend %s \
// RUN:   %{stand-in}/libcuda.so.1 -o %t
// RUN: env ONEAPI_DEVICE_SELECTOR='cuda:*' STAND_IN_GPUS=2 LD_LIBRARY_PATH=%{stand-in} %t

#include "stand_in.hpp"

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/platform.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>

#include <algorithm>
#include <cassert>

using scythe::test::stand_in;

/// How many copies the driver was asked for while `work` ran.
long copies_in(auto work) {
  stand_in().calls.clear();
  work();
  return std::ranges::count(stand_in().calls, "cuMemcpyAsync");
}

int main() {
  const std::vector<sycl::device> gpus = sycl::device::get_devices();
  assert(gpus.size() == 2);
  sycl::queue first(gpus[0]), second(gpus[1]);

  // Each queue works in its own GPU's context.
  int *here = sycl::malloc_device<int>(4, first);
  assert(stand_in().allocating_device == 0);
  int *there = sycl::malloc_device<int>(4, second);
  assert(stand_in().allocating_device == 1);

  // A copy is left to the driver, with no stop on the host, whether or not the GPUs are peers.
  assert(!gpus[1].ext_oneapi_can_access_peer(gpus[0]));
  const sycl::event filled = first.fill(here, 7, 4);
  assert(copies_in([&] { second.copy(here, there, 4, filled).wait(); }) == 1);
  assert(there[3] == 7);

  stand_in().gpus_are_peers = true;
  assert(gpus[1].ext_oneapi_can_access_peer(gpus[0]));
  gpus[1].ext_oneapi_enable_peer_access(gpus[0]);
  assert((stand_in().peer_accesses == std::vector{std::pair(1, 0)}));
  const sycl::event refilled = second.fill(there, 9, 4);
  assert(copies_in([&] { first.copy(there, here, 4, refilled).wait(); }) == 1);
  assert(here[3] == 9);

  // A buffer follows its commands from one GPU to the other.
  sycl::buffer<int> buffer(4);
  first.submit([&](sycl::handler &h) { h.fill(sycl::accessor(buffer, h, sycl::no_init), 5); });
  second.submit([&](sycl::handler &h) { h.copy(sycl::accessor(buffer, h, sycl::read_only), there); })
      .wait();
  assert(there[3] == 5);
}
