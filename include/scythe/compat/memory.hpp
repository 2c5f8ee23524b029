// Allocation, and what a pointer points to.
#pragma once

#include <scythe/compat/buffers.hpp>
#include <scythe/compat/device_manager.hpp>
#include <scythe/compat/mode.hpp>
#include <sycl/usm.hpp>

namespace scythe::compat {

/// `cudaPitchedPtr`: `pitch` bytes from row to row, and `y` rows from slice to slice.
class pitched_data {
public:
  pitched_data() = default;
  pitched_data(void *data, std::size_t pitch, std::size_t x, std::size_t y)
      : data_(data), pitch_(pitch), x_(x), y_(y) {}

  void *get_data_ptr() const { return data_; }
  std::size_t get_pitch() const { return pitch_; }
  std::size_t get_x() const { return x_; }
  std::size_t get_y() const { return y_; }

  void set_data_ptr(const void *data) { data_ = const_cast<void *>(data); }
  void set_pitch(std::size_t pitch) { pitch_ = pitch; }
  void set_x(std::size_t x) { x_ = x; }
  void set_y(std::size_t y) { y_ = y; }

private:
  void *data_ = nullptr;
  std::size_t pitch_ = 0, x_ = 0, y_ = 0;
};

/// On overflow it is SIZE_MAX, which no allocation or copy accepts.
constexpr std::size_t saturating_product(std::size_t a, std::size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}
constexpr std::size_t saturating_sum(std::size_t a, std::size_t b) {
  return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

/// Aligned as `cudaMalloc`'s is. Null if `bytes` is zero or too many.
SCYTHE_API void *allocate_bytes(Mode mode, std::size_t bytes, const sycl::queue &queue);
/// `extent` is the bytes of a row, the rows and the slices, in that order.
SCYTHE_API pitched_data allocate_pitched(Mode mode, const sycl::range<3> &extent,
                                         const sycl::queue &queue);

// These take a pointer of either mode, or null.
SCYTHE_API void release(void *pointer, const sycl::queue &queue);
SCYTHE_API sycl::event release_after(const std::vector<void *> &pointers,
                                     const std::vector<sycl::event> &events, sycl::queue &queue);

/// `cudaPointerAttributes`. It knows the memory of every device.
class SCYTHE_API pointer_attributes {
public:
  enum class type { memory_type, device_pointer, host_pointer, is_managed, device_id, unsupported };

  void init(const void *pointer, const sycl::queue &queue = current_queue());

  /// `cuPointerGetAttributes`.
  static void get(unsigned count, const type *wanted, void **results, const void *pointer);

  sycl::usm::alloc get_memory_type() const { return kind_; }
  bool is_memory_shared() const { return kind_ == sycl::usm::alloc::shared; }
  const void *get_device_pointer() const {
    return kind_ == sycl::usm::alloc::unknown ? nullptr : pointer_;
  }
  const void *get_host_pointer() const {
    return kind_ == sycl::usm::alloc::device ? nullptr : get_device_pointer();
  }
  /// All ones if no device knows the memory.
  unsigned get_device_id() const { return device_id_; }

private:
  const void *pointer_ = nullptr;
  sycl::usm::alloc kind_ = sycl::usm::alloc::unknown;
  unsigned device_id_ = ~0U;
};

enum class pointer_access_attribute { host_only, device_only, host_device, end };

SCYTHE_API pointer_access_attribute get_pointer_attribute(const sycl::queue &queue,
                                                          const void *pointer);

/// Where memory lives.
struct Residence {
  sycl::usm::alloc kind;
  sycl::device device;
};

/// Looks in the queue's context, then in those of the numbered devices. Nothing for other memory.
SCYTHE_API std::optional<Residence> find_usm(const void *pointer, const sycl::queue &queue);

} // namespace scythe::compat
