// What timelines.py traces. Usage: traced SCENE

#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <sycl/usm.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <map>
#include <thread>

class slow;
class quick;

namespace {

constexpr std::size_t count = 256;

struct Work {
  explicit Work(const sycl::property_list &properties = sycl::property::queue::in_order())
      : queue(properties) {}

  sycl::event run_slow() {
    return queue.parallel_for<slow>(sycl::nd_range<2>({2, count / 2}, {1, 32}),
                                    [data = data](sycl::nd_item<2> item) {
                                      unsigned x = item.get_global_linear_id();
                                      for (int trip = 0; trip < 100'000; ++trip)
                                        x = (x * x + 1) ^ (x >> 3);
                                      data[item.get_global_linear_id()] = x;
                                    });
  }

  void run_quick() {
    queue.single_task<quick>([data = data] { *data = 1; });
  }

  void run_oddly_named();

  sycl::queue queue;
  unsigned *data = sycl::malloc_device<unsigned>(count, queue);
};

void commands() {
  Work work;
  unsigned results[count];
  work.queue.fill(work.data, 7U, count);
  work.run_slow();
  work.queue.memcpy(results, work.data, 100).wait();
  work.run_oddly_named();
  work.queue.submit([](sycl::handler &handler) { handler.host_task([] { usleep(20'000); }); });
  work.queue.wait();

  sycl::ext::oneapi::experimental::command_graph graph(work.queue);
  graph.begin_recording(work.queue);
  work.run_quick();
  graph.end_recording();
  const auto executable = graph.finalize();
  work.queue.ext_oneapi_graph(executable);
  work.queue.ext_oneapi_graph(executable).wait();
  sycl::free(work.data, work.queue);
}

/// Prints when the second of two kernels ran, by its event.
void profiled() {
  using namespace sycl::info::event_profiling;
  Work work({sycl::property::queue::in_order(), sycl::property::queue::enable_profiling()});
  work.run_slow();
  const sycl::event event = work.run_slow();
  usleep(100'000);
  std::printf("%zu %zu\n", event.get_profiling_info<command_start>(),
              event.get_profiling_info<command_end>());
  sycl::free(work.data, work.queue);
}

void threads() {
  Work shared;
  std::vector<std::thread> all(8);
  for (std::thread &thread : all)
    thread = std::thread([&] {
      Work own;
      for (int round = 0; round < 300; ++round)
        (round % 6 == 0 ? shared : own).run_quick();
      shared.queue.wait();
      sycl::free(own.data, own.queue);
    });
  for (std::thread &thread : all)
    thread.join();
  sycl::free(shared.data, shared.queue);
}

void exit_in_flight() {
  Work work;
  work.run_slow().wait();
  for (int round = 0; round < 5; ++round)
    work.run_slow();
  std::exit(0);
}

void exit_past_endless_kernel() {
  Work work;
  work.queue.fill(work.data, 0U, count);
  work.queue.single_task([data = work.data] {
    while (*static_cast<volatile unsigned *>(data) == 0) {
    }
  });
  work.run_quick();
  std::exit(0);
}

void killed() {
  Work work;
  work.run_slow().wait();
  std::raise(SIGKILL);
}

void forks() {
  Work work;
  work.run_slow();
  if (fork() == 0)
    std::exit(0);
  wait(nullptr);
}

void fills_the_disk() {
  std::signal(SIGXFSZ, SIG_IGN);
  const rlimit small{2000, 2000};
  setrlimit(RLIMIT_FSIZE, &small);
  Work work;
  for (int round = 0; round < 50; ++round) {
    work.run_quick();
    work.queue.wait();
  }
}

} // namespace

int main(int, char **arguments) try {
  const std::map<std::string, void (*)()> scenes = {{"commands", commands},
                                                    {"profiled", profiled},
                                                    {"threads", threads},
                                                    {"exit", exit_in_flight},
                                                    {"endless", exit_past_endless_kernel},
                                                    {"killed", killed},
                                                    {"forks", forks},
                                                    {"full", fills_the_disk}};
  scenes.at(arguments[1])();
} catch (const sycl::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

// A lambda is named after its file: here with quotes, a tab and an accent.
#line 1 "a \"b\" \t café.cpp"
void Work::run_oddly_named() {
  queue.single_task([] {});
}
