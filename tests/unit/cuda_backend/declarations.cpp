// Our declarations of the driver API agree with the toolkit's, where there is one.

#include "backends/cuda/driver_external.hpp"
#include "backends/cuda/driver_images.hpp"

#include <gtest/gtest.h>

#if __has_include(<cuda.h>)
// Declares each version of a function under the name of its symbol.
#define __CUDA_API_VERSION_INTERNAL
#include <cuda.h>

namespace scythe::backend::cuda {
namespace {

/// The size of a value and of all that it points to; zero for what is opaque.
template <typename T> std::string layout() {
  if constexpr (std::is_pointer_v<T>)
    return "*" + layout<std::remove_pointer_t<T>>();
  else if constexpr (std::is_class_v<T> || std::is_void_v<T>)
    return "0";
  else
    return (std::is_floating_point_v<T> ? "f" : "i") + std::to_string(sizeof(T));
}

template <typename Returned, typename... Parameters>
std::string layout_of(std::type_identity<Returned (*)(Parameters...)>) {
  return (layout<Returned>() + ... + (" " + layout<Parameters>()));
}

TEST(CudaDeclarations, Functions) {
#define SCYTHE_CUDA_CALL(member, symbol, ...)                                                      \
  EXPECT_EQ(layout_of(std::type_identity<decltype(Driver::member)>()),                             \
            layout_of(std::type_identity<decltype(&symbol)>()));
#include "backends/cuda/driver_calls.def"
}

#define SAME(ours, theirs) EXPECT_EQ(static_cast<unsigned>(ours), static_cast<unsigned>(theirs))

TEST(CudaDeclarations, Constants) {
  SAME(Result::success, CUDA_SUCCESS);
  SAME(Result::invalid_value, CUDA_ERROR_INVALID_VALUE);
  SAME(Result::peer_already_enabled, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
  SAME(Result::out_of_memory, CUDA_ERROR_OUT_OF_MEMORY);
  SAME(Result::shut_down, CUDA_ERROR_DEINITIALIZED);
  SAME(Result::stub_library, CUDA_ERROR_STUB_LIBRARY);
  SAME(Result::no_device, CUDA_ERROR_NO_DEVICE);
  SAME(Result::not_ready, CUDA_ERROR_NOT_READY);
  SAME(Result::not_initialised, CUDA_ERROR_NOT_INITIALIZED);
  SAME(Result::context_destroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED);
  SAME(Result::uncorrectable_memory, CUDA_ERROR_ECC_UNCORRECTABLE);
  SAME(Result::illegal_address, CUDA_ERROR_ILLEGAL_ADDRESS);
  SAME(Result::launch_timeout, CUDA_ERROR_LAUNCH_TIMEOUT);
  SAME(Result::assertion, CUDA_ERROR_ASSERT);
  SAME(Result::stack_error, CUDA_ERROR_HARDWARE_STACK_ERROR);
  SAME(Result::launch_failed, CUDA_ERROR_LAUNCH_FAILED);
  using enum DeviceAttribute;
  SAME(max_block_threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  SAME(max_block_x, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
  SAME(max_block_y, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y);
  SAME(max_block_z, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z);
  SAME(max_grid_x, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  SAME(max_grid_y, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y);
  SAME(max_grid_z, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z);
  SAME(clock_khz, CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
  SAME(multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  SAME(error_correction, CU_DEVICE_ATTRIBUTE_ECC_ENABLED);
  SAME(pci_domain, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID);
  SAME(pci_bus, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID);
  SAME(pci_device, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID);
  SAME(memory_clock_khz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
  SAME(memory_bus_bits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH);
  SAME(l2_bytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  SAME(capability_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  SAME(capability_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  SAME(max_shared_bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  SAME(max_block_registers, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
  SAME(max_multiprocessor_threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  SAME(virtual_memory, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED);
#if CUDA_VERSION >= 12080
  SAME(pci_product, CU_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID);
#endif
  SAME(FunctionAttribute::max_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  SAME(FunctionAttribute::local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  SAME(FunctionAttribute::max_shared_bytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
  SAME(PointerAttribute::memory_type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
  SAME(PointerAttribute::is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED);
  SAME(JitOption::max_registers, CU_JIT_MAX_REGISTERS);
  SAME(JitOption::line_info, CU_JIT_GENERATE_LINE_INFO);
  SAME(JitOption::error_log, CU_JIT_ERROR_LOG_BUFFER);
  SAME(JitOption::error_log_size, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
  SAME(memory_type_host, CU_MEMORYTYPE_HOST);
  SAME(host_memory_portable, CU_MEMHOSTALLOC_PORTABLE);
  SAME(host_memory_mapped, CU_MEMHOSTALLOC_DEVICEMAP);
  SAME(managed_memory_global, CU_MEM_ATTACH_GLOBAL);
  SAME(stream_non_blocking, CU_STREAM_NON_BLOCKING);
  SAME(event_without_timing, CU_EVENT_DISABLE_TIMING);
}

TEST(CudaDeclarations, Memory) {
  SAME(PointerAttribute::device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
  SAME(PointerAttribute::start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR);
  SAME(PointerAttribute::bytes, CU_POINTER_ATTRIBUTE_RANGE_SIZE);
  SAME(PeerAttribute::native_atomics, CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED);
  SAME(Granularity::minimum, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  SAME(Granularity::recommended, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
  SAME(AccessRights::none, CU_MEM_ACCESS_FLAGS_PROT_NONE);
  SAME(AccessRights::read, CU_MEM_ACCESS_FLAGS_PROT_READ);
  SAME(AccessRights::read_write, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  SAME(Advice::set_read_mostly, CU_MEM_ADVISE_SET_READ_MOSTLY);
  SAME(Advice::unset_read_mostly, CU_MEM_ADVISE_UNSET_READ_MOSTLY);
  SAME(Advice::set_preferred_location, CU_MEM_ADVISE_SET_PREFERRED_LOCATION);
  SAME(Advice::unset_preferred_location, CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION);
  SAME(Advice::set_accessed_by, CU_MEM_ADVISE_SET_ACCESSED_BY);
  SAME(Advice::unset_accessed_by, CU_MEM_ADVISE_UNSET_ACCESSED_BY);
  SAME(host_as_device, CU_DEVICE_CPU);
  SAME(host_memory_portable, CU_MEMHOSTREGISTER_PORTABLE);
  SAME(Location().is_device, CU_MEM_LOCATION_TYPE_DEVICE);
  SAME(PhysicalProperties().is_pinned, CU_MEM_ALLOCATION_TYPE_PINNED);
  SAME(offsetof(PhysicalProperties, location), offsetof(CUmemAllocationProp, location));
  SAME(sizeof(PhysicalProperties), sizeof(CUmemAllocationProp));
  SAME(sizeof(AccessDescription), sizeof(CUmemAccessDesc));
  SAME(offsetof(BoxCopy, source.memory_type), offsetof(CUDA_MEMCPY3D, srcMemoryType));
  SAME(offsetof(BoxCopy, source.host), offsetof(CUDA_MEMCPY3D, srcHost));
  SAME(offsetof(BoxCopy, destination.device), offsetof(CUDA_MEMCPY3D, dstDevice));
  SAME(offsetof(BoxCopy, destination.pitch), offsetof(CUDA_MEMCPY3D, dstPitch));
  SAME(sizeof(BoxCopy), sizeof(CUDA_MEMCPY3D));
  SAME(FunctionAttribute::static_shared_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  SAME(launch_buffer, CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT);
  SAME(launch_buffer_size, CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT);
  SAME(memory_type_any, CU_MEMORYTYPE_UNIFIED);
  SAME(capture_relaxed, CU_STREAM_CAPTURE_MODE_RELAXED);
  SAME(capture_set_dependencies, CU_STREAM_SET_CAPTURE_DEPENDENCIES);
  SAME(sizeof(Uuid), sizeof(CUuuid));
}

TEST(CudaDeclarations, Images) {
  SAME(ArrayFormat::uint8, CU_AD_FORMAT_UNSIGNED_INT8);
  SAME(ArrayFormat::uint16, CU_AD_FORMAT_UNSIGNED_INT16);
  SAME(ArrayFormat::uint32, CU_AD_FORMAT_UNSIGNED_INT32);
  SAME(ArrayFormat::int8, CU_AD_FORMAT_SIGNED_INT8);
  SAME(ArrayFormat::int16, CU_AD_FORMAT_SIGNED_INT16);
  SAME(ArrayFormat::int32, CU_AD_FORMAT_SIGNED_INT32);
  SAME(ArrayFormat::float16, CU_AD_FORMAT_HALF);
  SAME(ArrayFormat::float32, CU_AD_FORMAT_FLOAT);
  SAME(array_layered, CUDA_ARRAY3D_LAYERED);
  SAME(array_surface, CUDA_ARRAY3D_SURFACE_LDST);
  SAME(array_cube, CUDA_ARRAY3D_CUBEMAP);
  SAME(array_gather, CUDA_ARRAY3D_TEXTURE_GATHER);
  SAME(offsetof(ArrayDescription, flags), offsetof(CUDA_ARRAY3D_DESCRIPTOR, Flags));
  SAME(memory_type_array, CU_MEMORYTYPE_ARRAY);
  SAME(offsetof(BoxCopy, destination.array), offsetof(CUDA_MEMCPY3D, dstArray));

  SAME(Resource::Kind::array, CU_RESOURCE_TYPE_ARRAY);
  SAME(Resource::Kind::mipmap, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY);
  SAME(Resource::Kind::linear, CU_RESOURCE_TYPE_LINEAR);
  SAME(Resource::Kind::pitched, CU_RESOURCE_TYPE_PITCH2D);
  SAME(offsetof(Resource, object), offsetof(CUDA_RESOURCE_DESC, res.mipmap.hMipmappedArray));
  SAME(offsetof(Resource, width), offsetof(CUDA_RESOURCE_DESC, res.linear.sizeInBytes));
  SAME(offsetof(Resource, pitch), offsetof(CUDA_RESOURCE_DESC, res.pitch2D.pitchInBytes));
  SAME(sizeof(Resource), sizeof(CUDA_RESOURCE_DESC));
  SAME(offsetof(ResourceView, first_layer), offsetof(CUDA_RESOURCE_VIEW_DESC, firstLayer));
  SAME(view_format(ArrayFormat::uint8, 1), CU_RES_VIEW_FORMAT_UINT_1X8);
  SAME(view_format(ArrayFormat::int16, 2), CU_RES_VIEW_FORMAT_SINT_2X16);
  SAME(view_format(ArrayFormat::uint32, 4), CU_RES_VIEW_FORMAT_UINT_4X32);
  SAME(view_format(ArrayFormat::float32, 4), CU_RES_VIEW_FORMAT_FLOAT_4X32);
  SAME(sizeof(ResourceView), sizeof(CUDA_RESOURCE_VIEW_DESC));

  SAME(AddressMode::wrap, CU_TR_ADDRESS_MODE_WRAP);
  SAME(AddressMode::clamp, CU_TR_ADDRESS_MODE_CLAMP);
  SAME(AddressMode::mirror, CU_TR_ADDRESS_MODE_MIRROR);
  SAME(AddressMode::border, CU_TR_ADDRESS_MODE_BORDER);
  SAME(true, CU_TR_FILTER_MODE_LINEAR);
  SAME(texture_integers, CU_TRSF_READ_AS_INTEGER);
  SAME(texture_normalised, CU_TRSF_NORMALIZED_COORDINATES);
  SAME(texture_full_trilinear, CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION);
  SAME(texture_seamless, CU_TRSF_SEAMLESS_CUBEMAP);
  SAME(offsetof(TextureDescription, blends_levels), offsetof(CUDA_TEXTURE_DESC, mipmapFilterMode));
  SAME(offsetof(TextureDescription, max_level), offsetof(CUDA_TEXTURE_DESC, maxMipmapLevelClamp));
  SAME(sizeof(TextureDescription), sizeof(CUDA_TEXTURE_DESC));
}

TEST(CudaDeclarations, ExternalResources) {
  SAME(external_opaque_file, CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD);
  SAME(external_opaque_file, CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD);
  SAME(external_timeline_file, CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD);
  SAME(external_memory_dedicated, CUDA_EXTERNAL_MEMORY_DEDICATED);
  SAME(offsetof(MemoryImport, file.descriptor), offsetof(CUDA_EXTERNAL_MEMORY_HANDLE_DESC, handle));
  SAME(offsetof(MemoryImport, bytes), offsetof(CUDA_EXTERNAL_MEMORY_HANDLE_DESC, size));
  SAME(offsetof(MemoryImport, flags), offsetof(CUDA_EXTERNAL_MEMORY_HANDLE_DESC, flags));
  SAME(offsetof(BufferMapping, bytes), offsetof(CUDA_EXTERNAL_MEMORY_BUFFER_DESC, size));
  SAME(offsetof(MipmapMapping, levels),
       offsetof(CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC, numLevels));
  SAME(offsetof(SemaphoreImport, file.descriptor),
       offsetof(CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC, handle));
  SAME(sizeof(MemoryImport), sizeof(CUDA_EXTERNAL_MEMORY_HANDLE_DESC));
  SAME(sizeof(BufferMapping), sizeof(CUDA_EXTERNAL_MEMORY_BUFFER_DESC));
  SAME(sizeof(MipmapMapping), sizeof(CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC));
  SAME(sizeof(SemaphoreImport), sizeof(CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC));
  SAME(sizeof(SemaphoreValue), sizeof(CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS));
  SAME(sizeof(SemaphoreValue), sizeof(CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS));
}

} // namespace
} // namespace scythe::backend::cuda
#else
TEST(CudaDeclarations, AgreeWithTheToolkit) { GTEST_SKIP() << "there is no cuda.h"; }
#endif
