// What every function of the C interface does at its edge: errors out, and arguments in and out.
#pragma once

#include "runtime/errors.hpp"

#include <scythe/device.h>

#include <algorithm>
#include <cstring>

namespace scythe::layer {

using runtime::concatenate;

struct Failure : std::runtime_error {
  Failure(scythe_status status, const std::string &message)
      : std::runtime_error(message), status(status) {}

  scythe_status status;
};

template <typename... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(scythe_status status, const Parts &...parts) {
  throw Failure(status, concatenate(parts...));
}

/// Records the exception that is being handled, tells the callback, and returns its status.
scythe_status report_exception(const char *function) noexcept;

/// Runs the body of a function of the interface.
template <typename Body> scythe_status guarded(const char *function, const Body &body) noexcept {
  try {
    body();
    return SCYTHE_SUCCESS;
  } catch (...) {
    return report_exception(function);
  }
}

/// Refuses a null argument.
template <typename T> T *required(T *pointer, const char *parameter) {
  if (pointer == nullptr)
    refuse(SCYTHE_ERROR_ARGUMENT, "'", parameter, "' is null");
  return pointer;
}

/// The size of each struct in the first version, which is the least that a caller may give.
template <typename Struct> inline constexpr std::size_t first_size = 0;
template <> inline constexpr std::size_t first_size<scythe_device_info> = 72;
template <> inline constexpr std::size_t first_size<scythe_device_filter> = 32;
template <> inline constexpr std::size_t first_size<scythe_texture_desc> = 40;
template <> inline constexpr std::size_t first_size<scythe_library_info> = 32;

template <typename Struct> std::size_t size_of(const Struct *given, const char *parameter) {
  static_assert(first_size<Struct> != 0 && first_size<Struct> <= sizeof(Struct));
  constexpr std::size_t most = 1024;
  const std::size_t size = required(given, parameter)->struct_size;
  if (size < first_size<Struct> || size > most)
    refuse(SCYTHE_ERROR_ARGUMENT, parameter, "->struct_size is ", size,
           "; set it to the size of the struct, ", sizeof(Struct));
  return size;
}

/// Fields that an earlier caller lacks are zero. Those that a later one adds must be.
template <typename Struct> Struct read_struct(const Struct *given, const char *parameter) {
  const std::size_t size = size_of(given, parameter);
  const auto *bytes = reinterpret_cast<const char *>(given);
  const std::size_t known = std::min(size, sizeof(Struct));
  if (std::any_of(bytes + known, bytes + size, [](char byte) { return byte != 0; }))
    refuse(SCYTHE_ERROR_ARGUMENT, "'", parameter,
           "' sets a field that this Scythe does not know; use a later one");
  Struct read{};
  std::memcpy(&read, given, known);
  return read;
}

/// Fields that only a later caller has become zero.
template <typename Struct> void write_struct(Struct *result, const char *parameter, Struct value) {
  value.struct_size = size_of(result, parameter);
  std::memset(result, 0, value.struct_size);
  std::memcpy(result, &value, std::min(value.struct_size, sizeof value));
}

} // namespace scythe::layer
