// The name of an image's memory.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>

/// Takes the parentheses off a list, in the macros that declare the extension's many overloads.
#define SCYTHE_SPREAD(...) __VA_ARGS__

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

struct image_descriptor;

/// A number that is never given out twice, and is no address.
struct image_mem_handle {
  using raw_handle_type = std::uintptr_t;
  raw_handle_type raw_handle;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
