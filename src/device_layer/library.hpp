// A kernel library on one device, with its bindings.
#pragma once

#include "device_layer/library_file.hpp"
#include "device_layer/pointers.hpp"
#include "device_layer/queue.hpp"

#include <unordered_map>

namespace scythe::layer {

class Library {
public:
  static constexpr const char *noun = "library";

  Library(const Device &device, std::string path);

  scythe_library_info info() const;
  void bind(std::string_view array, const void *memory);
  std::uint32_t find_kernel(std::string_view name) const;
  std::uint32_t work_group_size(std::uint32_t kernel);
  void launch(Queue &queue, std::uint32_t kernel, std::size_t work_items,
              std::span<void *const> arguments);

private:
  struct Kernel {
    const abi::LibraryEntry *entry;
    /// 0 until the device has been asked.
    std::atomic<std::uint32_t> work_group_size;
  };

  Kernel &kernel_at(std::uint32_t index);
  std::uint32_t choose_work_group_size(Kernel &kernel) const;
  bool is_known_to_be_sound(const abi::LibraryKernel &kernel,
                            std::span<void *const> arguments) const;
  void check_launch(const abi::LibraryEntry &kernel, std::span<void *const> arguments);
  void check_arguments(const abi::LibraryEntry &kernel, std::span<void *const> arguments);
  void check_arrays(const char *kernel) const;

  const Device &device_;
  LibraryFile file_;

  std::vector<Kernel> kernels_;
  std::vector<const char *> kernel_names_;
  std::unordered_map<std::string_view, std::uint32_t> kernels_by_name_;

  // By their place in the library's struct.
  std::vector<const char *> array_names_;
  std::vector<const void *> arrays_;
  std::vector<bool> is_bound_;

  /// For binding and checking. A launch like those before it takes no lock.
  std::mutex mutex_;
  // What earlier launches found. It holds until the runtime's count of frees changes.
  std::atomic<std::uint64_t> free_count_ = 0;
  std::atomic<bool> are_arrays_sound_ = false;
  KnownPointers known_pointers_;
};

} // namespace scythe::layer
