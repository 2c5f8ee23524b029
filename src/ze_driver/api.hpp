// How the driver's C++ meets Level Zero's C: errors, handles and results.
#pragma once

#include "runtime/immortal.hpp"

#include <level_zero/ze_ddi.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>

namespace scythe::ze {

using runtime::immortal;

struct Refusal : std::runtime_error {
  Refusal(ze_result_t result, const std::string &cause) : runtime_error(cause), result(result) {}
  ze_result_t result;
};

[[noreturn]] void refuse(ze_result_t result, const std::string &cause = {});

inline void demand(bool condition, ze_result_t otherwise, const char *cause = "") {
  if (!condition)
    refuse(otherwise, cause);
}

/// The code for the exception that is being handled, whose text becomes `last_error`.
ze_result_t result_of_exception() noexcept;
/// Of the calling thread. Empty if its latest call succeeded.
const char *last_error();
void clear_last_error();

template <auto Function> struct Entry;
template <typename Result, typename... Arguments, Result (*Function)(Arguments...)>
struct Entry<Function> {
  static ze_result_t call(Arguments... arguments) noexcept try {
    clear_last_error();
    if constexpr (std::is_void_v<Result>) {
      Function(arguments...);
      return ZE_RESULT_SUCCESS;
    } else {
      return Function(arguments...);
    }
  } catch (...) {
    return result_of_exception();
  }
};

/// A function that throws its failures, as one that returns them.
template <auto Function> constexpr auto entry = &Entry<Function>::call;

/// For an entry that came after the headers did: it is so many places after `known`.
template <typename Known, typename Newer> void fill_after(Known &known, int places, Newer newer) {
  std::memcpy(reinterpret_cast<std::byte *>(&known) + places * sizeof newer,
              static_cast<const void *>(&newer), sizeof newer);
}

// Each is defined beside its subject. `version` is the loader's, which sets the table's length.
void fill(ze_global_dditable_t &table, ze_api_version_t version);
void fill(ze_driver_dditable_t &table, ze_api_version_t version);
void fill(ze_command_list_dditable_t &table, ze_api_version_t version);
void fill(ze_command_queue_dditable_t &table);
void fill(ze_context_dditable_t &table);
void fill(ze_device_dditable_t &table);
void fill(ze_event_dditable_t &table);
void fill(ze_event_pool_dditable_t &table);
void fill(ze_fence_dditable_t &table);
void fill(ze_image_dditable_t &table);
void fill(ze_image_exp_dditable_t &table);
void fill(ze_kernel_dditable_t &table);
void fill(ze_kernel_exp_dditable_t &table);
void fill(ze_mem_dditable_t &table);
void fill(ze_module_dditable_t &table);
void fill(ze_module_build_log_dditable_t &table);
void fill(ze_sampler_dditable_t &table);

template <typename T> T &required(T *pointer) {
  demand(pointer != nullptr, ZE_RESULT_ERROR_INVALID_NULL_POINTER);
  return *pointer;
}

/// Clears a structure of properties, but for its type and its chain.
template <typename T> T &cleared(T *properties) {
  T fresh{}; // NOLINT(bugprone-invalid-enum-default-initialization)
  fresh.stype = required(properties).stype;
  fresh.pNext = properties->pNext;
  return *properties = fresh;
}

/// The structure of that type in a chain of extensions, or null.
template <typename T> T *chained(const void *next, std::uint32_t type) {
  for (; next != nullptr; next = static_cast<const ze_base_desc_t *>(next)->pNext)
    if (std::memcmp(next, &type, sizeof type) == 0)
      return static_cast<T *>(const_cast<void *>(next));
  return nullptr;
}

/// Answers a query for a list of `available` things. Returns the part of `list` to fill.
template <typename T> std::span<T> room_for(std::size_t available, std::uint32_t *count, T *list) {
  const bool only_counts = required(count) == 0 || list == nullptr;
  *count = only_counts ? available : std::min<std::size_t>(available, *count);
  return {list, only_counts ? 0 : *count};
}

/// Answers a query for bytes, or for their number.
void copy_out(std::string_view bytes, std::size_t *size, void *buffer);

template <std::size_t Size> void copy_name(std::string_view name, char (&buffer)[Size]) {
  buffer[name.copy(buffer, Size - 1)] = '\0';
}

/// The objects of one type that have a handle. Commands in flight share them, so destroying one too
/// early does no harm.
template <typename Object> class Handles {
public:
  using Handle = typename Object::Handle;

  static Handle add(std::shared_ptr<Object> object) {
    Handles &self = immortal<Handles>();
    const std::lock_guard lock(self.mutex_);
    const auto handle = reinterpret_cast<Handle>(object.get());
    self.objects_.emplace(handle, std::move(object));
    return handle;
  }

  static std::shared_ptr<Object> try_find(Handle handle) {
    Handles &self = immortal<Handles>();
    const std::lock_guard lock(self.mutex_);
    const auto found = self.objects_.find(handle);
    return found != self.objects_.end() ? found->second : nullptr;
  }

  static std::shared_ptr<Object> find(Handle handle) {
    demand(handle != nullptr, ZE_RESULT_ERROR_INVALID_NULL_HANDLE);
    std::shared_ptr<Object> object = try_find(handle);
    demand(object != nullptr, ZE_RESULT_ERROR_INVALID_ARGUMENT,
           "a handle has been destroyed, or is not this driver's");
    return object;
  }

  static void destroy(Handle handle) {
    // So that its destructor runs without the lock.
    const std::shared_ptr<Object> object = find(handle);
    Handles &self = immortal<Handles>();
    const std::lock_guard lock(self.mutex_);
    self.objects_.erase(handle);
  }

private:
  std::mutex mutex_;
  std::unordered_map<Handle, std::shared_ptr<Object>> objects_;
};

template <typename Object> std::shared_ptr<Object> find(typename Object::Handle handle) {
  return Handles<Object>::find(handle);
}

template <typename Object, typename... Arguments>
void create(typename Object::Handle *handle, Arguments &&...arguments) {
  required(handle);
  *handle = Handles<Object>::add(std::make_shared<Object>(std::forward<Arguments>(arguments)...));
}

template <typename Object> constexpr auto destroy_entry = entry<&Handles<Object>::destroy>;

} // namespace scythe::ze
