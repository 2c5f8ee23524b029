#pragma once

#include <sycl/sycl.hpp>

#include <string>

namespace scythe::test {

/// The text of the error that `submit(queue)` or its kernel gives; empty if there is none.
template <typename Submit> std::string error_of(const sycl::device &device, const Submit &submit) {
  sycl::queue queue(
      device, [](const sycl::exception_list &errors) { std::rethrow_exception(*errors.begin()); });
  try {
    submit(queue);
    queue.wait_and_throw();
  } catch (const sycl::exception &error) {
    return error.what();
  }
  return {};
}

} // namespace scythe::test
