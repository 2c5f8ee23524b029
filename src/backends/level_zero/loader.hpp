// The calls of the Level Zero loader, which is opened on first use.
#pragma once

#include "backends/level_zero/turnstile.hpp"
#include "runtime/backend.hpp"

#include <level_zero/loader/ze_loader.h>
#include <scythe/ze_scythe_module.h>

namespace scythe::backend::level_zero {

/// As "ZE_RESULT_ERROR_DEVICE_LOST".
std::string name_of(ze_result_t result);
Error::Kind kind_of(ze_result_t result);
[[noreturn]] void fail(ze_result_t result, const char *call);
/// What the drivers say of this thread's latest call. It is empty if that succeeded.
std::string explanation();
void explain_failures_with(ze_pfnScytheGetLastError_t explain);

/// Whether UR_L0_DEBUG asks for each call to be printed.
bool is_tracing();
void trace_call(const char *name, std::initializer_list<std::uint64_t> arguments);
void trace_result(ze_result_t result);

bool has_validation_layer();

struct NamedFunction {
  const char *name;
  void *address;
};

NamedFunction find_in_loader(const char *name);

template <typename Signature> class Call;
template <typename... Arguments> class Call<ze_result_t(Arguments...)> {
public:
  Call(NamedFunction function)
      : name_(function.name), function_(reinterpret_cast<decltype(function_)>(function.address)) {}

  ze_result_t attempt(Arguments... arguments) const {
    const Visit visit;
    if (!visit.is_admitted())
      return ZE_RESULT_ERROR_UNINITIALIZED;
    if (!is_tracing())
      return function_(arguments...);
    trace_call(name_, {as_number(arguments)...});
    const ze_result_t result = function_(arguments...);
    trace_result(result);
    return result;
  }

  /// Throws unless it succeeds.
  void operator()(Arguments... arguments) const {
    if (const ze_result_t result = attempt(arguments...); result != ZE_RESULT_SUCCESS)
      fail(result, name_);
  }

private:
  template <typename T> static std::uint64_t as_number(T value) {
    if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<std::uintptr_t>(value);
    else
      return value;
  }

  const char *name_;
  ze_result_t (*function_)(Arguments...);
};

struct Loader {
#define SCYTHE_ZE_CALL(name) Call<decltype(ze##name)> name = find_in_loader("ze" #name);
#include "backends/level_zero/loader_calls.def"
#undef SCYTHE_ZE_CALL
  Call<decltype(zelLoaderTranslateHandle)> TranslateHandle =
      find_in_loader("zelLoaderTranslateHandle");
};

/// Throws if the loader is missing or lacks a call.
const Loader &ze();

/// A structure that is zero but for its type.
template <typename T> T blank(ze_structure_type_t type) {
  T structure{}; // NOLINT(bugprone-invalid-enum-default-initialization)
  structure.stype = type;
  return structure;
}

/// Asks how many there are, and then for them.
template <typename T, typename Get> std::vector<T> list_of(Get get, const T &initial = {}) {
  std::uint32_t count = 0;
  get(&count, nullptr);
  std::vector<T> list(count, initial);
  if (count != 0)
    get(&count, list.data());
  list.resize(count);
  return list;
}

} // namespace scythe::backend::level_zero
