// Faults, limits and lifetimes that could end or hang a process, so each has one of its own.

#undef NDEBUG

#include "support.hpp"

#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <fstream>
#include <thread>

/// Calls `scenario` in a process that has not used SYCL. That must exit with 0, and its standard
/// error stream must match `printed`.
#define EXPECT_ENDS_CLEANLY(scenario, printed)                                                     \
  GTEST_FLAG_SET(death_test_style, "threadsafe");                                                  \
  EXPECT_EXIT((alarm(120), scenario(), std::exit(0)), testing::ExitedWithCode(0), printed)

#define PROCESS_TEST(Suite, Name, printed)                                                         \
  void Suite##Name();                                                                              \
  TEST(Suite, Name) { EXPECT_ENDS_CLEANLY(Suite##Name, printed); }                                 \
  void Suite##Name()

/// For a scenario that breaks in the exit handler of Intel's OpenCL driver for CPUs.
#define PROCESS_TEST_WITH_BUSY_EXIT(Suite, Name, printed)                                          \
  void Suite##Name();                                                                              \
  TEST(Suite, Name) {                                                                              \
    if (selects("opencl") && scythe::test::is_intels_cpu_driver(sycl::device()))                   \
      GTEST_SKIP() << "it fails on Intel's OpenCL driver for CPUs; see docs/opencl.md";            \
    EXPECT_ENDS_CLEANLY(Suite##Name, printed);                                                     \
  }                                                                                                \
  void Suite##Name()

namespace {

using namespace std::chrono_literals;

/// Without starting SYCL, which the process of a scenario would do too.
bool selects(std::string_view part) {
  const char *selector = std::getenv("ONEAPI_DEVICE_SELECTOR");
  return selector != nullptr && std::string_view(selector).find(part) != std::string_view::npos;
}

template <typename Work> void print_error_of(const Work &work) {
  try {
    work();
  } catch (const sycl::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
}

void print_errors(const sycl::exception_list &errors) {
  for (const std::exception_ptr &error : errors)
    print_error_of([&] { std::rethrow_exception(error); });
}

template <typename Task> sycl::event on_host(sycl::queue &queue, Task task) {
  return queue.submit([&](sycl::handler &commands) { commands.host_task(task); });
}

sycl::event increment(sycl::queue &queue, int *value, int times = 1) {
  return queue.single_task<class Increment>([=] {
    for (int count = 0; count < times; ++count)
      sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>{ *value} += 1;
  });
}

/// Has SYCL objects of each kind, and uses them until its destructor ends.
struct Counter {
  sycl::queue queue{sycl::property::queue::in_order()};
  int *value = sycl::malloc_shared<int>(1, queue);
  int copy = 0;
  sycl::buffer<int> buffer{&copy, 1};
  sycl::event last;

  Counter() { *value = 0; }
  ~Counter() {
    count();
    assert(sycl::host_accessor(buffer)[0] == *value);
    sycl::free(value, queue);
  }

  void count(int times = 1) {
    increment(queue, value, times);
    last = queue.submit([&](sycl::handler &commands) {
      commands.copy(value, sycl::accessor(buffer, commands, sycl::write_only));
    });
  }
};

PROCESS_TEST(Lifetime, ObjectsMayBeGlobalsAndThreadLocals, "") {
  // It is destroyed after all that the runtime sets up for the exit. A driver must outlive it.
  if (!selects("native_cpu"))
    sycl::device::get_devices();
  static std::optional<Counter> global;
  const auto count = [] {
    thread_local Counter own;
    own.count();
  };
  std::thread(count).join();
  count();
  global.emplace().count();
}

PROCESS_TEST(Kernel, AFailureOfEveryWorkItemIsOneError,
             "kernel '[^']*Asserts': [^\n]*assertion 'id > 64' failed[^\n]*\n"
             "[^\n]*kernel '[^']*Throws': [^\n]*threw[^\n]*\nand no more\n") {
  sycl::queue queue(print_errors, sycl::property::queue::in_order());
  queue.parallel_for<class Asserts>(64, [](std::size_t id) { assert(id > 64); });
  queue.parallel_for<class Throws>(64, [](std::size_t) { throw 1; }).wait_and_throw();
  queue.wait_and_throw();
  std::fputs("and no more\n", stderr);
  Counter().count();
}

/// Stands for memory that the work in flight uses, and that an exit destroys.
struct Witness {
  ~Witness() { std::fprintf(stderr, "saw %d\n", *value); }
  const int *value;
};

/// Nothing destroys the queue.
void start_slow_work() {
  static sycl::queue &queue = *new sycl::queue(sycl::property::queue::in_order());
  int *value = sycl::malloc_shared<int>(1, queue);
  *value = 0;
  static const Witness witness{value};
  increment(queue, value, 100'000);
  on_host(queue, [] { std::this_thread::sleep_for(50ms); });
  increment(queue, value, 100'000);
}

PROCESS_TEST(Exit, WaitsForKernelsAndHostTasks, "saw 200000") { start_slow_work(); }

PROCESS_TEST(Exit, MayComeFromAnotherThread, "saw 200000") {
  std::thread([] {
    start_slow_work();
    std::exit(0);
  }).join();
}

PROCESS_TEST_WITH_BUSY_EXIT(Exit, MayComeWhileOtherThreadsSubmit, "") {
  static std::atomic<int> rounds = 0;
  for (int thread = 0; thread < 2; ++thread)
    std::thread([] {
      for (;; ++rounds)
        Counter().count();
    }).detach();
  while (rounds < 10)
    std::this_thread::sleep_for(1ms);
}

PROCESS_TEST(Exit, PrintsTheErrorsThatNobodyAskedFor,
             "never asked for: .*kernel '.*Doomed': .*assertion") {
  static sycl::queue &queue = *new sycl::queue;
  queue.single_task<class Doomed>([] { assert(false); });
}

template <typename Work> void in_child(const Work &work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    work();
    std::exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  assert(status == 0);
}

PROCESS_TEST(Fork, BeforeTheFirstUseBothWork, "") {
  in_child([] { Counter().count(); });
  Counter().count();
}

// A driver forks to run its tools, while its other threads make their static objects.
PROCESS_TEST(Fork, TakesNoLockThatAnotherThreadMayHold, "") {
  Counter().count();
  std::atomic<bool> is_over = false;
  std::thread other([&] {
    for (int count = 0; count < 1'000'000; ++count)
      std::atexit([] {});
    is_over = true;
  });
  while (!is_over)
    in_child([] { _exit(0); });
  other.join();
}

PROCESS_TEST_WITH_BUSY_EXIT(Fork, AfterItTheChildIsToldAndCanExit,
                            "(.*a child of fork cannot use.*\n){4}") {
  static sycl::queue queue;
  static int data = 0;
  static sycl::buffer<int> buffer(&data, 1);
  int *value = sycl::malloc_shared<int>(1, queue);
  *value = 0;
  queue.submit([](sycl::handler &commands) { commands.fill(sycl::accessor(buffer, commands), 1); });
  static std::atomic<bool> may_end = false;
  on_host(queue, [] {
    while (!may_end)
      std::this_thread::sleep_for(1ms);
  });
  increment(queue, value, 100'000);
  in_child([&] {
    print_error_of([] { queue.wait(); });
    print_error_of([&] { increment(queue, value); });
    print_error_of([] { sycl::malloc_shared(1, queue); });
    print_error_of([] { sycl::queue(); });
    sycl::free(value, queue);
  });
  may_end = true;
  queue.wait_and_throw();
  assert(*value == 100'000);
  sycl::free(value, queue);
}

/// Touches every page of a private array, on both sides of a barrier. Returns whether it ran.
template <std::size_t Bytes> bool use_private_memory(sycl::queue &queue, std::size_t group_size) {
  constexpr std::size_t length = Bytes / sizeof(int);
  int *results = sycl::malloc_shared<int>(group_size, queue);
  std::fill_n(results, group_size, 0);
  bool has_run = false;
  print_error_of([&] {
    queue.parallel_for(sycl::nd_range<1>(group_size, group_size), [=](sycl::nd_item<1> item) {
      const std::size_t id = item.get_local_id(0);
      int array[length];
      for (std::size_t index = 0; index < length; index += 1024)
        array[index] = static_cast<int>(id + index);
      item.barrier();
      results[id] = array[results[id]];
    });
    queue.wait_and_throw();
    assert(results[group_size - 1] + std::size_t{1} == group_size);
    std::fprintf(stderr, "ran with %zu bytes\n", Bytes);
    has_run = true;
  });
  sycl::free(results, queue);
  return has_run;
}

template <std::size_t Bytes> class UsesStack;

/// Without a barrier, the tuned path keeps the array on a stack too.
template <std::size_t Bytes> sycl::event use_stack(sycl::queue &queue, int index) {
  return queue.single_task<UsesStack<Bytes>>([index] {
    volatile char array[Bytes];
    array[index] = 1;
  });
}

template <std::size_t Bytes> struct LargeClosure {
  void operator()() const { *result = bytes[*result]; }

  int *result;
  unsigned char bytes[Bytes];
};

template <std::size_t Bytes> void capture(sycl::queue &queue) {
  const auto kernel = std::make_unique<LargeClosure<Bytes>>();
  kernel->result = sycl::malloc_shared<int>(1, queue);
  *kernel->result = Bytes - 1;
  kernel->bytes[Bytes - 1] = 7;
  print_error_of([&] {
    queue.single_task(*kernel).wait_and_throw();
    assert(*kernel->result == 7);
  });
  sycl::free(kernel->result, queue);
}

/// Scythe sets a limit for PoCL, which would crash. Other drivers may find the room.
bool driver_limits_private_memory(const sycl::device &device) {
  return device.get_backend() == sycl::backend::opencl &&
         device.get_platform().get_info<sycl::info::platform::name>() !=
             "Portable Computing Language";
}

PROCESS_TEST(Limits, WhatIsPastThemIsRefused,
             "(kernel '.*': it needs 1[0-9]{8} bytes of private memory|ran with 104857600).*\n"
             ".*kernel '.*': it captures 2097160 bytes.*\nran with 4096") {
  sycl::queue queue;
  const bool has_run = use_private_memory<100 << 20>(queue, 1);
  assert(!has_run || driver_limits_private_memory(queue.get_device()));
  capture<2 << 20>(queue);
  use_private_memory<4096>(queue, 64);
}

PROCESS_TEST(Limits, AThreadWithASmallStackCanSubmitAndWait, "ran with 30000") {
  static const auto work = [] {
    sycl::queue queue;
    capture<30'000>(queue);
    // Enough launches that the waiting thread runs some.
    for (int round = 0; round < 20; ++round) {
      use_private_memory<30'000>(queue, 2);
      use_stack<30'000>(queue, round).wait();
    }
  };
  // A driver's compiler needs a stack of the usual size.
  work();
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 32 << 10);
  pthread_t thread{};
  pthread_create(&thread, &small, [](void *) -> void * { return work(), nullptr; }, nullptr);
  pthread_join(thread, nullptr);
}

PROCESS_TEST(Memory, ABufferThatDoesNotFitIsRefused, "no room for a buffer of") {
  sycl::queue queue;
  sycl::buffer<char> huge(std::size_t{1} << 46);
  print_error_of([&] {
    queue.submit(
        [&](sycl::handler &commands) { commands.fill(sycl::accessor(huge, commands), '0'); });
  });
  Counter().count();
}

void leave_address_space(std::size_t bytes) {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = bytes == RLIM_INFINITY ? limit.rlim_max : pages * getpagesize() + bytes;
  setrlimit(RLIMIT_AS, &limit);
}

void run_out_of_addresses() {
  sycl::queue queue(print_errors);
  // Starts the CPU's threads.
  queue.prefetch(&queue, 1).wait();
  leave_address_space(4 << 20);
  assert(sycl::malloc_device(8 << 20, queue) == nullptr);
  on_host(queue, [] {}).wait_and_throw();
  use_stack<8 << 20>(queue, 0).wait_and_throw();
  leave_address_space(RLIM_INFINITY);
  Counter().count();
}

TEST(Memory, RunningOutOfItOnTheCpuIsAnError) {
  if (!selects("native_cpu"))
    GTEST_SKIP() << "a driver would run out too";
  EXPECT_ENDS_CLEANLY(run_out_of_addresses,
                      "^[^\n]*cannot start a thread[^\n]*\n"
                      "[^\n]*kernel '[^\n]*UsesStack<8388608>': cannot map[^\n]*\n$");
}

void write_to_a_bad_address() {
  setenv("ONEAPI_DEVICE_SELECTOR", "cuda:*;native_cpu:*", 1);
  sycl::queue gpu(print_errors);
  gpu.single_task<class Sound>([] {}).wait();
  gpu.single_task<class Wild>([address = reinterpret_cast<int *>(16)] { *address = 1; });
  gpu.wait_and_throw();
  gpu.wait_and_throw();
  std::fputs("and then\n", stderr);
  print_error_of([&] { sycl::malloc_shared(1, gpu); });

  int value = 0;
  sycl::queue cpu(sycl::cpu_selector_v);
  increment(cpu, &value).wait_and_throw();
  assert(value == 1);
}

TEST(GpuFault, NamesItsKernelOnceAndSparesTheCpu) {
  if (!selects("gpu"))
    GTEST_SKIP() << "it needs an NVIDIA GPU";
  EXPECT_ENDS_CLEANLY(write_to_a_bad_address,
                      "^[^\n]*ILLEGAL_ADDRESS. while running kernel '[^']*Wild';[^\n]*\n"
                      "and then\n.*cannot use that GPU again");
}

} // namespace
