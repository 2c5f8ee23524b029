// Lesson 1: a queue, shared memory, and a kernel over a range.
//
//   scythe++ 01_first_kernel.cpp -o first && ./first
//   ONEAPI_DEVICE_SELECTOR=native_cpu:* ./first      The same binary, now on the CPU.

#include <sycl/sycl.hpp>

#include <iostream>

int main() {
  // The best device there is: a GPU if one is found, and otherwise the CPU.
  sycl::queue queue;
  std::cout << "Running on " << queue.get_device().get_info<sycl::info::device::name>() << '\n';

  // The host and the device can both use shared memory.
  constexpr std::size_t count = 100'000;
  long *squares = sycl::malloc_shared<long>(count, queue);

  // The lambda is the kernel. It runs once for each index, in no particular order, and it must
  // capture by value. Launching returns at once, so wait before reading the result.
  queue.parallel_for(sycl::range(count), [=](sycl::id<1> i) { squares[i] = i[0] * i[0]; }).wait();

  const long last = squares[count - 1];
  std::cout << count - 1 << " squared is " << last << '\n';
  sycl::free(squares, queue);
  return last == 9'999'800'001 ? 0 : 1;
}
