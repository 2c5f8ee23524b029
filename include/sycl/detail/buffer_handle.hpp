// The part of a buffer that does not depend on its type.
#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/detail/window.hpp>
#include <sycl/property_list.hpp>

#include <functional>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Where a new buffer's memory and contents come from.
struct BufferSource {
  /// The initial contents, or null.
  const void *data = nullptr;
  /// Whether the final contents go back to `data`.
  bool is_writable = false;
  /// Whether nothing can write to the buffer.
  bool is_constant = false;
  /// Keeps `data` alive, if the buffer shares it.
  std::shared_ptr<const void> owner;
  /// Makes the buffer's own host memory. If empty, the runtime does.
  std::function<std::shared_ptr<void>()> allocate;
  std::size_t alignment = 1;
};

class SCYTHE_API BufferHandle
    : public Handle<BufferHandle, std::shared_ptr<scythe::runtime::Buffer>> {
public:
  bool is_sub_buffer() const;
  void set_write_back(bool flag = true);

  SCYTHE_PROPERTY_INTERFACE(properties())

protected:
  BufferHandle(const Window &whole, BufferSource source, const property_list &properties);
  BufferHandle(const BufferHandle &parent, const Window &part);

  /// For a constructor to fill.
  void *initial_contents();
  /// `receive` gets the final contents. If it is empty, they are dropped.
  void send_final_data_to(std::function<void(const void *)> receive);
  /// Throws unless `whole` has as many bytes as this buffer.
  void check_reinterpretation(const Window &whole) const;

private:
  const property_list &properties() const noexcept;
};

} // namespace detail
SCYTHE_END_SYCL
