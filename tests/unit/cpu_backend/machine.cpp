#include "backends/cpu/machine.hpp"
#include "backends/cpu/ranks.hpp"

#include <gtest/gtest.h>

#include <unistd.h>

#include <fstream>

namespace scythe::backend::cpu {
namespace {

namespace fs = std::filesystem;

class Cgroups : public testing::Test {
protected:
  void TearDown() override { fs::remove_all(root); }

  void write(const char *file, const char *text) const {
    fs::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  }

  const fs::path root = testing::TempDir() + "scythe-cgroups-" + std::to_string(getpid());
};

TEST_F(Cgroups, Version2TakesTheTightestAncestorAndRoundsUp) {
  write("proc/self/cgroup", "0::/outer/inner\n");
  write("sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/outer/memory.max", "max\n");
  write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/outer/inner/memory.max", "4096\n");
  EXPECT_EQ(read_cgroup_limits(root).cpus, 3U);
  EXPECT_EQ(read_cgroup_limits(root).memory_bytes, 4096U);
}

TEST_F(Cgroups, Version1IsFoundWhereAContainerMountsIt) {
  write("proc/self/cgroup", "5:pids:/box\n4:cpu,cpuacct:/box\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(read_cgroup_limits(root).cpus, std::nullopt);
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(read_cgroup_limits(root).cpus, 1U);
}

TEST(Ranks, ShareTheCpusOfTheirMask) {
  // Unbound, then bound to cores, and to sockets of eight.
  EXPECT_EQ(share_of_cpus(16, 16, 4), 4U);
  EXPECT_EQ(share_of_cpus(16, 16, 5), 3U);
  EXPECT_EQ(share_of_cpus(4, 16, 4), 4U);
  EXPECT_EQ(share_of_cpus(2, 16, 3), 2U);
  EXPECT_EQ(share_of_cpus(8, 16, 2), 8U);
  EXPECT_EQ(share_of_cpus(8, 16, 3), 4U);
  EXPECT_EQ(share_of_cpus(8, 16, 8), 2U);
  // More ranks than CPUs, and a launcher that has fewer than they have.
  EXPECT_EQ(share_of_cpus(2, 2, 4), 1U);
  EXPECT_EQ(share_of_cpus(16, 1, 2), 8U);
}

/// What `ask` answers while these variables are set.
unsigned with(std::initializer_list<std::pair<const char *, const char *>> variables,
              unsigned (*ask)() = local_rank_count) {
  for (const auto &[name, value] : variables)
    setenv(name, value, 1);
  const unsigned answer = ask();
  for (const auto &[name, value] : variables)
    unsetenv(name);
  return answer;
}

TEST(Ranks, AreCountedByEachLaunchersVariables) {
  constexpr const char *tasks = "SLURM_STEP_TASKS_PER_NODE";
  EXPECT_EQ(with({}), 1U);
  EXPECT_EQ(with({{"OMPI_COMM_WORLD_LOCAL_SIZE", "4"}, {tasks, "1(x2)"}}), 4U);
  EXPECT_EQ(with({{"MPI_LOCALNRANKS", "3"}}), 3U);
  EXPECT_EQ(with({{tasks, "6(x3),5,4"}, {"SLURM_NODEID", "2"}}), 6U);
  EXPECT_EQ(with({{tasks, "6(x3),5,4"}, {"SLURM_NODEID", "3"}}), 5U);
  EXPECT_EQ(with({{tasks, "6(x3),5,4"}, {"SLURM_NODEID", "4"}}), 4U);
  // A batch script is one process, however many tasks it asked for.
  EXPECT_EQ(with({{"SLURM_TASKS_PER_NODE", "8"}}), 1U);
  EXPECT_EQ(with({{"MPI_LOCALNRANKS", "many"}, {tasks, "(x,"}, {"SLURM_NODEID", "9"}}), 1U);
  EXPECT_EQ(with({{"SLURM_CPUS_ON_NODE", "24"}}, launcher_cpu_count), 24U);
  EXPECT_EQ(with({{"MPI_LOCALNRANKS", "100000"}}, usable_cpu_count), 1U);
}

} // namespace
} // namespace scythe::backend::cpu
