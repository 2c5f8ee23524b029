// The part of a buffer accessor that does not depend on its type.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/access.hpp>
#include <sycl/detail/buffer_handle.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The buffer's address where the accessor is used, and a counted reference to the runtime's
/// record of it. The copy that a handler makes for a kernel gets that device's address and drops
/// the reference, so a closure is plain data.
class SCYTHE_API AccessorHandle {
public:
  AccessorHandle() noexcept = default;
  /// Without `commands` it is a placeholder, or for `target::host_buffer` waits for the data.
  AccessorHandle(const BufferHandle &buffer, handler *commands, const Window &window,
                 access_mode mode, target where, const property_list &properties);

  SCYTHE_INLINE AccessorHandle(const AccessorHandle &other) noexcept
      : address_(other.address_), record_(other.record_), is_placeholder_(other.is_placeholder_) {
    if (record_ != nullptr && !__scythe_is_lowered())
      retain_or_bind();
  }
  SCYTHE_INLINE AccessorHandle &operator=(AccessorHandle other) noexcept {
    address_ = other.address_;
    is_placeholder_ = other.is_placeholder_;
    std::swap(record_, other.record_);
    return *this;
  }
  SCYTHE_INLINE ~AccessorHandle() {
    if (record_ != nullptr && !__scythe_is_lowered())
      release();
  }

  void *address() const noexcept { return address_; }
  bool is_placeholder() const noexcept { return is_placeholder_; }
  const void *identity() const noexcept { return record_ != nullptr ? record_ : address_; }
  const property_list &properties() const noexcept;

private:
  friend scythe::runtime::Handles;

  void retain_or_bind() noexcept;
  void release() noexcept;

  void *address_ = nullptr;
  scythe::runtime::Access *record_ = nullptr;
  bool is_placeholder_ = false;
};

/// An accessor as an explicit copy or fill sees it.
struct AccessorView {
  const AccessorHandle &handle;
  Window window;
};

} // namespace detail
SCYTHE_END_SYCL
