#include "ze_driver/api.hpp"

#include "runtime/backend.hpp"

namespace scythe::ze {
namespace {

// Not a string, which would be destroyed before the objects of a program that is exiting.
thread_local char last_cause[8192];

ze_result_t noting(ze_result_t result, const std::exception &error) {
  copy_name(error.what(), last_cause);
  return result;
}

ze_result_t result_for(backend::Error::Kind kind) {
  using enum backend::Error::Kind;
  switch (kind) {
  case runtime:
    return ZE_RESULT_ERROR_UNKNOWN;
  case kernel:
    return ZE_RESULT_ERROR_DEVICE_LOST;
  case kernel_not_supported:
    return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
  case invalid:
    return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  case nd_range:
    return ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  case memory_allocation:
    return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  case build:
    return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  }
  return ZE_RESULT_ERROR_UNKNOWN;
}

} // namespace

void refuse(ze_result_t result, const std::string &cause) { throw Refusal(result, cause); }

ze_result_t result_of_exception() noexcept {
  try {
    throw;
  } catch (const Refusal &refusal) {
    return noting(refusal.result, refusal);
  } catch (const backend::Error &error) {
    return noting(result_for(error.kind()), error);
  } catch (const std::bad_alloc &error) {
    return noting(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, error);
  } catch (const std::exception &error) {
    return noting(ZE_RESULT_ERROR_UNKNOWN, error);
  }
}

const char *last_error() { return last_cause; }

void clear_last_error() { last_cause[0] = '\0'; }

void copy_out(std::string_view bytes, std::size_t *size, void *buffer) {
  // Some callers give a buffer without its size.
  const std::size_t room = required(size) != 0 && buffer != nullptr ? *size : bytes.size();
  *size = buffer != nullptr ? bytes.copy(static_cast<char *>(buffer), room) : bytes.size();
}

} // namespace scythe::ze
