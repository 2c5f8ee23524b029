// DEVICE_TEST(Suite, Name) { ... } is a GoogleTest test whose body runs once on every device found.
// The body sees the members of `DeviceTest`.
#pragma once

#include <sycl/sycl.hpp>

#include <gtest/gtest.h>

#include <memory>
#include <vector>

namespace scythe::test {

inline bool is_intels_cpu_driver(const sycl::device &device) {
  return device.is_cpu() &&
         device.get_platform().get_info<sycl::info::platform::name>() == "Intel(R) OpenCL";
}

class DeviceTest {
public:
  explicit DeviceTest(const sycl::device &device)
      : device(device), queue(device, fail_on_errors, sycl::property::queue::in_order{}) {}

  DeviceTest(const DeviceTest &) = delete;
  DeviceTest &operator=(const DeviceTest &) = delete;

  ~DeviceTest() {
    queue.wait_and_throw();
    for (void *allocation : allocations_)
      sycl::free(allocation, queue);
  }

  /// Shared memory that holds `count` copies of `value`, and lasts until the test ends.
  template <typename T> T *shared(std::size_t count = 1, const T &value = T{}) {
    T *elements = sycl::malloc_shared<T>(count, queue);
    if (elements == nullptr)
      throw std::bad_alloc();
    allocations_.push_back(static_cast<void *>(elements));
    std::uninitialized_fill_n(elements, count, value);
    return elements;
  }

  /// Waits for the queue, and returns the elements in a form that GoogleTest compares and prints.
  template <typename T> std::vector<T> read(const T *elements, std::size_t count) {
    queue.wait_and_throw();
    return {elements, elements + count};
  }

  sycl::device device;
  /// In order. An asynchronous error fails the test.
  sycl::queue queue;

private:
  static void fail_on_errors(const sycl::exception_list &errors) {
    for (const std::exception_ptr &error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception &exception) {
        ADD_FAILURE() << "asynchronous error: " << exception.what();
      }
    }
  }

  std::vector<void *> allocations_;
};

inline void for_every_device(void (*body)(const sycl::device &)) {
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  ASSERT_FALSE(devices.empty()) << "no device was found; scythe-ls says why";
  for (const sycl::device &device : devices) {
    SCOPED_TRACE("on " + device.get_info<sycl::info::device::name>());
    body(device);
  }
}

} // namespace scythe::test

#define DEVICE_TEST(Suite, Name)                                                                   \
  struct Suite##_##Name : ::scythe::test::DeviceTest {                                             \
    using DeviceTest::DeviceTest;                                                                  \
    void run();                                                                                    \
  };                                                                                               \
  TEST(Suite, Name) {                                                                              \
    ::scythe::test::for_every_device(                                                              \
        [](const sycl::device &device) { Suite##_##Name(device).run(); });                         \
  }                                                                                                \
  void Suite##_##Name::run()
