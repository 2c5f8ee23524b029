// The OpenCL API, through an ICD loader that is opened at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include "backends/opencl/calls.def"
#include "runtime/backend.hpp"

#include <CL/cl_ext.h>

#include <utility>

namespace scythe::backend::opencl {

#define SCYTHE_MEMBER(name) decltype(&::name) name;
struct Loader {
  SCYTHE_OPENCL_CALLS(SCYTHE_MEMBER)
};

/// `cl_intel_unified_shared_memory`.
struct Usm {
  SCYTHE_OPENCL_USM_CALLS(SCYTHE_MEMBER)
};
#undef SCYTHE_MEMBER

/// Throws if there is no loader, or it is too old.
const Loader &api();
/// Throws if the platform lacks one of them.
Usm usm_of(cl_platform_id platform);

/// As "CL_INVALID_VALUE (-30)".
std::string describe(cl_int status);

/// `action` follows "OpenCL cannot".
[[noreturn]] void fail(cl_int status, std::string_view action);

inline void check(cl_int status, std::string_view action) {
  if (status != CL_SUCCESS)
    fail(status, action);
}

/// What a `clGet...Info` says of `subject`, or zero if it will not.
template <typename T> T ask(auto get, auto... subject) {
  T answer{};
  return get(subject..., sizeof(T), static_cast<void *>(&answer), nullptr) == CL_SUCCESS ? answer
                                                                                         : T{};
}

template <typename T> std::vector<T> ask_list(auto get, auto... subject) {
  std::size_t bytes = 0;
  if (get(subject..., 0, nullptr, &bytes) != CL_SUCCESS)
    return {};
  std::vector<T> answer(bytes / sizeof(T));
  if (get(subject..., bytes, static_cast<void *>(answer.data()), nullptr) != CL_SUCCESS)
    answer.clear();
  return answer;
}

std::string ask_text(auto get, auto... subject) {
  const std::vector<char> text = ask_list<char>(get, subject...);
  return {text.begin(), std::ranges::find(text, '\0')};
}

/// Whether `word` is in a list that spaces separate.
bool has_word(std::string_view list, std::string_view word);

/// One reference to an object.
template <typename Handle, auto Retain, auto Release> class Reference {
public:
  Reference() = default;
  /// Takes over the caller's reference.
  explicit Reference(Handle handle) : handle_(handle) {}
  Reference(const Reference &other) : Reference(share(other.handle_)) {}
  Reference(Reference &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Reference &operator=(Reference other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Reference() {
    if (handle_)
      (api().*Release)(handle_);
  }

  static Reference share(Handle handle) {
    if (handle)
      (api().*Retain)(handle);
    return Reference(handle);
  }

  Handle get() const { return handle_; }
  Handle release() { return std::exchange(handle_, nullptr); }
  explicit operator bool() const { return handle_ != nullptr; }

private:
  Handle handle_ = nullptr;
};

using Event = Reference<cl_event, &Loader::clRetainEvent, &Loader::clReleaseEvent>;
using Function = Reference<cl_kernel, &Loader::clRetainKernel, &Loader::clReleaseKernel>;
using Memory = Reference<cl_mem, &Loader::clRetainMemObject, &Loader::clReleaseMemObject>;
using Program = Reference<cl_program, &Loader::clRetainProgram, &Loader::clReleaseProgram>;
using Queue =
    Reference<cl_command_queue, &Loader::clRetainCommandQueue, &Loader::clReleaseCommandQueue>;

/// Calls a function that makes an object, and gives its status through a last parameter.
auto create(std::string_view action, auto function, auto... arguments) {
  cl_int status = CL_SUCCESS;
  const auto handle = function(arguments..., &status);
  check(status, action);
  return handle;
}

} // namespace scythe::backend::opencl
