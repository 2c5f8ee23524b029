#include "backends/opencl/allocator.hpp"

namespace scythe::backend::opencl {
namespace {

/// That of OpenCL's widest type, which is the most that every driver grants.
constexpr cl_uint driver_alignment = 128;

} // namespace

void *Allocator::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  // Some drivers grant any amount, and fail when it is touched.
  const std::size_t padding = alignment > driver_alignment ? alignment : 0;
  const auto limit =
      ask<cl_ulong>(api().clGetDeviceInfo, context_.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (bytes > limit || padding > limit - bytes)
    return nullptr;
  bytes = std::max<std::size_t>(bytes + padding, 1);

  const Usm &usm = context_.usm();
  cl_int status = CL_SUCCESS;
  void *start =
      kind == MemoryKind::host
          ? usm.clHostMemAllocINTEL(context_.handle(), nullptr, bytes, driver_alignment, &status)
          : (kind == MemoryKind::shared ? usm.clSharedMemAllocINTEL : usm.clDeviceMemAllocINTEL)(
                context_.handle(), context_.device, nullptr, bytes, driver_alignment, &status);
  if (!start)
    return nullptr;
  void *aligned = static_cast<std::byte *>(start) +
                  (-reinterpret_cast<std::uintptr_t>(start) & (alignment - 1));
  const std::lock_guard lock(mutex_);
  starts_.emplace(aligned, start);
  return aligned;
}

void Allocator::deallocate(void *address) {
  std::unique_lock lock(mutex_);
  const auto known = starts_.extract(address);
  lock.unlock();
  if (known)
    context_.usm().clMemBlockingFreeINTEL(context_.handle(), known.mapped());
}

void Allocator::free_all() {
  const std::lock_guard lock(mutex_);
  for (const auto &[address, start] : std::exchange(starts_, {}))
    context_.usm().clMemBlockingFreeINTEL(context_.handle(), start);
}

} // namespace scythe::backend::opencl
