// What the processor and the operating system say of this machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scythe::backend::cpu {

struct Processor {
  std::string name = "x86-64 processor";
  std::string vendor = "unknown";
  std::uint32_t vendor_id = 0;
  std::uint32_t clock_mhz = 0;
  /// Its family, model and stepping, as CPUID packs them.
  std::uint32_t signature = 0;
};

Processor describe_processor();

std::uint64_t last_level_cache_bytes();

/// From 1 to 4, as in "x86-64-v4".
unsigned instruction_set_level();

/// The tightest limits of the process's control groups and their ancestors, in either version.
struct CgroupLimits {
  std::optional<std::uint64_t> cpus;
  std::optional<std::uint64_t> memory_bytes;
};

CgroupLimits read_cgroup_limits(const std::filesystem::path &root = "/");

/// The numbers of the CPUs in a thread's affinity mask, by default the caller's. Never empty.
std::vector<unsigned> allowed_cpus(int thread = 0);
/// Keeps the calling thread on these CPUs, if the system lets it.
void confine_thread_to(const std::vector<unsigned> &cpus);

/// Within the affinity mask and the control group's quota, both of which MPI ranks may share.
unsigned usable_cpu_count();
std::uint64_t usable_memory_bytes();

} // namespace scythe::backend::cpu
