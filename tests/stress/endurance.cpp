// Usage: stress-endurance [LAUNCHES]
//
// Launches a kernel ten million times, in each of the usual ways in turn, and fails if the
// process's memory grows after the first tenth.

#include <sycl/sycl.hpp>

#include <unistd.h>

#include <cstdio>
#include <fstream>

namespace {

constexpr long allowed_growth_kib = 1024;
constexpr std::size_t length = 32;
/// Between waits. A backlog has to be kept somewhere, which would be no leak.
constexpr unsigned long launches_per_round = 1000;

long resident_kib() {
  long mapped_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE) / 1024;
}

/// Counts launches, half on an in-order queue, a quarter chained by events and a quarter by a
/// buffer.
class Counters {
public:
  Counters() {
    in_order_.fill(counts_, 0U, 2 * length).wait();
    buffer_.get_host_access()[0] = 0;
  }
  Counters(const Counters &) = delete;
  Counters &operator=(const Counters &) = delete;
  ~Counters() { sycl::free(counts_, in_order_); }

  void run_round() {
    const auto counter = [](unsigned *counts) { return [=](std::size_t id) { ++counts[id]; }; };
    for (unsigned long launch = 0; launch < launches_per_round / 2; ++launch)
      in_order_.parallel_for(length, counter(counts_));
    for (unsigned long launch = 0; launch < launches_per_round / 4; ++launch)
      last_ = out_of_order_.parallel_for(length, last_, counter(counts_ + length));
    for (unsigned long launch = 0; launch < launches_per_round / 4; ++launch)
      out_of_order_.submit([&](sycl::handler &handler) {
        const sycl::accessor count(buffer_, handler);
        handler.single_task([=] { ++count[0]; });
      });
    in_order_.wait_and_throw();
    out_of_order_.wait_and_throw();
  }

  unsigned long total() {
    unsigned counts[2 * length];
    in_order_.copy(counts_, counts, 2 * length).wait();
    return 0UL + counts[0] + counts[length] + buffer_.get_host_access()[0];
  }

private:
  sycl::queue in_order_{sycl::property::queue::in_order()};
  sycl::queue out_of_order_;
  unsigned *counts_ = sycl::malloc_device<unsigned>(2 * length, in_order_);
  sycl::buffer<unsigned> buffer_{1};
  sycl::event last_;
};

} // namespace

int main(int argc, char **argv) {
  const unsigned long wanted = argc > 1 ? std::stoul(argv[1]) : 10'000'000;
  const sycl::device device;
  std::printf("On %s:\n", device.get_info<sycl::info::device::name>().c_str());

  Counters counters;
  unsigned long launched = 0;
  long settled_kib = 0;
  for (unsigned tenth = 1; tenth <= 10; ++tenth) {
    for (; launched < wanted * tenth / 10; launched += launches_per_round)
      counters.run_round();
    std::printf("%9lu launches: %ld KiB resident", counters.total(), resident_kib());
    if (device.is_gpu())
      std::printf(", %lu KiB free on the device",
                  device.get_info<sycl::ext::intel::info::device::free_memory>() / 1024);
    std::puts("");
    if (tenth == 1)
      settled_kib = resident_kib();
  }
  return counters.total() == launched && resident_kib() - settled_kib <= allowed_growth_kib ? 0 : 1;
}
