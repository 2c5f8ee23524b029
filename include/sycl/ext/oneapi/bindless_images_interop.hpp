// Memory and semaphores that belong to another API or process.
#pragma once

#include <sycl/ext/oneapi/interop_common.hpp>

#include <cstddef>

SCYTHE_BEGIN_SYCL
namespace detail {
struct ExternalMemoryName;
struct ExternalSemaphoreName;
} // namespace detail

namespace ext::oneapi::experimental {

enum class external_semaphore_handle_type {
  opaque_fd,
  win32_nt_handle,
  win32_nt_dx12_fence,
  timeline_fd,
  timeline_win32_nt_handle,
};

struct resource_fd {
  int file_descriptor;
};
struct resource_win32_handle {
  void *handle;
};
struct resource_win32_name {
  const void *name;
};

template <typename Resource> struct external_mem_descriptor {
  Resource external_resource;
  external_mem_handle_type handle_type;
  std::size_t size_in_bytes;
};

template <typename Resource> struct external_semaphore_descriptor {
  Resource external_resource;
  external_semaphore_handle_type handle_type;
};

// These are pointers only so that programs can compare them with null.

struct external_mem {
  using raw_handle_type = sycl::detail::ExternalMemoryName *;
  raw_handle_type raw_handle;
};

struct external_semaphore {
  using raw_handle_type = sycl::detail::ExternalSemaphoreName *;
  raw_handle_type raw_handle;
  external_semaphore_handle_type handle_type;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
