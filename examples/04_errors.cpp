// Lesson 4: the two ways in which errors reach you. The queue works after either.

#include <sycl/sycl.hpp>

#include <cassert>
#include <iostream>

int main() {
  int caught = 0;
  const auto report = [&](const sycl::exception &error) {
    std::cout << "Caught: " << error.what() << '\n';
    ++caught;
  };

  // What goes wrong while a kernel runs is handed to this function, when you ask for it.
  sycl::queue queue([&](const sycl::exception_list &errors) {
    for (const std::exception_ptr &error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const sycl::exception &exception) {
        report(exception);
      }
    }
  });

  // What is wrong with a launch itself is thrown at once.
  try {
    queue.parallel_for<class blur>(sycl::nd_range<1>(1000, 64), [](sycl::nd_item<1>) {});
  } catch (const sycl::exception &error) {
    report(error);
  }

  // A failed assertion ends its work-item, and becomes the kernel's error.
  queue.parallel_for<class check>(sycl::range(100), [](sycl::id<1> i) { assert(i[0] != 42); });
  queue.wait_and_throw();

  return caught == 2 ? 0 : 1;
}
