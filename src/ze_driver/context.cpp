#include "ze_driver/context.hpp"

#include "ze_driver/image.hpp"

#include <atomic>
#include <bit>

namespace scythe::ze {

using backend::MemoryKind;

Device &Context::member(ze_device_handle_t handle) const {
  Device &device = *find<Device>(handle);
  demand(std::ranges::count(devices_, &device) != 0, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the device is not in the context");
  return device;
}

void Context::add(Allocation allocation) {
  static std::atomic<std::uint64_t> made = 0;
  allocation.id = ++made;
  const std::lock_guard lock(mutex_);
  allocations_.emplace(allocation.address, std::move(allocation));
}

void Context::free(const void *address) {
  std::unique_lock lock(mutex_);
  const auto freed = allocations_.extract(address);
  lock.unlock();
  demand(!freed.empty(), ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the address is not that of an allocation in this context");
}

std::optional<Allocation> Context::allocation_around(const void *address) {
  const std::lock_guard lock(mutex_);
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin())
    return std::nullopt;
  const Allocation &before = std::prev(after)->second;
  return std::less<const void *>()(address, before.address + before.bytes) ? std::optional(before)
                                                                           : std::nullopt;
}

std::shared_ptr<void> allocate(Device &device, MemoryKind kind, std::size_t bytes,
                               std::size_t alignment) {
  void *address = device.worker.allocate(kind, bytes, alignment);
  demand(address != nullptr, kind == MemoryKind::host ? ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY
                                                      : ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  return {address, [&device, kind, bytes](void *memory) {
            try {
              device.worker.deallocate(kind, memory, bytes);
            } catch (const backend::Error &) { // NOLINT(bugprone-empty-catch): the device is lost
            }
          }};
}

namespace {

void create_context_of(ze_driver_handle_t driver, const ze_context_desc_t *description,
                       std::uint32_t count, ze_device_handle_t *handles,
                       ze_context_handle_t *context) {
  const Context whole(find<Driver>(driver)->devices);
  required(description);
  demand(count == 0 || handles != nullptr, ZE_RESULT_ERROR_INVALID_SIZE);
  std::vector<Device *> devices;
  for (ze_device_handle_t handle : std::span(handles, count))
    devices.push_back(&whole.member(handle));
  create<Context>(context, devices.empty() ? find<Driver>(driver)->devices : devices);
}

void create_context(ze_driver_handle_t driver, const ze_context_desc_t *description,
                    ze_context_handle_t *context) {
  create_context_of(driver, description, 0, nullptr, context);
}

void get_status(ze_context_handle_t context) { find<Context>(context); }

// Everything is always resident.
void keep_memory(ze_context_handle_t context, ze_device_handle_t device, void *address,
                 std::size_t) {
  find<Context>(context)->member(device);
  demand(address != nullptr, ZE_RESULT_ERROR_INVALID_NULL_POINTER);
}

void keep_image(ze_context_handle_t context, ze_device_handle_t device, ze_image_handle_t image) {
  find<Context>(context)->member(device);
  find<Image>(image);
}

void add_memory(Context &context, Device *device, ze_memory_type_t type, std::size_t bytes,
                std::size_t alignment, void **address) {
  constexpr std::size_t least_alignment = 64;
  Device &maker = device != nullptr ? *device : context.first_device();
  required(address) = nullptr;
  demand(bytes != 0 && (type == ZE_MEMORY_TYPE_HOST || bytes <= maker.info.global_memory_bytes),
         ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
  demand(alignment == 0 || std::has_single_bit(alignment), ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT);
  const MemoryKind kind = type == ZE_MEMORY_TYPE_HOST     ? MemoryKind::host
                          : type == ZE_MEMORY_TYPE_DEVICE ? MemoryKind::device
                                                          : MemoryKind::shared;
  const auto memory = allocate(maker, kind, bytes, std::max(alignment, least_alignment));
  context.add({static_cast<std::byte *>(memory.get()), bytes, type, device, 0, memory});
  *address = memory.get();
}

void refuse_external(const void *chain) {
  for (const ze_structure_type_t type :
       {ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_DESC, ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_FD})
    demand(chained<ze_base_desc_t>(chain, type) == nullptr, ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
           "memory cannot be exported or imported");
}

void allocate_on_host(ze_context_handle_t handle, const ze_host_mem_alloc_desc_t *description,
                      std::size_t bytes, std::size_t alignment, void **address) {
  const auto context = find<Context>(handle);
  refuse_external(required(description).pNext);
  add_memory(*context, nullptr, ZE_MEMORY_TYPE_HOST, bytes, alignment, address);
}

void allocate_on_device(ze_context_handle_t handle, const ze_device_mem_alloc_desc_t *description,
                        std::size_t bytes, std::size_t alignment, ze_device_handle_t target,
                        void **address) {
  const auto context = find<Context>(handle);
  Device &device = context->member(target);
  refuse_external(required(description).pNext);
  add_memory(*context, &device, ZE_MEMORY_TYPE_DEVICE, bytes, alignment, address);
}

void allocate_shared(ze_context_handle_t handle, const ze_device_mem_alloc_desc_t *on_device,
                     const ze_host_mem_alloc_desc_t *on_host, std::size_t bytes,
                     std::size_t alignment, ze_device_handle_t target, void **address) {
  const auto context = find<Context>(handle);
  refuse_external(required(on_device).pNext);
  refuse_external(required(on_host).pNext);
  add_memory(*context, target != nullptr ? &context->member(target) : nullptr,
             ZE_MEMORY_TYPE_SHARED, bytes, alignment, address);
}

void free_memory(ze_context_handle_t handle, void *address) {
  const auto context = find<Context>(handle);
  demand(address != nullptr, ZE_RESULT_ERROR_INVALID_NULL_POINTER);
  context->free(address);
}

void get_allocation(ze_context_handle_t context, const void *address,
                    ze_memory_allocation_properties_t *properties, ze_device_handle_t *device) {
  const std::optional<Allocation> found = find<Context>(context)->allocation_around(address);
  cleared(properties).pageSize = 4096;
  if (found) {
    properties->type = found->type;
    properties->id = found->id;
  }
  if (device != nullptr)
    *device = found && found->device != nullptr ? found->device->handle() : nullptr;
}

void get_address_range(ze_context_handle_t context, const void *address, void **base,
                       std::size_t *bytes) {
  const std::optional<Allocation> found = find<Context>(context)->allocation_around(address);
  demand(found.has_value(), ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the address is in no allocation of this context");
  if (base != nullptr)
    *base = found->address;
  if (bytes != nullptr)
    *bytes = found->bytes;
}

} // namespace

void fill(ze_context_dditable_t &table) {
  table.pfnCreate = entry<create_context>;
  table.pfnCreateEx = entry<create_context_of>;
  table.pfnDestroy = destroy_entry<Context>;
  table.pfnGetStatus = entry<get_status>;
  table.pfnMakeMemoryResident = table.pfnEvictMemory = entry<keep_memory>;
  table.pfnMakeImageResident = table.pfnEvictImage = entry<keep_image>;
}

void fill(ze_mem_dditable_t &table) {
  table.pfnAllocShared = entry<allocate_shared>;
  table.pfnAllocDevice = entry<allocate_on_device>;
  table.pfnAllocHost = entry<allocate_on_host>;
  table.pfnFree = entry<free_memory>;
  table.pfnGetAllocProperties = entry<get_allocation>;
  table.pfnGetAddressRange = entry<get_address_range>;
}

} // namespace scythe::ze
