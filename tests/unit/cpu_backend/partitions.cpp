#include "backends/cpu/machine.hpp"
#include "backends/cpu/topology.hpp"
#include "support.hpp"

#include <unistd.h>

#include <fstream>
#include <mutex>
#include <set>
#include <thread>

namespace scythe::backend::cpu {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

/// Two nodes of two cores, whose second hardware threads are numbered last, as Linux does it.
class TwoSockets : public testing::Test {
protected:
  TwoSockets() {
    for (const unsigned cpu : cpus) {
      const fs::path folder = root / "sys/devices/system/cpu" / ("cpu" + std::to_string(cpu));
      const unsigned core = cpu % 4;
      fs::create_directories(folder / ("node" + std::to_string(core / 2)));
      add_cache(folder / "cache/index0", 1, "Data", core);
      add_cache(folder / "cache/index1", 1, "Instruction", 0);
      add_cache(folder / "cache/index3", 3, "Unified", core / 2 * 2);
    }
  }
  ~TwoSockets() override { fs::remove_all(root); }

  static void add_cache(const fs::path &folder, int level, const char *type, unsigned first) {
    fs::create_directories(folder);
    std::ofstream(folder / "level") << level << '\n';
    std::ofstream(folder / "type") << type << '\n';
    std::ofstream(folder / "shared_cpu_list") << first << ',' << first + 4 << '\n';
  }

  const std::vector<unsigned> cpus{0, 1, 2, 3, 4, 5, 6, 7};
  const fs::path root = fs::path(testing::TempDir()) / ("topology" + std::to_string(getpid()));
};

TEST_F(TwoSockets, NeighbouringUnitsShareTheMost) {
  const Topology topology(cpus, 8, root);
  EXPECT_THAT(topology.cpus(), ElementsAre(0, 4, 1, 5, 2, 6, 3, 7));
  EXPECT_THAT(topology.units_by(Domain::numa), ElementsAre(Units{0, 1, 2, 3}, Units{4, 5, 6, 7}));
  EXPECT_EQ(topology.units_by(Domain::l4_cache).size(), 1U);
  EXPECT_EQ(topology.units_by(Domain::l3_cache).size(), 2U);
  EXPECT_THAT(topology.part({4, 5, 6}).units_by(Domain::l1_cache),
              ElementsAre(Units{0, 1}, Units{2}));
}

TEST_F(TwoSockets, UnitsNeedNotMatchCpus) {
  EXPECT_THAT(Topology(cpus, 2, root).part({1}).cpus(), ElementsAre(2, 6, 3, 7));
  EXPECT_THAT(Topology({0, 2}, 4, root).cpus(), ElementsAre(0, 0, 2, 2));
  EXPECT_EQ(Topology(cpus, 8, root / "absent").units_by(Domain::numa).size(), 1U);
}

TEST_F(CpuTest, SubDevicesRunOnTheirOwnThreadsAndCpus) {
  const Topology topology(allowed_cpus(), 4);
  std::set<std::thread::id> taken{std::this_thread::get_id()};
  for (const Units &units : {Units{0}, Units{1, 2, 3}}) {
    const std::unique_ptr<Device> part = device().partitions()->make_part(units);
    std::mutex mutex;
    std::set<std::thread::id> threads;
    std::set<unsigned> cpus;
    const auto note = [&] {
      const std::vector<unsigned> allowed = allowed_cpus();
      const std::lock_guard lock(mutex);
      threads.insert(std::this_thread::get_id());
      cpus.insert(allowed.begin(), allowed.end());
    };
    const std::unique_ptr<Stream> own = part->create_stream();
    own->wait(submit<abi::KernelKind::range>(*own, {.global_size = {1, 256, 1}}, note));

    const std::vector<unsigned> share = topology.part(units).cpus();
    EXPECT_EQ(cpus, std::set(share.begin(), share.end()));
    EXPECT_LE(threads.size(), units.size());
    for (const std::thread::id thread : threads)
      EXPECT_TRUE(taken.insert(thread).second);
  }
}

} // namespace
} // namespace scythe::backend::cpu
