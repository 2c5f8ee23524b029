#include "backends/cpu/ranks.hpp"

#include "backends/cpu/limits.hpp"
#include "backends/cpu/machine.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <ranges>
#include <string_view>

namespace scythe::backend::cpu {
namespace {

std::string_view variable(const char *name) {
  const char *text = std::getenv(name);
  return text != nullptr ? text : "";
}

/// 0 if `text` does not start with a number. These variables are not ours to complain of.
unsigned leading_number(std::string_view text) {
  unsigned number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// Slurm lists the tasks of each node, as in "2(x3),1": three nodes with two, and one with one.
unsigned slurm_task_count() {
  unsigned node = leading_number(variable("SLURM_NODEID"));
  for (const auto part : std::views::split(variable("SLURM_STEP_TASKS_PER_NODE"), ',')) {
    const std::string_view run(part.begin(), part.end());
    const std::size_t times = run.find('x');
    const unsigned nodes = times == run.npos ? 1 : leading_number(run.substr(times + 1));
    if (node < nodes)
      return leading_number(run);
    node -= nodes;
  }
  return 0;
}

/// A launcher makes a process group for what it starts, so this sees past a wrapper script.
pid_t find_launcher() {
  std::ifstream status("/proc/" + std::to_string(getpgrp()) + "/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with("PPid:\t"))
      return leading_number(line.substr(line.find('\t') + 1));
  return getppid();
}

} // namespace

unsigned local_rank_count() {
  // Before Slurm's, which under mpirun describe only the daemon on each node.
  for (const char *name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"})
    if (const unsigned count = leading_number(variable(name)))
      return count;
  return std::max(slurm_task_count(), 1U);
}

unsigned launcher_cpu_count() {
  // Slurm's daemon is not confined to the job's CPUs.
  if (const unsigned allotted = leading_number(variable("SLURM_CPUS_ON_NODE")))
    return allotted;
  return allowed_cpus(find_launcher()).size();
}

unsigned share_of_cpus(unsigned own, unsigned launcher, unsigned ranks) {
  const std::uint64_t sharers = divide_up(std::uint64_t{ranks} * own, std::max(launcher, own));
  return std::max<std::uint64_t>(own / sharers, 1);
}

} // namespace scythe::backend::cpu
