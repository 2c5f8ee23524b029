// Times launches through scythe/device.h against the same ones in SYCL, on the default device.
// With --check it only runs a few of each.
#include "kernel.hpp"

#include <scythe/device.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>

namespace {

void give_up(scythe_status, const char *message, void *) {
  std::fprintf(stderr, "scythe-bench-layer: %s\n", message);
  std::exit(1);
}

/// Returns the microseconds of one launch. It waits after each `run` of them.
template <typename Launch, typename Wait> double sample(int run, Launch launch, Wait wait) {
  constexpr int launches = 200;
  const auto start = std::chrono::steady_clock::now();
  for (int done = 0; done < launches; done += run) {
    for (int index = 0; index < run; ++index)
      launch();
    wait();
  }
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  return time.count() / launches;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

} // namespace

int main(int argc, char **argv) {
  const bool only_checks = argc == 2 && argv[1] == std::string("--check");
  if (argc > 1 && !only_checks) {
    std::fputs("usage: scythe-bench-layer [--check]\n", stderr);
    return 2;
  }

  std::uint32_t device = 0;
  scythe_queue layer = nullptr;
  scythe_library library = nullptr;
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  scythe_set_error_callback(give_up, nullptr);
  scythe_device_find(nullptr, &device);
  scythe_queue_create(device, &layer);
  scythe_library_load(device, (self.string() + "-kernels.so").c_str(), &library);

  sycl::queue direct(sycl::property::queue::in_order{});
  int count = group_size;
  int *ones = sycl::malloc_device<int>(count, direct);
  int *totals = sycl::malloc_device<int>(count, direct);
  direct.fill(ones, 1, count);
  direct.fill(totals, 0, count).wait();
  scythe_bind_array(library, "steps", ones);

  int launches = 0;
  const auto launch_directly = [&] {
    ++launches;
    direct.parallel_for(sycl::nd_range<1>(group_size, group_size),
                        [=, arrays = Arrays{ones}](sycl::nd_item<1> item) {
                          advance(item, arrays, ones, totals, count);
                        });
  };
  void *arguments[] = {static_cast<void *>(&ones), static_cast<void *>(&totals), &count};
  const auto launch_through_layer = [&] {
    ++launches;
    scythe_launch(layer, library, 0, count, arguments, 3);
  };

  // The two take turns, and each turn gives a ratio.
  std::printf("%s\n%-16s%12s%12s%8s\n",
              direct.get_device().get_info<sycl::info::device::name>().c_str(), "", "layer, us",
              "direct, us", "ratio");
  for (const auto &[name, run] : {std::pair("launch", 200), {"launch_and_wait", 1}}) {
    std::vector<double> ours, theirs, ratios;
    for (int turn = 0; turn < (only_checks ? 1 : 201); ++turn) {
      ours.push_back(sample(run, launch_through_layer, [&] { scythe_queue_wait(layer); }));
      theirs.push_back(sample(run, launch_directly, [&] { direct.wait_and_throw(); }));
      ratios.push_back(ours.back() / theirs.back());
    }
    std::printf("%-16s%12.3f%12.3f%8.3f\n", name, median(ours), median(theirs), median(ratios));
  }

  int total = 0;
  direct.copy(totals, &total, 1).wait();
  if (total != launches)
    give_up(SCYTHE_ERROR_DEVICE, "the kernels gave a wrong total", nullptr);
}
