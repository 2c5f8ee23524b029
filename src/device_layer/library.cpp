#include "device_layer/library.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/kernels/names.hpp"
#include "runtime/memory/usm.hpp"
#include "support/text.hpp"

#include <sycl/kernel_bundle.hpp>

#include <bit>

namespace scythe::layer {

using Kind = abi::LibraryEntry::Kind;
using Libraries = HandleTable<scythe_library, Library>;

namespace {

const void *pointer_at(const void *argument) {
  const void *pointer = nullptr;
  std::memcpy(static_cast<void *>(&pointer), argument, sizeof pointer);
  return pointer;
}

std::span<void *const> list_of(void *const *arguments, std::uint32_t count) {
  return {count != 0 ? required(arguments, "arguments") : arguments, count};
}

} // namespace

Library::Library(const Device &device, std::string path) : device_(device), file_(std::move(path)) {
  const std::span<const abi::LibraryEntry> entries = file_.entries();
  const std::size_t array_count =
      std::ranges::count(entries, Kind::array, &abi::LibraryEntry::kind);
  array_names_.resize(array_count);
  arrays_.resize(array_count);
  is_bound_.resize(array_count);
  kernels_ = std::vector<Kernel>(entries.size() - array_count);

  for (const abi::LibraryEntry &entry : entries) {
    if (entry.kind == Kind::array) {
      array_names_[entry.number] = entry.name;
    } else {
      kernels_[kernel_names_.size()].entry = &entry;
      kernels_by_name_.emplace(entry.name, kernel_names_.size());
      kernel_names_.push_back(entry.name);
    }
  }
}

scythe_library_info Library::info() const {
  return {.struct_size = sizeof(scythe_library_info),
          .kernel_names = kernel_names_.data(),
          .array_names = array_names_.data(),
          .kernel_count = static_cast<std::uint32_t>(kernel_names_.size()),
          .array_count = static_cast<std::uint32_t>(array_names_.size())};
}

void Library::bind(std::string_view array, const void *memory) {
  const std::size_t place = std::ranges::find(array_names_, array) - array_names_.begin();
  if (place == array_names_.size())
    refuse(SCYTHE_ERROR_NOT_FOUND, "'", file_.path(), "' has no array '", array, "'; it has ",
           array_names_.empty() ? "none" : joined(array_names_, ", "));
  if (memory != nullptr)
    check_memory(device_, concatenate("the memory for array '", array, "'"), memory, 0,
                 device_allocation);
  const std::lock_guard lock(mutex_);
  std::atomic_ref(arrays_[place]).store(memory, std::memory_order_relaxed);
  is_bound_[place] = true;
}

std::uint32_t Library::find_kernel(std::string_view name) const {
  const auto found = kernels_by_name_.find(name);
  if (found == kernels_by_name_.end())
    refuse(SCYTHE_ERROR_NOT_FOUND, "'", file_.path(), "' has no kernel '", name, "'; it has ",
           kernel_names_.empty() ? "none" : joined(kernel_names_, ", "));
  return found->second;
}

Library::Kernel &Library::kernel_at(std::uint32_t index) {
  if (index >= kernels_.size())
    refuse(SCYTHE_ERROR_NOT_FOUND, "'", file_.path(), "' has no kernel ", index, "; it has ",
           kernels_.size(), ", numbered from 0");
  return kernels_[index];
}

std::uint32_t Library::work_group_size(std::uint32_t index) {
  Kernel &kernel = kernel_at(index);
  const std::uint32_t known = kernel.work_group_size.load(std::memory_order_relaxed);
  return known != 0 ? known : choose_work_group_size(kernel);
}

// The limit is the kernel's own, which its registers may put below the device's.
[[gnu::noinline]] std::uint32_t Library::choose_work_group_size(Kernel &kernel) const {
  using runtime::Handles;
  const abi::LibraryEntry &entry = *kernel.entry;
  const std::size_t limit = runtime::prepared_kernel(Handles::impl(entry.kernel->id())->kernel(),
                                                     *Handles::impl(device_.device))
                                .max_work_group_size;
  if (entry.kind == Kind::fixed_kernel && entry.number > limit)
    refuse(SCYTHE_ERROR_UNSUPPORTED, "kernel '", entry.name, "' has the fixed work-group size ",
           entry.number, ", and ", device_.title(), " allows it at most ", limit);
  return kernel.work_group_size = entry.number <= limit ? entry.number : std::bit_floor(limit);
}

[[gnu::always_inline]] inline bool
Library::is_known_to_be_sound(const abi::LibraryKernel &kernel,
                              std::span<void *const> arguments) const {
  if (free_count_ != runtime::usm_free_count || arguments.size() != kernel.parameter_count ||
      (kernel.takes_arrays != 0 && !are_arrays_sound_))
    return false;
  for (std::size_t index = 0; index < arguments.size(); ++index)
    if (arguments[index] == nullptr || (kernel.parameters[index].is_pointer != 0 &&
                                        !known_pointers_.contains(pointer_at(arguments[index]))))
      return false;
  return true;
}

[[gnu::noinline]] void Library::check_launch(const abi::LibraryEntry &kernel,
                                             std::span<void *const> arguments) {
  const std::lock_guard lock(mutex_);
  if (const std::uint64_t now = runtime::usm_free_count; now != free_count_) {
    known_pointers_.clear();
    are_arrays_sound_ = false;
    free_count_ = now;
  }
  check_arguments(kernel, arguments);
  if (kernel.kernel->takes_arrays != 0 && !are_arrays_sound_) {
    check_arrays(kernel.name);
    are_arrays_sound_ = true;
  }
}

void Library::check_arguments(const abi::LibraryEntry &kernel, std::span<void *const> arguments) {
  if (arguments.size() != kernel.kernel->parameter_count)
    refuse(SCYTHE_ERROR_ARGUMENT, "kernel '", kernel.name, "' takes ",
           kernel.kernel->parameter_count, " arguments, and ", arguments.size(), " were given");
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index] == nullptr)
      refuse(SCYTHE_ERROR_ARGUMENT, "arguments[", index, "] of kernel '", kernel.name,
             "' is null; it must point to the argument's value");
    if (kernel.kernel->parameters[index].is_pointer == 0)
      continue;
    const void *pointer = pointer_at(arguments[index]);
    if (!known_pointers_.contains(pointer) && !is_reachable(device_, pointer))
      check_memory(device_, concatenate("argument ", index, " of kernel '", kernel.name, "'"),
                   pointer, 0, host_allocation | device_allocation);
    known_pointers_.add(pointer);
  }
}

void Library::check_arrays(const char *kernel) const {
  for (std::size_t place = 0; place < arrays_.size(); ++place) {
    const void *memory = arrays_[place];
    if (!is_bound_[place] || (memory != nullptr && !runtime::find_allocation(memory)))
      refuse(SCYTHE_ERROR_POINTER, "kernel '", kernel, "' takes the array '", array_names_[place],
             is_bound_[place] ? "', whose memory was freed" : "', which is not bound",
             "; bind it, to null if it is not needed");
  }
}

[[gnu::always_inline]] void Library::launch(Queue &queue, std::uint32_t index,
                                            std::size_t work_items,
                                            std::span<void *const> arguments) {
  if (&queue.device != &device_)
    refuse(SCYTHE_ERROR_HANDLE, "the library was loaded for ", device_.title(),
           ", and the queue is on ", queue.device.title());
  const std::size_t size = work_group_size(index);
  const abi::LibraryEntry &entry = *kernels_[index].entry;
  if (!is_known_to_be_sound(*entry.kernel, arguments))
    check_launch(entry, arguments);

  std::size_t rounded = 0;
  if (__builtin_add_overflow(work_items, size - 1, &rounded))
    refuse(SCYTHE_ERROR_ARGUMENT, work_items, " work-items are too many to round up to groups of ",
           size);
  rounded -= std::has_single_bit(size) ? rounded & (size - 1) : rounded % size;
  entry.kernel->launch(queue.commands, rounded, size, arrays_.data(), arguments.data());
}

} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_library_load(uint32_t device, const char *path, scythe_library *library) {
  return guarded(__func__, [&] {
    required(library, "library");
    *library = Libraries::add(std::make_unique<Library>(device_at(device), required(path, "path")));
  });
}

scythe_status scythe_library_unload(scythe_library library) {
  return guarded(__func__, [&] { Libraries::take(library); });
}

scythe_status scythe_library_get_info(scythe_library library, scythe_library_info *info) {
  return guarded(__func__, [&] { write_struct(info, "info", Libraries::at(library).info()); });
}

scythe_status scythe_bind_array(scythe_library library, const char *name, const void *memory) {
  return guarded(__func__, [&] { Libraries::at(library).bind(required(name, "name"), memory); });
}

scythe_status scythe_kernel_find(scythe_library library, const char *name, uint32_t *kernel) {
  return guarded(__func__, [&] {
    *required(kernel, "kernel") = Libraries::at(library).find_kernel(required(name, "name"));
  });
}

scythe_status scythe_kernel_work_group_size(scythe_library library, uint32_t kernel,
                                            uint32_t *size) {
  return guarded(__func__,
                 [&] { *required(size, "size") = Libraries::at(library).work_group_size(kernel); });
}

scythe_status scythe_launch(scythe_queue queue, scythe_library library, uint32_t kernel,
                            size_t work_items, void *const *arguments, uint32_t argument_count) {
  return guarded(__func__, [&] {
    Queue &target = Queues::at(queue);
    Libraries::at(library).launch(target, kernel, work_items, list_of(arguments, argument_count));
  });
}

scythe_status scythe_launch_by_name(scythe_queue queue, scythe_library library, const char *kernel,
                                    size_t work_items, void *const *arguments,
                                    uint32_t argument_count) {
  return guarded(__func__, [&] {
    Queue &target = Queues::at(queue);
    Library &source = Libraries::at(library);
    source.launch(target, source.find_kernel(required(kernel, "kernel")), work_items,
                  list_of(arguments, argument_count));
  });
}
