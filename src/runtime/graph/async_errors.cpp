#include "runtime/graph/async_errors.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"

#include <utility>

namespace scythe::runtime {
namespace {

[[noreturn]] void handle_by_default(const sycl::exception_list &errors) {
  for (const std::exception_ptr &error : errors)
    print_error("asynchronous error, and the queue has no async_handler", error);
  std::terminate();
}

} // namespace

AsyncErrors::AsyncErrors(sycl::async_handler handler)
    : handler_(std::make_shared<sycl::async_handler>(handler ? std::move(handler)
                                                             : handle_by_default)) {}

void AsyncErrors::add(std::exception_ptr error) {
  const std::lock_guard lock(mutex_);
  errors_.push_back(std::move(error));
}

std::vector<std::exception_ptr> AsyncErrors::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(errors_, {});
}

void AsyncErrors::deliver() {
  std::unique_lock lock(mutex_);
  if (errors_.empty())
    return;
  const Handler handler = handler_;
  lock.unlock();
  deliver_to(handler);
}

void AsyncErrors::deliver_for_the_last_time() {
  std::unique_lock lock(mutex_);
  const Handler handler = std::exchange(handler_, nullptr);
  lock.unlock();
  deliver_to(handler);
}

void AsyncErrors::deliver_to(const Handler &handler) {
  if (!handler)
    print("asynchronous error of a queue that has been destroyed");
  else if (std::vector<std::exception_ptr> errors = take(); !errors.empty())
    (*handler)(Handles::wrap<sycl::exception_list>(std::move(errors)));
}

void AsyncErrors::print(const char *circumstance) {
  for (const std::exception_ptr &error : take())
    print_error(circumstance, error);
}

} // namespace scythe::runtime
