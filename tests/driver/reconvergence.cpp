// Lanes that diverge meet again as they would in lockstep, however the host code is optimised.
//
// RUN: %scythe -O0 -fsycl-targets=none %s -o %t && env SCYTHE_CPU_PATH=reference %t | FileCheck %s
// RUN: %scythe -O3 -fsycl-targets=x86-64-v3 %s -o %t
// RUN: env SCYTHE_CPU_PATH=reference %t | FileCheck %s
// RUN: %if avx2 %{ env SCYTHE_CPU_PATH=tuned %t | FileCheck %s %}

#include <sycl/usm.hpp>

#include <cstdio>

// Every operation is this one call, so that its address says nothing of where a lane is.
[[gnu::noinline]] void note_lanes(unsigned *&next) { *next++ = __scythe_ballot(true); }

[[gnu::noinline]] void count_to(unsigned trips, unsigned *&next) {
  for (unsigned trip = 0; trip < trips; ++trip)
    note_lanes(next);
}

int main() {
  sycl::queue queue;
  constexpr int room = 16;
  unsigned *notes = sycl::malloc_shared<unsigned>(4 * room, queue);
  queue.memset(notes, 0, 4 * room * sizeof(unsigned)).wait();
  queue.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> item) {
    const unsigned lane = item.get_local_id(0);
    unsigned *next = notes + lane * room;
    if (__builtin_expect(lane == 0, 0))
      note_lanes(next);
    else
      note_lanes(next);
    note_lanes(next);

    count_to(lane, next);
    note_lanes(next);

    for (unsigned trip = 0; trip < 2; ++trip) {
      if (lane % 2 == trip)
        continue;
      note_lanes(next);
    }
    if (lane == 1)
      return;
    note_lanes(next);
  });
  queue.wait();

  for (int lane = 0; lane < 4; ++lane) {
    std::printf("lane %d:", lane);
    for (const unsigned *note = notes + lane * room; *note != 0; ++note)
      std::printf(" %x", *note);
    std::printf(".\n");
  }
  sycl::free(notes, queue);
}

// CHECK: lane 0: 1 f f 5 d.
// CHECK: lane 1: e f e f a.
// CHECK: lane 2: e f e c f 5 d.
// CHECK: lane 3: e f e c 8 f a d.
