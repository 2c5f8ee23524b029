// Runs a function on the device, for tests of values.
#pragma once

#include "support.hpp"

namespace scythe::test {

/// What `function(args...)` gives in a kernel, where the compiler cannot know the arguments.
template <typename Function, typename... Args>
auto evaluate(DeviceTest &test, Function function, Args... args) {
  auto *result = test.shared<decltype(function(args...))>();
  test.queue.single_task([=] { *result = function(args...); });
  test.queue.wait_and_throw();
  return *result;
}

/// The elements of a `vec` or an `marray`, in a form that GoogleTest compares and prints.
template <typename Array> std::vector<double> elements(const Array &array) {
  std::vector<double> result(Array::size());
  for (std::size_t i = 0; i < result.size(); ++i)
    result[i] = static_cast<double>(array[i]);
  return result;
}

} // namespace scythe::test

#define EXPECT_ELEMENTS(array, ...)                                                                \
  EXPECT_EQ(::scythe::test::elements(array), (std::vector<double>{__VA_ARGS__}))
