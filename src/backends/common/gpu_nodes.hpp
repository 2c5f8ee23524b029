#pragma once

#include <glob.h>
#include <unistd.h>

namespace scythe::backend {

/// Whether the system shows any GPU. Loading drivers to ask them takes a hundred times as long as
/// starting a program on the CPU.
inline bool has_gpu_node() {
  glob_t nodes{};
  const bool has_render_node = glob("/dev/dri/renderD*", GLOB_NOSORT, nullptr, &nodes) == 0;
  globfree(&nodes);
  // Under Windows, Linux has only the second.
  return has_render_node || access("/dev/dxg", F_OK) == 0;
}

} // namespace scythe::backend
