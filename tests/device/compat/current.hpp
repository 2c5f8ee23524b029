// COMPAT_TEST(Suite, Name) is a DEVICE_TEST whose device is also the thread's current one.
#pragma once

#include "support.hpp"

#include <scythe/compat/device_manager.hpp>

#include <gmock/gmock.h>

#define COMPAT_TEST(Suite, Name)                                                                   \
  struct Suite##_##Name : ::scythe::test::DeviceTest {                                             \
    explicit Suite##_##Name(const sycl::device &chosen) : DeviceTest(chosen) {                     \
      ::scythe::compat::push_device_for_curr_thread(::scythe::compat::get_device_id(chosen));      \
    }                                                                                              \
    ~Suite##_##Name() { ::scythe::compat::pop_device_for_curr_thread(); }                          \
    void run();                                                                                    \
  };                                                                                               \
  TEST(Suite, Name) {                                                                              \
    ::scythe::test::for_every_device(                                                              \
        [](const sycl::device &device) { Suite##_##Name(device).run(); });                         \
  }                                                                                                \
  void Suite##_##Name::run()

#define EXPECT_REFUSED(statement, part)                                                            \
  EXPECT_THAT([&] { statement; },                                                                  \
              ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(part)))
