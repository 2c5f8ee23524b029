// A queue's asynchronous errors, on their way to its handler.
#pragma once

#include <sycl/exception.hpp>

#include <mutex>
#include <vector>

namespace scythe::runtime {

class AsyncErrors {
public:
  /// An empty handler stands for the default one.
  explicit AsyncErrors(sycl::async_handler handler);

  void add(std::exception_ptr error);
  /// Passes the errors so far to the handler, which may throw.
  void deliver();
  /// The same, and lets the handler go: what it refers to may be about to. Later errors are
  /// printed.
  void deliver_for_the_last_time();
  void print(const char *circumstance);

private:
  using Handler = std::shared_ptr<const sycl::async_handler>;

  std::vector<std::exception_ptr> take();
  void deliver_to(const Handler &handler);

  std::mutex mutex_;
  Handler handler_;
  std::vector<std::exception_ptr> errors_;
};

} // namespace scythe::runtime
