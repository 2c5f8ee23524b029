#include "backends/cpu/machine.hpp"

#include "backends/cpu/limits.hpp"
#include "backends/cpu/ranks.hpp"

#include <cpuid.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

namespace scythe::backend::cpu {
namespace {

namespace fs = std::filesystem;

/// Linux allows 8192 CPUs.
using CpuMask = std::array<cpu_set_t, 8>;

void tighten(std::optional<std::uint64_t> &limit, std::uint64_t value) {
  limit = std::min(value, limit.value_or(value));
}

/// "No limit" is spelt "max" in version 2, which is no number, and -1 in version 1.
void read_limits_in(const fs::path &group, CgroupLimits &limits) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period) &&
      std::ifstream(group / "cpu.cfs_quota_us") >> quota)
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  if (quota > 0 && period > 0)
    tighten(limits.cpus, divide_up(quota, period));

  for (const char *file : {"memory.max", "memory.limit_in_bytes"})
    if (std::uint64_t bytes = 0; std::ifstream(group / file) >> bytes)
      tighten(limits.memory_bytes, bytes);
}

const CgroupLimits &own_limits() {
  static const CgroupLimits limits = read_cgroup_limits();
  return limits;
}

} // namespace

std::uint64_t last_level_cache_bytes() {
  // Under a hypervisor that does not tell, a guess on the large side does least harm.
  static const long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
  return bytes > 0 ? bytes : 64 * mib;
}

Processor describe_processor() {
  Processor processor;
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos)
      continue;
    const char *value = line.c_str() + colon + 2;
    if (line.starts_with("model name"))
      processor.name = value;
    else if (line.starts_with("vendor_id"))
      processor.vendor = value;
    else if (line.starts_with("cpu MHz"))
      processor.clock_mhz = std::strtoul(value, nullptr, 10);
  }
  // PCI vendor numbers, as OpenCL reports them.
  if (processor.vendor == "GenuineIntel")
    processor.vendor_id = 0x8086;
  else if (processor.vendor == "AuthenticAMD")
    processor.vendor_id = 0x1022;
  unsigned unused = 0;
  __get_cpuid(1, &processor.signature, &unused, &unused, &unused);
  return processor;
}

unsigned instruction_set_level() {
  __builtin_cpu_init(); // A user's static constructor may get here before the compiler's own.
  if (__builtin_cpu_supports("x86-64-v4"))
    return 4;
  if (__builtin_cpu_supports("x86-64-v3"))
    return 3;
  return __builtin_cpu_supports("x86-64-v2") ? 2 : 1;
}

CgroupLimits read_cgroup_limits(const fs::path &root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is "number:controllers:path". Version 2 names no controllers.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    if (!controllers.empty() && controllers != "memory" && !controllers.starts_with("cpu"))
      continue;
    fs::path group = root / "sys/fs/cgroup" / controllers;
    read_limits_in(group, limits);
    for (const fs::path &child : fs::path(path).relative_path())
      read_limits_in(group /= child, limits);
  }
  return limits;
}

std::vector<unsigned> allowed_cpus(int thread) {
  CpuMask mask{};
  if (sched_getaffinity(thread, sizeof mask, mask.data()) != 0)
    return {0};
  std::vector<unsigned> cpus;
  for (unsigned cpu = 0; cpu < 8 * sizeof mask; ++cpu)
    if (CPU_ISSET_S(cpu, sizeof mask, mask.data()))
      cpus.push_back(cpu);
  return cpus;
}

void confine_thread_to(const std::vector<unsigned> &cpus) {
  CpuMask mask{};
  for (const unsigned cpu : cpus)
    CPU_SET_S(cpu, sizeof mask, mask.data());
  sched_setaffinity(0, sizeof mask, mask.data());
}

unsigned usable_cpu_count() {
  const unsigned ranks = local_rank_count();
  std::uint64_t count = allowed_cpus().size();
  if (ranks > 1)
    count = share_of_cpus(count, launcher_cpu_count(), ranks);
  const std::optional<std::uint64_t> quota = own_limits().cpus;
  return quota ? std::clamp<std::uint64_t>(*quota / ranks, 1, count) : count;
}

std::uint64_t usable_memory_bytes() {
  const std::uint64_t installed = sysconf(_SC_PHYS_PAGES) * page_bytes;
  return std::min(installed, own_limits().memory_bytes.value_or(installed));
}

} // namespace scythe::backend::cpu
