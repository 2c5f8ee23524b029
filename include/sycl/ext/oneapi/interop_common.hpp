// The ways in which another API may hand over its memory.
#pragma once

#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class external_mem_handle_type {
  opaque_fd,
  win32_nt_handle,
  win32_nt_dx12_resource,
  dma_buf,
  win32_nt_dx11_resource,
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
