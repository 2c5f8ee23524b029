// Lesson 2: work-groups, local memory and barriers, in a matrix transpose.
//
//   scythe++ -Rpass=scythe 02_work_groups.cpp      Also says how the kernel was vectorised.

#include <sycl/sycl.hpp>

#include <iostream>
#include <numeric>
#include <vector>

int main() {
  constexpr std::size_t size = 512;
  constexpr std::size_t side = 16;
  std::vector<int> matrix(size * size);
  std::iota(matrix.begin(), matrix.end(), 0);

  // An in-order queue runs each command after the one before, so only the last needs a wait.
  sycl::queue queue(sycl::property::queue::in_order{});
  int *input = sycl::malloc_device<int>(matrix.size(), queue);
  int *output = sycl::malloc_device<int>(matrix.size(), queue);
  queue.copy(matrix.data(), input, matrix.size());

  queue.submit([&](sycl::handler &handler) {
    // Each group of 16 x 16 work-items has a tile of its own. By turning the tile over there, it
    // can both read and write the matrix along rows, which is what every device does fastest.
    const sycl::local_accessor<int, 2> tile({side, side}, handler);
    handler.parallel_for(sycl::nd_range<2>({size, size}, {side, side}), [=](sycl::nd_item<2> item) {
      const std::size_t row = item.get_local_id(0);
      const std::size_t column = item.get_local_id(1);
      tile[row][column] = input[item.get_global_linear_id()];

      // No work-item goes on until all of its group have filled in their element.
      sycl::group_barrier(item.get_group());

      const std::size_t top = item.get_group(1) * side;
      const std::size_t left = item.get_group(0) * side;
      output[(top + row) * size + left + column] = tile[column][row];
    });
  });
  queue.copy(output, matrix.data(), matrix.size()).wait();
  sycl::free(input, queue);
  sycl::free(output, queue);

  std::size_t wrong = 0;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    wrong += matrix[i] != static_cast<int>(i % size * size + i / size);
  std::cout << wrong << " of " << matrix.size() << " elements are wrong\n";
  return wrong == 0 ? 0 : 1;
}
