// How host code tells the reference path which line of the user's is making a group operation.
// Only the plugin emits such calls. As with any builtin, stored objects depend on its form.
#pragma once

#include <cstdint>

/// As `__scythe_mark_step`, before a call from the user's code to the headers. `site` is like
/// "sycl::group_barrier at blur.cpp:41". `needs_sub_group` says that SYCL requires every work-item
/// of the caller's sub-group to make the call.
extern "C" [[gnu::visibility("default")]] void
__scythe_mark_call(std::uint32_t depth, std::uint32_t index, const char *site,
                   std::uint32_t needs_sub_group) noexcept;
