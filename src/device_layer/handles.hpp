// Handles that can be checked: a null, stale or foreign one is an error, and not a crash.
#pragma once

#include "device_layer/boundary.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace scythe::layer {

/// A handle holds the number of its slot, and above that a serial number that no other has had.
/// Looking one up takes no lock. `Object::noun` names it in messages.
template <typename Handle, typename Object> class HandleTable {
public:
  static Handle add(std::unique_ptr<Object> object) {
    const std::lock_guard lock(mutex_);
    Slot *vacant = std::ranges::find(slots_, nullptr, &Slot::object);
    if (vacant == std::end(slots_))
      refuse(SCYTHE_ERROR_OUT_OF_MEMORY, "there are ", capacity, " ", Object::noun,
             " handles already, which is the limit");
    const std::uintptr_t serial = ++serial_ << 8 | Object::noun[0];
    const auto handle = reinterpret_cast<Handle>(serial * capacity + (vacant - slots_));
    vacant->object = object.release();
    vacant->handle.store(handle, std::memory_order_release);
    return handle;
  }

  static Object &at(Handle handle) { return *slot_of(handle).object; }

  static std::unique_ptr<Object> take(Handle handle) {
    const std::lock_guard lock(mutex_);
    Slot &slot = slot_of(handle);
    slot.handle = nullptr;
    return std::unique_ptr<Object>(std::exchange(slot.object, nullptr));
  }

private:
  static constexpr std::size_t capacity = 16384;

  struct Slot {
    std::atomic<Handle> handle;
    Object *object;
  };

  static Slot &slot_of(Handle handle) {
    Slot &slot = slots_[reinterpret_cast<std::uintptr_t>(handle) % capacity];
    if (handle == nullptr || slot.handle.load(std::memory_order_acquire) != handle)
      refuse(SCYTHE_ERROR_HANDLE, "the ", Object::noun, " handle ",
             handle == nullptr ? "is null" : "is no longer valid, or never was");
    return slot;
  }

  // None has a destructor that does anything, so handles work during exit.
  static inline constinit std::mutex mutex_;
  static inline constinit std::uintptr_t serial_ = 0;
  static inline constinit Slot slots_[capacity]{};
};

} // namespace scythe::layer
