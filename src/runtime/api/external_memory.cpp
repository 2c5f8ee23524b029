#include "runtime/api/handles.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/external/imports.hpp"
#include "runtime/external/mapped_file.hpp"
#include "runtime/external/mappings.hpp"
#include "runtime/images/registry.hpp"
#include "runtime/immortal.hpp"

#include <sycl/ext/oneapi/bindless_images_external.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

using scythe::backend::MemoryKind;
using SharedMemory = std::shared_ptr<scythe::backend::ExternalMemory>;

struct ImportedMemory {
  static constexpr const char *kind = "external memory";

  const Device *root;
  std::size_t bytes;
  SharedMemory memory;
};

Imports<ImportedMemory> &memories() { return immortal<Imports<ImportedMemory>>(); }

std::uintptr_t name_of(ext::oneapi::experimental::external_mem memory) {
  return reinterpret_cast<std::uintptr_t>(memory.raw_handle);
}

SharedMemory memory_to_map(ext::oneapi::experimental::external_mem memory, std::uint64_t offset,
                           std::uint64_t bytes, const Device &target) {
  ImportedMemory found = memories().find(name_of(memory));
  if (found.root != root_of(target))
    fail(errc::invalid, "this external memory was imported to another device, ",
         found.root->info().name, "; use a queue of that one");
  if (bytes == 0 || offset > found.bytes || bytes > found.bytes - offset)
    fail(errc::invalid, "cannot map ", bytes, " bytes at offset ", offset,
         " of external memory that has ", found.bytes);
  return std::move(found.memory);
}

Allocation as_device_memory(void *start, std::size_t bytes, const device &target,
                            const context &owner) {
  return {start, bytes, MemoryKind::device, Handles::impl(target), Handles::impl(owner)};
}

} // namespace

void detail::refuse_windows_handle() {
  fail(errc::feature_not_supported,
       "Scythe is not built for Windows or Direct3D, so it imports only file descriptors");
}

std::shared_ptr<void> detail::count_as_usm(void *start, std::size_t bytes, const device &target,
                                           const context &owner) {
  add_external_mapping(as_device_memory(start, bytes, target, owner), nullptr);
  return {start, remove_external_mapping};
}

namespace ext::oneapi::experimental {

bool supports_importing_handle_type(external_mem_handle_type type, const device &target) {
  return type == external_mem_handle_type::opaque_fd &&
         target.has(aspect::ext_oneapi_external_memory_import);
}

external_mem import_external_memory(const external_mem_descriptor<resource_fd> &memory,
                                    external_mem_allocation allocation, const device &target,
                                    const context &) {
  const GivenDescriptor file(memory.external_resource.file_descriptor);
  const Device &root = *root_of(*Handles::impl(target));
  const std::size_t bytes = memory.size_in_bytes;
  if (!target.has(aspect::ext_oneapi_external_memory_import))
    fail(errc::feature_not_supported, root.info().name, " cannot import memory");
  if (!supports_importing_handle_type(memory.handle_type, target))
    fail(errc::invalid, "only memory of the handle type opaque_fd can be imported");
  if (bytes == 0)
    fail(errc::invalid, "cannot import 0 bytes; give the size of the exported allocation");

  SharedMemory imported = call_backend([&] {
    scythe::backend::External *native = root.driver().external();
    return native != nullptr
               ? native->import_memory(file.number, bytes,
                                       allocation == external_mem_allocation::dedicated)
               : map_file(file.number, bytes);
  });
  return {reinterpret_cast<external_mem::raw_handle_type>(
      memories().add({&root, bytes, std::move(imported)}))};
}

void release_external_memory(external_mem memory, const device &, const context &) {
  memories().take(name_of(memory));
}

void *map_external_linear_memory(external_mem memory, std::uint64_t offset, std::uint64_t bytes,
                                 const device &target, const context &owner) {
  // In this order, so that the buffer goes before its memory.
  struct Keeper {
    SharedMemory memory;
    std::shared_ptr<void> buffer{};
  } keeper{memory_to_map(memory, offset, bytes, *Handles::impl(target))};
  keeper.buffer = call_backend([&] { return keeper.memory->map_buffer(offset, bytes); });
  void *start = keeper.buffer.get();
  add_external_mapping(as_device_memory(start, bytes, target, owner),
                       std::make_shared<Keeper>(std::move(keeper)));
  return start;
}

void unmap_external_linear_memory(void *start, const device &, const context &) {
  if (!remove_external_mapping(start))
    fail(errc::invalid, "cannot unmap ", start,
         ": map_external_linear_memory did not give it, or it was unmapped before");
}

image_mem_handle map_external_image_memory(external_mem memory, std::uint64_t offset,
                                           const image_descriptor &image, const device &target,
                                           const context &) {
  return call_backend([&] {
    const ImageShape shape = shape_of(image);
    check_for_image_memory(shape);
    const auto [width, height, depth] = shape.extent();
    // No layout is tighter than this, and the exporter's is checked next.
    const SharedMemory whole = memory_to_map(
        memory, offset, width * height * depth * shape.format.bytes(), *Handles::impl(target));
    std::unique_ptr<scythe::backend::ImageMemory> texels = whole->map_image(offset, shape);
    texels->backing = whole;
    return add_image_memory(std::move(texels), *Handles::impl(target));
  });
}

image_mem_handle map_external_image_memory(external_mem memory, const image_descriptor &image,
                                           const device &target, const context &owner) {
  return map_external_image_memory(memory, 0, image, target, owner);
}

void unmap_external_image_memory(image_mem_handle memory, image_type, const device &target,
                                 const context &) {
  call_backend([&] { free_image_memory(memory, *Handles::impl(target)); });
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
