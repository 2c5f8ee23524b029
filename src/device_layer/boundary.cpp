#include "device_layer/boundary.hpp"

#include "runtime/immortal.hpp"

#include <cstdio>
#include <mutex>

namespace scythe::layer {
namespace {

/// Plain storage, which needs no allocation, and outlasts the destructors of a thread's objects.
using Message = std::array<char, 2048>;
thread_local Message last_error;

struct Callback {
  /// Held during a call. The callback may use the layer, and replace itself.
  std::recursive_mutex mutex;
  scythe_error_callback function = nullptr;
  void *user = nullptr;
  bool is_running = false;
};

scythe_status status_of(const sycl::exception &error) {
  using enum sycl::errc;
  const std::error_code &code = error.code();
  if (code == memory_allocation)
    return SCYTHE_ERROR_OUT_OF_MEMORY;
  if (code == invalid || code == nd_range || code == kernel_argument)
    return SCYTHE_ERROR_ARGUMENT;
  if (code == kernel_not_supported || code == feature_not_supported || code == build)
    return SCYTHE_ERROR_UNSUPPORTED;
  return SCYTHE_ERROR_DEVICE;
}

/// The text lives as long as the exception that is being handled.
std::pair<scythe_status, const char *> classify_exception() {
  try {
    throw;
  } catch (const Failure &failure) {
    return {failure.status, failure.what()};
  } catch (const sycl::exception &error) {
    return {status_of(error), error.what()};
  } catch (const std::bad_alloc &) {
    return {SCYTHE_ERROR_OUT_OF_MEMORY, "the host is out of memory"};
  } catch (const std::exception &error) {
    return {SCYTHE_ERROR_DEVICE, error.what()};
  } catch (...) {
    return {SCYTHE_ERROR_DEVICE, "an exception of an unknown type was thrown"};
  }
}

} // namespace

scythe_status report_exception(const char *function) noexcept {
  const auto [status, text] = classify_exception();
  Message message;
  std::snprintf(message.data(), message.size(), "%s: %s", function, text);
  last_error = message;

  Callback &callback = runtime::immortal<Callback>();
  const std::lock_guard lock(callback.mutex);
  if (callback.function != nullptr && !callback.is_running) {
    callback.is_running = true;
    runtime::print_errors_of("in the error callback", [&, status = status] {
      callback.function(status, message.data(), callback.user);
    });
    callback.is_running = false;
    // The callback's own calls may have failed too.
    last_error = message;
  }
  return status;
}

} // namespace scythe::layer

using namespace scythe::layer;

const char *scythe_last_error() { return last_error.data(); }

void scythe_set_error_callback(scythe_error_callback function, void *user) {
  Callback &callback = scythe::runtime::immortal<Callback>();
  const std::lock_guard lock(callback.mutex);
  callback.function = function;
  callback.user = user;
}
