#pragma once

#include <sys/sysinfo.h>

#include <cstddef>

namespace scythe {

/// Whether that is more than the host's memory and swap. A system that always overcommits would
/// grant it, and then kill the process that filled it.
inline bool exceeds_host_memory(std::size_t bytes) {
  static const std::size_t total = [] {
    struct sysinfo system{};
    sysinfo(&system);
    return (system.totalram + system.totalswap) * system.mem_unit;
  }();
  return bytes > total;
}

} // namespace scythe
