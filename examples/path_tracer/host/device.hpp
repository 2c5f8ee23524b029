// The only file that knows Scythe: a device, a queue and a kernel library, through the C interface.
#pragma once

#include <scythe/device.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace tracer {

/// What it allocates lasts as long as it does.
class Device {
public:
  /// An empty name gives the default device.
  Device(const std::string &name, const std::string &kernels) {
    std::uint32_t index = 0;
    check(scythe_device_find(name.empty() ? nullptr : name.c_str(), &index));
    info_.struct_size = sizeof info_;
    check(scythe_device_get_info(index, &info_));
    check(scythe_library_load(index, kernels.c_str(), &library_));
    check(scythe_queue_create(index, &queue_));
  }

  Device(const Device &) = delete;
  Device &operator=(const Device &) = delete;

  ~Device() {
    for (const scythe_texture texture : textures_)
      scythe_texture_destroy(queue_, texture);
    for (void *memory : allocations_)
      scythe_free(queue_, memory);
    scythe_queue_destroy(queue_);
    scythe_library_unload(library_);
  }

  const scythe_device_info &info() const { return info_; }

  template <typename T> T *allocate(std::size_t count) {
    check(scythe_alloc_device(queue_, count * sizeof(T), &allocations_.emplace_back()));
    return static_cast<T *>(allocations_.back());
  }

  /// Allocates one of the library's named arrays.
  template <typename T> T *make_array(const char *name, std::size_t count) {
    T *memory = allocate<T>(count);
    check(scythe_bind_array(library_, name, memory));
    return memory;
  }

  template <typename T> void upload_array(const char *name, const std::vector<T> &values) {
    check(scythe_copy_to_device(queue_, make_array<T>(name, values.size()), values.data(),
                                values.size() * sizeof(T)));
  }

  template <typename T> void fill(T *memory, const T &value, std::size_t count) {
    check(scythe_fill(queue_, memory, &value, sizeof value, count));
  }

  /// A copy to ordinary host memory waits for the commands before it, and for itself.
  template <typename T> std::vector<T> download(const T *memory, std::size_t count) {
    std::vector<T> values(count);
    check(scythe_copy_to_host(queue_, values.data(), memory, count * sizeof(T)));
    return values;
  }

  /// Each level has four 16-bit channels.
  scythe_texture make_mipmap(int width, int height,
                             const std::vector<std::vector<std::uint16_t>> &levels) {
    scythe_texture_desc desc{};
    desc.struct_size = sizeof desc;
    desc.width = width;
    desc.height = height;
    desc.channels = 4;
    desc.levels = levels.size();
    desc.texel = SCYTHE_TEXEL_UNORM16;
    scythe_texture texture = 0;
    check(scythe_texture_create(queue_, &desc, &texture));
    textures_.push_back(texture);
    for (std::uint32_t level = 0; level < desc.levels; ++level)
      check(scythe_texture_write(queue_, texture, level, levels[level].data(),
                                 levels[level].size() * sizeof(std::uint16_t)));
    return texture;
  }

  /// Each value must have exactly the type of the kernel's parameter.
  template <typename... Values> void launch(const char *kernel, int work_items, Values... values) {
    void *arguments[] = {static_cast<void *>(&values)...};
    check(
        scythe_launch_by_name(queue_, library_, kernel, work_items, arguments, sizeof...(values)));
  }

private:
  static void check(scythe_status status) {
    if (status != SCYTHE_SUCCESS)
      throw std::runtime_error(scythe_last_error());
  }

  scythe_device_info info_{};
  scythe_library library_ = nullptr;
  scythe_queue queue_ = nullptr;
  std::vector<void *> allocations_;
  std::vector<scythe_texture> textures_;
};

} // namespace tracer
