#include "runtime/kernels/integrity.hpp"

#include "runtime/errors.hpp"
#include "runtime/process/loaded_objects.hpp"

#include <scythe/abi/checksum.hpp>

namespace scythe::runtime {
namespace {

/// Sums a descriptor as checksum.hpp says, with an overload for each of its types.
class Walk {
public:
  /// Nothing if a pointer leads out of the program and its libraries.
  std::optional<std::uint64_t> sum_of(const abi::ModuleDescriptor &module) {
    image_count_ = module.image_count;
    add_all(module.magic, module.version, module.kernel_count, module.image_count);
    add_rows(module.kernels, module.kernel_count);
    add_rows(module.images, module.image_count);
    add_rows(module.aspects, module.kernel_count);
    return has_strayed_ ? std::nullopt : std::optional(sum_.value());
  }

private:
  void add(const abi::KernelDescriptor &kernel) {
    add_pointer(kernel.key, sizeof *kernel.key);
    add(kernel.symbol);
    add_rows(kernel.code, image_count_);
    add_rows(kernel.globals, kernel.global_count);
    const auto &[x, y, z] = kernel.work_group_size;
    add_all(kernel.global_count, kernel.flags, kernel.sub_group_size, x, y, z);
  }

  void add(const abi::KernelCode &code) { add_all(code.unsupported, code.static_local_bytes); }

  void add(const abi::DeviceGlobal &global) {
    add_pointer(global.host_address, global.size);
    add_pointer(global.initial_value, global.size);
    add(global.size);
  }

  void add(const abi::Image &image) {
    add(image.target);
    add_pointer(image.data, std::max<std::size_t>(image.size, 1));
    add(image.size);
  }

  void add(const abi::AspectSet &aspects) { add_all(aspects.words[0], aspects.words[1]); }

  void add(std::uint64_t number) { sum_.add(number); }

  void add(const char *text) {
    if (!add_pointer(text, 1))
      return;
    const std::optional<std::string_view> contents = loaded_.text_at(text);
    has_strayed_ = !contents;
    sum_.add(contents.value_or(""));
  }

  void add_all(auto... members) { (add(members), ...); }

  template <typename Row> void add_rows(const Row *rows, std::size_t count) {
    has_strayed_ = has_strayed_ || reinterpret_cast<std::uintptr_t>(rows) % alignof(Row) != 0;
    if (add_pointer(rows, count * sizeof(Row)))
      for (const Row &row : std::span(rows, count))
        add(row);
  }

  /// Returns whether it may be followed.
  bool add_pointer(const void *address, std::size_t bytes) {
    sum_.add(address != nullptr);
    has_strayed_ = has_strayed_ || (address != nullptr && !loaded_.can_read(address, bytes));
    return address != nullptr && !has_strayed_;
  }

  LoadedObjects loaded_;
  abi::Checksum sum_;
  std::uint32_t image_count_ = 0;
  bool has_strayed_ = false;
};

std::string damaged(const char *part) {
  return concatenate("have a damaged ", part, "; build or install it again");
}

} // namespace

std::string check_descriptor(const abi::ModuleDescriptor &module,
                             std::optional<std::uint64_t> checksum) {
  if (module.magic != abi::format_magic || module.version == 0)
    return damaged("descriptor");
  if (module.version > abi::format_version)
    return concatenate("are in format ", module.version, ", and this runtime reads formats 1 to ",
                       abi::format_version, "; use the runtime of the Scythe that compiled them");
  return !checksum || Walk().sum_of(module) == checksum ? "" : damaged("descriptor");
}

std::string check_images(const abi::ModuleDescriptor &module, std::uint64_t checksum) {
  abi::Checksum sum;
  for (const abi::Image &image : std::span(module.images, module.image_count))
    sum.add({static_cast<const char *>(image.data), image.size});
  return sum.value() == checksum ? "" : damaged("image");
}

} // namespace scythe::runtime
