// printf, and the ways in which a kernel can fail.

#undef NDEBUG

#include "support.hpp"

#include <gmock/gmock.h>

#include <cassert>
#include <cstdio>
#include <stdexcept>

using testing::HasSubstr;

namespace {

/// The text of the asynchronous errors that `kernel` causes.
template <typename Kernel> std::string errors_of(const sycl::device &device, Kernel kernel) {
  std::string text;
  sycl::queue queue(device, [&](const sycl::exception_list &errors) {
    for (const std::exception_ptr &error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception &exception) {
        text += exception.what();
      }
    }
  });
  queue.parallel_for(64, kernel);
  queue.wait_and_throw();
  return text;
}

} // namespace

DEVICE_TEST(Printf, FormatsEveryKindOfArgument) {
  const int *seven = shared<int>(1, 7);
  testing::internal::CaptureStdout();
  queue
      .single_task([=] {
        std::printf("%d %lld %.2f %c %s %#x%%\n", *seven, -(1LL << 40), *seven / 2.0F, 'z', "text",
                    255U);
        std::puts("done");
      })
      .wait();
  std::fflush(stdout);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "7 -1099511627776 3.50 z text 0xff%\ndone\n");
}

DEVICE_TEST(Assert, NamesTheConditionAndSparesTheDevice) {
  int *limit = shared<int>(1, 63);
  const auto kernel = [=](sycl::item<1> item) { assert(int(item[0]) < *limit); };
  const std::string place = "errors.cpp:" + std::to_string(__LINE__ - 1);
  EXPECT_THAT(errors_of(device, kernel),
              HasSubstr(place + ": assertion 'int(item[0]) < *limit' failed in"));
  *limit = 64;
  EXPECT_EQ(errors_of(device, kernel), "");
}

DEVICE_TEST(Throw, BecomesTheErrorOfTheLaunch) {
  int *thrower = shared<int>(1, 5);
  const auto kernel = [=](sycl::item<1> item) {
    if (int(item[0]) == *thrower)
      throw std::range_error("item " + std::to_string(item[0]));
  };
  EXPECT_THAT(errors_of(device, kernel), HasSubstr("threw"));
  *thrower = -1;
  EXPECT_EQ(errors_of(device, kernel), "");
}
