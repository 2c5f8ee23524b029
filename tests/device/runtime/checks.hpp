// What the runtime's tests share.
#pragma once

#include <sycl/sycl.hpp>

#include <gmock/gmock.h>

#include <future>

/// The statement throws a `sycl::exception` with this code, whose message contains `text`.
#define EXPECT_SYCL_ERROR(expected_code, text, ...)                                                \
  try {                                                                                            \
    __VA_ARGS__;                                                                                   \
    ADD_FAILURE() << "nothing was thrown";                                                         \
  } catch (const sycl::exception &error) {                                                         \
    EXPECT_EQ(error.code(), sycl::errc::expected_code) << error.what();                            \
    EXPECT_THAT(error.what(), testing::HasSubstr(text));                                           \
  }

namespace scythe::test {

inline bool is_complete(const sycl::event &event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

/// A host task that runs until it is opened.
class Gate {
public:
  explicit Gate(sycl::queue &queue)
      : event_(queue.submit([&](sycl::handler &commands) {
          commands.host_task([opened = promise_.get_future()] { opened.wait(); });
        })) {}

  const sycl::event &event() const { return event_; }
  void open() { promise_.set_value(); }

private:
  std::promise<void> promise_;
  sycl::event event_;
};

template <typename Buffer> auto contents(Buffer buffer) {
  const sycl::host_accessor view(buffer, sycl::read_only);
  return std::vector<std::remove_const_t<typename Buffer::value_type>>(view.begin(), view.end());
}

} // namespace scythe::test
