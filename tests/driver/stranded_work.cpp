// An exit does not hang on work that can never end, even where a global buffer waits for that work.
//
// RUN: %scythe -fsycl-targets=none -O0 %s -o %t
// RUN: bash -c 'for way in endless inside held; do timeout 60 "$0" $way & done; wait' %t > %t.out
// RUN: sort %t.out | FileCheck %s

// CHECK: endless ended
// CHECK-NEXT: held ended
// CHECK-NEXT: inside ended

#include <sycl/buffer.hpp>
#include <sycl/queue.hpp>

#include <cstdio>
#include <unistd.h>

struct Last {
  ~Last() { std::printf("%s ended\n", way.c_str()); }
  std::string way;
} last;

int data = 0;
sycl::buffer<int> global(&data, 1);

int main(int, char **argv) {
  last.way = argv[1];
  sycl::queue queue;
  if (last.way == "endless") {
    queue.submit([](sycl::handler &commands) { commands.host_task(&pause); });
    std::exit(0);
  }

  sycl::buffer<int> local(1);
  std::optional<sycl::host_accessor<int>> hold;
  if (last.way == "held")
    hold.emplace(local);
  queue.submit([&](sycl::handler &commands) {
    const sycl::accessor from(local, commands);
    const sycl::accessor to(global, commands);
    commands.host_task([] { std::exit(0); });
  });
  if (hold)
    std::exit(0);
  pause();
}
