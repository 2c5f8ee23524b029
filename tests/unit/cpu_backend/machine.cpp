#include "backends/cpu/machine.hpp"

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

} // namespace
} // namespace scythe::backend::cpu
