// The masked shuffles of a bundled dpct, which only throw, are given bodies.
// RUN: %scythe -Werror -fscythe-verify %s -o %t
// RUN: env SCYTHE_CPU_PATH=reference %t | FileCheck %s
// RUN: %t | FileCheck %s
// CHECK:      1 1 1 1 5 5 5 5 -1
// CHECK-NEXT: 2 3 2 3 6 7 6 7 -1
// CHECK-NEXT: 0 0 1 2 4 4 5 6 -1
// CHECK-NEXT: 3 2 1 0 7 6 5 4 -1
// CHECK-NEXT: 0 1 2 3 0 1 2 3 -1

#include <sycl/sycl.hpp>

#define THROWING(name)                                                                             \
  template <typename T> T name(unsigned, sycl::sub_group, T, unsigned, int) { throw 0; }
namespace dpct::experimental {
THROWING(select_from_sub_group)
THROWING(shift_sub_group_left)
THROWING(permute_sub_group_by_xor)
} // namespace dpct::experimental
namespace syclcompat::experimental {
THROWING(shift_sub_group_right)
}

int main() {
  sycl::queue queue;
  auto *rows = sycl::malloc_shared<std::array<double, 32>>(5, queue);
  queue.fill(rows->data(), -1.0, 5 * 32).wait();
  queue.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) {
    using namespace dpct::experimental;
    const sycl::sub_group lanes = item.get_sub_group();
    const int id = item.get_local_id(0);
    if (id >= 8)
      return;
    rows[0][id] = select_from_sub_group(0xff, lanes, id, 5, 4);
    rows[1][id] = shift_sub_group_left(0xff, lanes, double(id), 2, 4);
    rows[2][id] = syclcompat::experimental::shift_sub_group_right(0xff, lanes, float(id), 1, 4);
    rows[3][id] = permute_sub_group_by_xor(0xff, lanes, char(id), 3, 4);
    rows[4][id] = permute_sub_group_by_xor(0xff, lanes, (id * 1L << 32) + 7, 4, 4) >> 32;
  });
  queue.wait_and_throw();
  for (int row = 0; row < 5; ++row)
    for (int id = 0; id <= 8; ++id)
      std::cout << rows[row][id] << (id < 8 ? ' ' : '\n');
}
