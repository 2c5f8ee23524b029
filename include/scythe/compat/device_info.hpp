// `cudaDeviceProp`.
#pragma once

#include <sycl/device.hpp>
#include <sycl/id.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace scythe::compat {

/// Frequencies are in kHz, as CUDA's are.
class SCYTHE_API device_info {
public:
  device_info() = default;
  explicit device_info(const sycl::device &device);

#define SCYTHE_FIELD(Type, name)                                                                   \
public:                                                                                            \
  Type get_##name() const { return name##_; }                                                      \
  void set_##name(Type value) { name##_ = value; }                                                 \
                                                                                                   \
private:                                                                                           \
  Type name##_{};

  using Uuid = std::array<unsigned char, 16>;
  SCYTHE_FIELD(int, major_version)
  SCYTHE_FIELD(int, minor_version)
  SCYTHE_FIELD(int, integrated)
  SCYTHE_FIELD(bool, host_unified_memory)
  SCYTHE_FIELD(int, max_clock_frequency)
  SCYTHE_FIELD(int, max_compute_units)
  SCYTHE_FIELD(int, max_work_group_size)
  SCYTHE_FIELD(int, max_sub_group_size)
  SCYTHE_FIELD(int, max_work_items_per_compute_unit)
  SCYTHE_FIELD(int, max_register_size_per_work_group)
  SCYTHE_FIELD(std::size_t, global_mem_size)
  SCYTHE_FIELD(std::size_t, local_mem_size)
  SCYTHE_FIELD(unsigned, global_mem_cache_size)
  SCYTHE_FIELD(unsigned, memory_clock_rate)
  SCYTHE_FIELD(unsigned, memory_bus_width)
  SCYTHE_FIELD(std::uint32_t, device_id)
  SCYTHE_FIELD(Uuid, uuid)
  SCYTHE_FIELD(int, image1d_max)
#undef SCYTHE_FIELD

public:
  char *get_name() { return name_; }
  const char *get_name() const { return name_; }
  void set_name(const char *name);

  // The `int *` forms stand for CUDA's arrays, so a device fills them with x first. It fills the
  // others in SYCL's order.
#define SCYTHE_ARRAYS(qualifier)                                                                   \
  template <typename Form = sycl::range<3>> auto get_max_work_item_sizes() qualifier {             \
    if constexpr (std::is_same_v<Form, int *>)                                                     \
      return block_ints_;                                                                          \
    else                                                                                           \
      return Form(block_);                                                                         \
  }                                                                                                \
  template <typename Form = std::size_t *> auto get_max_nd_range_size() qualifier {                \
    if constexpr (std::is_same_v<Form, int *>)                                                     \
      return grid_ints_;                                                                           \
    else                                                                                           \
      return grid_;                                                                                \
  }                                                                                                \
  auto get_image2d_max() qualifier { return image2d_; }                                            \
  auto get_image3d_max() qualifier { return image3d_; }
  SCYTHE_ARRAYS()
  SCYTHE_ARRAYS(const)
#undef SCYTHE_ARRAYS

  void set_max_work_item_sizes(const sycl::id<3> &sizes);
  void set_max_nd_range_size(const sycl::id<3> &counts);
  void set_max_nd_range_size(const int counts[3]);
  void set_image2d_max(std::size_t width, std::size_t height);
  void set_image3d_max(std::size_t width, std::size_t height, std::size_t depth);

private:
  char name_[256] = {};
  sycl::range<3> block_{0, 0, 0};
  std::size_t grid_[3] = {};
  int block_ints_[3] = {};
  int grid_ints_[3] = {};
  int image2d_[2] = {};
  int image3d_[3] = {};
};

/// The first number in the text, and the one after the next full stop. A missing one is 0.
SCYTHE_API void parse_version_string(const std::string &text, int &major, int &minor);

/// The compute capability. Where there is none it is 9.0, whose intrinsics every device has.
SCYTHE_API int get_major_version(const sycl::device &device);
SCYTHE_API int get_minor_version(const sycl::device &device);

/// A message that names the first of the aspects that the device lacks. Empty if it has all.
SCYTHE_API std::string describe_lack(const sycl::device &device,
                                     std::initializer_list<sycl::aspect> needed);

} // namespace scythe::compat
