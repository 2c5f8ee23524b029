// The buffer mode, in which a device pointer is a reserved address that stands for a place in a
// `sycl::buffer`.
#pragma once

#include <scythe/compat/error.hpp>
#include <sycl/buffer.hpp>
#include <sycl/handler.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace scythe::compat {

using byte_t = std::uint8_t;
using buffer_t = sycl::buffer<byte_t>;

/// Null if `bytes` is zero or too many.
SCYTHE_API void *allocate_buffer(std::size_t bytes);
/// False if the pointer is not in a buffer.
SCYTHE_API bool release_buffer(const void *pointer);

SCYTHE_API bool is_buffer_pointer(const void *pointer);
/// Throws if the pointer is not in a buffer.
SCYTHE_API std::pair<buffer_t, std::size_t> get_buffer_and_offset(const void *pointer);
/// A sub-buffer, or nothing if the pointer is not in a buffer. Throws if the bytes run past its
/// end.
SCYTHE_API std::optional<buffer_t> find_buffer_part(const void *pointer, std::size_t bytes);

template <typename T> bool is_device_ptr([[maybe_unused]] T value) {
  if constexpr (std::is_pointer_v<T>)
    return is_buffer_pointer((const void *)value);
  else
    return false;
}

/// The whole allocation, wherever in it the pointer is.
inline buffer_t get_buffer(const void *pointer) { return get_buffer_and_offset(pointer).first; }

template <typename T> sycl::buffer<T> get_buffer(const void *pointer) {
  if (pointer == nullptr)
    return sycl::buffer<T>(sycl::range<1>(0));
  buffer_t bytes = get_buffer(pointer);
  const sycl::range<1> count(bytes.size() / sizeof(T));
  if (bytes.size() % sizeof(T) != 0)
    bytes = buffer_t(bytes, 0, count * sizeof(T));
  return bytes.template reinterpret<T, 1>(count);
}

/// Waits for the buffer's commands. The result is valid until the next one.
template <typename T> T *get_host_ptr(const void *pointer) {
  auto [buffer, offset] = get_buffer_and_offset(pointer);
  return reinterpret_cast<T *>(sycl::host_accessor(buffer).get_pointer() + offset);
}

/// Carries a pointer into a kernel. A null one stays null.
template <typename Pointer, sycl::access_mode Access = sycl::access_mode::read_write>
class access_wrapper {
public:
  access_wrapper(const volatile void *pointer, sycl::handler &commands) {
    if (pointer == nullptr)
      return;
    auto [buffer, offset] = get_buffer_and_offset(const_cast<const void *>(pointer));
    bytes_ = Accessor(buffer, commands);
    offset_ = offset;
  }

  Pointer get_raw_pointer() const {
    return offset_ == absent ? nullptr : (Pointer)(&bytes_[0] + offset_);
  }

private:
  using Accessor = sycl::accessor<byte_t, 1, Access>;
  static constexpr std::size_t absent = ~std::size_t{0};

  Accessor bytes_;
  std::size_t offset_ = absent;
};

} // namespace scythe::compat
