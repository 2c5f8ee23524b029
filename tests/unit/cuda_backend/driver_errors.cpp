// A whole SYCL program meets a failure at each of its calls of the driver in turn. Every run is in
// a child process, so that the calls which happen only once are among them.

#undef NDEBUG

#include "stand_in.hpp"

#include <sycl/sycl.hpp>

#include <gmock/gmock.h>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <set>
#include <thread>

namespace scythe::test {
namespace {

namespace oneapi = sycl::ext::oneapi::experimental;
using backend::cuda::Result;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr auto unknown_error = static_cast<Result>(999);
constexpr std::size_t length = 64;
oneapi::device_global<int> counter;

/// The stand-in runs no kernel, so only copies and the CPU give results that can be checked.
class Program {
public:
  void run() {
    for (const auto part : {&Program::use_usm, &Program::use_buffers, &Program::use_events,
                            &Program::use_images, &Program::use_graphs}) {
      const std::size_t before = errors.size();
      bool is_right = false;
      attempt([&] { is_right = (this->*part)(); });
      EXPECT_TRUE(is_right || errors.size() > before) << "a wrong result came with no error";
    }
  }

  template <typename Work> void attempt(const Work &work) {
    try {
      work();
    } catch (const sycl::exception &error) {
      note(error);
    } catch (const std::bad_alloc &) {
      errors.emplace_back("no room");
    }
  }

  template <typename... Properties> sycl::queue make_queue(Properties... properties) {
    const auto handler = [this](const sycl::exception_list &list) {
      for (const std::exception_ptr &error : list)
        attempt([&] { std::rethrow_exception(error); });
    };
    return sycl::queue(sycl::gpu_selector_v, handler, {properties...});
  }

  std::vector<std::string> errors;

private:
  void note(const sycl::exception &error) {
    const std::lock_guard lock(mutex_);
    errors.emplace_back(error.what());
  }

  /// Waits before it frees, because host tasks may outlast their queue.
  static std::shared_ptr<int[]> allocate(sycl::usm::alloc kind, sycl::queue &queue) {
    int *memory = sycl::malloc<int>(length, queue, kind);
    if (memory == nullptr)
      throw std::bad_alloc();
    return {memory, [&queue](int *unused) {
              queue.wait();
              sycl::free(unused, queue);
            }};
  }

  bool use_usm() {
    sycl::queue queue = make_queue(sycl::property::queue::in_order());
    const auto device = allocate(sycl::usm::alloc::device, queue);
    const auto shared = allocate(sycl::usm::alloc::shared, queue);
    const auto host = allocate(sycl::usm::alloc::host, queue);
    queue.fill(device.get(), 7, length);
    queue.parallel_for(length,
                       [out = device.get()](std::size_t id) { assert(out[id] != counter); });
    queue.parallel_for(sycl::range(length), sycl::reduction(shared.get(), std::plus<>()),
                       [](sycl::id<1>, auto &sum) { sum += 1; });
    queue.prefetch(shared.get(), length);
    queue.copy(device.get(), host.get(), length).wait_and_throw();
    return host[length - 1] == 7;
  }

  bool use_buffers() {
    std::vector<int> data(length, 1);
    sycl::queue gpu = make_queue();
    {
      sycl::buffer buffer(data);
      const auto double_on = [&](sycl::queue queue) {
        queue.submit([&](sycl::handler &commands) {
          const sycl::accessor view(buffer, commands);
          commands.single_task([=] { view[0] *= 2; });
        });
      };
      double_on(gpu);
      double_on(sycl::queue(sycl::cpu_selector_v));
      double_on(gpu);
      if (sycl::host_accessor(buffer, sycl::read_only)[0] != 2)
        return false;
      gpu.submit(
          [&](sycl::handler &commands) { commands.fill(sycl::accessor(buffer, commands), 3); });
    }
    return data[0] == 3;
  }

  bool use_events() {
    const std::size_t earlier_errors = errors.size();
    sycl::queue first = make_queue();
    sycl::queue timed = make_queue(sycl::property::queue::enable_profiling());
    const auto number = allocate(sycl::usm::alloc::shared, first);
    const sycl::event filled = first.fill(number.get(), 4, length);
    const sycl::event launched = timed.single_task<class Timed>(filled, [] {});
    const sycl::event added = first.submit([&](sycl::handler &commands) {
      commands.depends_on({launched, filled});
      commands.host_task([value = number.get()] { ++*value; });
    });
    first.copy(&number[0], &number[1], 1, added).wait_and_throw();
    return errors.size() == earlier_errors && number[1] == 5 &&
           launched.get_profiling_info<sycl::info::event_profiling::command_end>() != 0;
  }

  bool use_images() {
    sycl::queue queue = make_queue();
    const oneapi::image_descriptor shape({8, 8}, 1, sycl::image_channel_type::fp32);
    const oneapi::image_mem memory(shape, queue);
    float texels[length] = {};
    queue.ext_oneapi_copy(texels, memory.get_handle(), shape).wait_and_throw();
    auto surface = oneapi::create_image(memory, shape, queue);
    oneapi::destroy_image_handle(surface, queue);
    auto texture = oneapi::create_image(memory, oneapi::bindless_image_sampler(), shape, queue);
    attempt(
        [&] { queue.single_task([=] { oneapi::sample_image<float>(texture, sycl::float2()); }); });
    oneapi::destroy_image_handle(texture, queue);
    return true;
  }

  bool use_graphs() {
    sycl::queue queue = make_queue(sycl::property::queue::in_order());
    const auto number = allocate(sycl::usm::alloc::device, queue);
    const auto runs = std::make_shared<int>();
    oneapi::command_graph graph(queue);
    graph.begin_recording(queue);
    attempt([&] {
      queue.fill(number.get(), 1, length);
      queue.submit([&](sycl::handler &commands) { commands.host_task([runs] { ++*runs; }); });
      queue.single_task<class Recorded>([value = number.get()] { assert(*value == 1); });
    });
    graph.end_recording();
    auto executable = graph.finalize();
    queue.ext_oneapi_graph(executable);
    queue.ext_oneapi_graph(executable).wait_and_throw();
    return *runs == 2;
  }

  std::mutex mutex_;
};

bool passes_in_child(const std::function<void()> &test) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    setenv("ONEAPI_DEVICE_SELECTOR", "cuda:*;native_cpu:*", 1);
    const int before =
        testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
    test();
    std::fflush(stdout);
    _exit(testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() !=
          before);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// Whatever memory is kept for reuse must go when an allocation fails.
void release_spare_memory() {
  for (const sycl::device &gpu : sycl::device::get_devices(sycl::info::device_type::gpu))
    sycl::malloc_device(StandIn::memory_bytes, gpu, sycl::context(gpu));
}

/// Whether few enough are left, once the workers have released what they hold.
bool live_objects_fall_to(int count) {
  if (const auto lock = lock_stand_in()) {
    stand_in().on_call = nullptr;
    stand_in().results["cuMemAlloc_v2"] = Result::out_of_memory;
  }
  for (int round = 0; round < 5000; ++round) {
    release_spare_memory();
    int live = 0;
    for (const auto lock = lock_stand_in();
         const auto &[destroyer, number] : stand_in().live_objects)
      live += number;
    if (live <= count)
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

bool cpu_works() {
  int value = 0;
  sycl::queue(sycl::cpu_selector_v).single_task([out = &value] { *out = 1; }).wait_and_throw();
  return value == 1;
}

/// What a process keeps: a module for each of six kernels, the `device_global`, and the clock's
/// stream and event.
constexpr int kept_objects = 6 + 1 + 2;

/// One run, in which a call fails. After a fault, so does every later one that needs the GPU.
class Trial {
public:
  Trial(int failing_call, Result result) : countdown_(failing_call), result_(result) {}

  void run() {
    stand_in().on_call = [this](const std::string &symbol) { return answer(symbol); };
    const int printed = memfd_create("stderr", 0);
    dup2(printed, STDERR_FILENO);
    Program program;
    program.run();
    errors = program.errors;
    const bool was_found = !sycl::device::get_devices(sycl::info::device_type::gpu).empty();

    Program afterwards;
    if (was_found && result_ != Result::illegal_address)
      afterwards.run();
    errors.insert(errors.end(), afterwards.errors.begin(), afterwards.errors.end());
    EXPECT_TRUE(cpu_works());
    // Without a GPU, each part of the program is refused for the same reason.
    if (!was_found)
      errors.erase(std::unique(errors.begin(), errors.end()), errors.end());

    char text[4096] = "";
    has_leaked =
        result_ != Result::illegal_address && !live_objects_fall_to(kept_objects + is_release());
    if (pread(printed, text, sizeof text - 1, 0) > 0)
      errors.emplace_back(text);
  }

  /// Its object stays with the driver.
  bool is_release() const {
    const auto lock = lock_stand_in();
    return stand_in().live_objects.contains(symbol) || symbol == "cuCtxSetCurrent";
  }

  /// Of the call that failed.
  std::string symbol;
  /// All that the user was told, in any way.
  std::vector<std::string> errors;
  bool has_leaked = false;

private:
  Result answer(const std::string &called) {
    const bool needs_gpu = !called.starts_with("cuGetError") && !called.starts_with("cuCtx");
    if (--countdown_ == 0)
      symbol = called;
    const bool persists = countdown_ < 0 && result_ == Result::illegal_address && needs_gpu;
    return countdown_ == 0 || persists ? result_ : Result::success;
  }

  int countdown_;
  Result result_;
};

void sweep(Result result, void (*check)(const Trial &)) {
  int *calls = static_cast<int *>(
      mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  ASSERT_TRUE(passes_in_child([&] {
    stand_in().on_call = [&](const std::string &) { return ++*calls, Result::success; };
    Program program;
    program.run();
    EXPECT_THAT(program.errors, IsEmpty());
    EXPECT_TRUE(live_objects_fall_to(kept_objects))
        << testing::PrintToString(stand_in().live_objects);
  }));
  ASSERT_GT(*calls, 200);
  testing::Test::RecordProperty("calls", *calls);
  for (int call = 1; call <= *calls; ++call)
    EXPECT_TRUE(passes_in_child([&] {
      Trial trial(call, result);
      trial.run();
      SCOPED_TRACE(trial.symbol);
      EXPECT_FALSE(trial.has_leaked) << testing::PrintToString(stand_in().live_objects);
      if (!trial.symbol.empty())
        check(trial);
    })) << "when call "
        << call << " fails";
}

/// Scythe does as well without these: a hint, a short cut and an attribute that old drivers lack.
bool is_dispensable(const std::string &symbol) {
  return symbol == "cuMemPrefetchAsync" || symbol == "cuCtxGetCurrent" ||
         symbol == "cuDeviceGetAttribute";
}

void expect_one_error(const Trial &trial, const testing::Matcher<std::string> &cause) {
  if (trial.errors.empty() && is_dispensable(trial.symbol))
    return;
  EXPECT_THAT(trial.errors, ElementsAre(cause));
  for (const char *for_a_kernel : {"cuLaunch", "cuModuleLoad", "cuModuleGet", "cuFunc"})
    if (trial.symbol.starts_with(for_a_kernel))
      EXPECT_THAT(trial.errors, Each(HasSubstr("kernel '")));
}

TEST(DriverErrors, EachIsReportedOnceAndLeaksNothing) {
  sweep(unknown_error,
        [](const Trial &trial) { expect_one_error(trial, HasSubstr("STAND_IN_ERROR")); });
}

TEST(DriverErrors, SoIsALackOfMemory) {
  sweep(Result::out_of_memory, [](const Trial &trial) {
    // A second attempt may have succeeded.
    if (!trial.errors.empty() || trial.is_release())
      expect_one_error(trial, testing::AnyOf(HasSubstr("STAND_IN_ERROR"), HasSubstr("no room")));
  });
}

TEST(DriverErrors, AFaultAtAnyMomentSparesTheCpu) {
  sweep(Result::illegal_address, [](const Trial &trial) {
    EXPECT_THAT(trial.errors, Each(HasSubstr("cannot use that GPU again")));
  });
}

/// The fault of a kernel is first seen by `notice`.
void expect_blame(void (*notice)(sycl::queue &queue)) {
  EXPECT_TRUE(passes_in_child([&] {
    Program program;
    program.attempt([&] {
      sycl::queue queue = program.make_queue();
      queue.single_task<class Innocent>([] {}).wait();
      queue.single_task<class Guilty>([] {});
      for (const char *symbol : {"cuStreamSynchronize", "cuStreamQuery", "cuMemsetD8Async"})
        stand_in().results[symbol] = Result::illegal_address;
      notice(queue);
    });
    EXPECT_THAT(program.errors,
                ElementsAre(AllOf(HasSubstr("Guilty'"), Not(HasSubstr("Innocent")))));
  }));
}

TEST(DriverErrors, AFaultNamesItsKernelOnceWhoeverSeesItFirst) {
  expect_blame([](sycl::queue &) {});
  expect_blame([](sycl::queue &queue) { queue.wait_and_throw(); });
  expect_blame([](sycl::queue &queue) { EXPECT_TRUE(queue.khr_empty()); });
  expect_blame([](sycl::queue &queue) { queue.memset(sycl::malloc_device(1, queue), 0, 1); });
}

TEST(DriverErrors, ADriverThatShutsDownAbortsNoExit) {
  EXPECT_TRUE(passes_in_child([] {
    // It is older than the first use, so it runs when the driver would have shut down.
    std::atexit([] {
      if (const auto lock = lock_stand_in())
        stand_in().results["cuLaunchKernel"] = Result::shut_down;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      Program program;
      program.attempt([&] { program.make_queue().single_task([] {}); });
      _exit(!testing::Value(program.errors, ElementsAre(HasSubstr("has shut down for the exit"))));
    });
    std::thread([queue = sycl::queue()]() mutable {
      while (true)
        queue.single_task([] {}).wait();
    }).detach();
    std::exit(1);
  }));
}

} // namespace
} // namespace scythe::test
