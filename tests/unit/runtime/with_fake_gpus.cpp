// What only several devices, or a look behind the back-end interface, can show.
#include "device/runtime/checks.hpp"
#include "device/runtime/random_graph.hpp"
#include "fake_gpu.hpp"

#include <scythe/abi/descriptor.hpp>

namespace {

thread_local std::size_t heap_allocations = 0;

} // namespace

void *operator new(std::size_t bytes) {
  ++heap_allocations;
  if (void *memory = std::malloc(bytes))
    return memory;
  throw std::bad_alloc();
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, std::size_t) noexcept { std::free(memory); }

namespace {

using scythe::test::fake;
namespace abi = scythe::abi;

// No plugin compiles this file, so its kernels have only the reference path.
[[maybe_unused]] const int path_is_set = setenv("SCYTHE_CPU_PATH", "reference", 1);
[[maybe_unused]] const int selector_is_unset = unsetenv("ONEAPI_DEVICE_SELECTOR");

/// Runs `check` in a process in which the runtime has not started.
#define EXPECT_AFRESH(selector, ...)                                                               \
  GTEST_FLAG_SET(death_test_style, "threadsafe");                                                  \
  EXPECT_EXIT(                                                                                     \
      {                                                                                            \
        setenv("ONEAPI_DEVICE_SELECTOR", selector, 1);                                             \
        __VA_ARGS__;                                                                               \
        std::exit(testing::Test::HasFailure());                                                    \
      },                                                                                           \
      testing::ExitedWithCode(0), "")

TEST(Discovery, AskingForTheCpuStartsNoOtherBackEnd) {
  EXPECT_AFRESH("", sycl::queue{sycl::cpu_selector_v}; sycl::queue{sycl::cpu_selector()};
                EXPECT_EQ(fake.discoveries, 0));
  EXPECT_AFRESH("*:cpu", EXPECT_TRUE(sycl::device().is_cpu()); EXPECT_EQ(fake.discoveries, 0));
}

TEST(Discovery, SelectorIsReadAtFirstUse) {
  EXPECT_AFRESH("cuda:1", EXPECT_EQ(sycl::device().get_info<sycl::info::device::name>(), "Fake 1");
                EXPECT_EQ(sycl::platform::get_platforms().size(), 1U));
  EXPECT_AFRESH("cuda:7", EXPECT_SYCL_ERROR(runtime, "hidden by ONEAPI_DEVICE_SELECTOR=cuda:7",
                                            sycl::queue()));
  EXPECT_AFRESH("cuda", EXPECT_SYCL_ERROR(invalid, "backend:devices", sycl::queue()));
}

TEST(Discovery, ABrokenBackEndHidesOnlyItsOwnDevices) {
  EXPECT_EQ(sycl::device::get_devices().size(), 4U);
  EXPECT_EQ(sycl::device().get_backend(), sycl::backend::ext_oneapi_cuda);
  EXPECT_SYCL_ERROR(runtime, "level_zero: the driver is broken",
                    sycl::device{sycl::accelerator_selector_v});
}

TEST(FilterSelector, CountsTheDevicesThatMatch) {
  using sycl::ext::oneapi::filter_selector;
  const std::vector<sycl::device> all = sycl::device::get_devices();
  EXPECT_EQ(sycl::device(filter_selector("cuda:gpu:1")), all[1]);
  EXPECT_EQ(sycl::device(filter_selector("GPU : 2")), all[2]);
  EXPECT_EQ(sycl::device(filter_selector("hip,cpu")), all[3]);
  EXPECT_SYCL_ERROR(runtime, "no device", sycl::device{filter_selector("cuda:2")});
  EXPECT_SYCL_ERROR(invalid, "'cpu:gpu' is not", filter_selector("cpu:gpu"));
}

TEST(Context, RefusesForeignDevices) {
  const sycl::device cpu(sycl::cpu_selector_v);
  const sycl::context context{sycl::device()};
  EXPECT_SYCL_ERROR(invalid, "share a platform", sycl::context{sycl::device::get_devices()});
  EXPECT_SYCL_ERROR(invalid, "must be in its context", sycl::queue(context, cpu));
  EXPECT_SYCL_ERROR(invalid, "not in the context", sycl::malloc_device(4, cpu, context));
}

TEST(HotPath, AnInOrderLaunchAllocatesNothing) {
  sycl::queue queue(sycl::cpu_selector_v, sycl::property::queue::in_order());
  static thread_local int calls_on_this_thread = 0;
  int calls = 0;
  sycl::event last;
  const auto allocations_of_a_launch = [&] {
    const std::size_t before = heap_allocations;
    last = queue.single_task(last, [count = &calls] { ++*count, ++calls_on_this_thread; });
    last.wait();
    return heap_allocations - before;
  };
  allocations_of_a_launch();
  for (int launch = 1; launch < 2000; ++launch) {
    const bool had_run_one = calls_on_this_thread != 0;
    const std::size_t allocations = allocations_of_a_launch();
    // The waiting thread may run any of them, and makes its workspace when it first does.
    if (had_run_one || calls_on_this_thread == 0)
      ASSERT_EQ(allocations, 0U) << "at launch " << launch;
  }
  EXPECT_EQ(calls, 2000);
}

TEST(Coherence, DataMovesOnlyWhenItMust) {
  sycl::queue queue;
  std::vector<int> data(100, 1);
  const int allocations = fake.allocations;
  fake.bytes_copied = 0;
  {
    sycl::buffer in(data.data(), sycl::range(100));
    sycl::buffer<int> out(100);
    for (int i = 0; i < 3; ++i)
      queue.submit([&](sycl::handler &commands) {
        const sycl::accessor from(in, commands, sycl::read_only);
        const sycl::accessor to(out, commands, sycl::write_only, sycl::no_init);
        commands.single_task([=] { std::copy(from.begin(), from.end(), to.begin()); });
      });
    EXPECT_EQ(fake.bytes_copied, 400U);
    EXPECT_EQ(scythe::test::contents(sycl::buffer<int>(out, 10, 5)), std::vector(5, 1));
  }
  EXPECT_EQ(fake.bytes_copied, 420U);
  EXPECT_EQ(fake.allocations, allocations);
}

TEST(Coherence, RandomCommandsOnFourDevicesMatchRunningThemOneByOne) {
  scythe::test::check_random_graphs(sycl::device::get_devices(), 200);
}

TEST(Errors, OfAHeldBackCommandAreAsynchronous) {
  std::size_t errors = 0;
  sycl::queue queue([&](const sycl::exception_list &list) { errors += list.size(); });
  EXPECT_SYCL_ERROR(invalid, "cannot prefetch", queue.prefetch(&errors, 1));
  scythe::test::Gate gate(queue);
  const sycl::event failed = queue.prefetch(&errors, 1, gate.event());
  gate.open();
  failed.wait_and_throw();
  EXPECT_EQ(errors, 1U);
}

/// Registers a kernel by hand, as the plugin's constructor would.
template <typename Tag> struct Module {
  void operator()(sycl::nd_item<3>) const {}

  struct Registration {
    using Body = sycl::detail::Body<sycl::detail::OverNdRange<3>, Module>;

    abi::KernelDescriptor kernel{&abi::KernelOf<Module, Body, abi::KernelKind::nd_range, 3>::key,
                                 "kernel",
                                 nullptr,
                                 nullptr,
                                 0,
                                 0,
                                 0,
                                 {}};
    abi::ModuleDescriptor module{abi::format_magic, abi::format_version, 1, 0, &kernel, nullptr};

    void load() const { __scythe_register_module(&module); }
    ~Registration() { __scythe_unregister_module(&module); }
  };

  static void launch(sycl::range<3> global = {1, 1, 1}, sycl::range<3> local = {1, 1, 1}) {
    sycl::queue().parallel_for(sycl::nd_range(global, local), Module());
  }
};

TEST(Registry, KernelsLeaveWithTheirModule) {
  using Shared = Module<struct SharedTag>;
  const int kernels = fake.kernels;
  const int forgotten = fake.forgotten_modules;
  const Shared::Registration stays;
  stays.load();
  {
    const Shared::Registration leaves;
    leaves.load();
    Shared::launch();
    Shared::launch();
    EXPECT_EQ(fake.registrations_offered, 2U);
    EXPECT_EQ(fake.kernels, kernels + 1);
  }
  EXPECT_EQ(fake.kernels, kernels);
  EXPECT_EQ(fake.forgotten_modules, forgotten + 1);
  Shared::launch();
  EXPECT_EQ(fake.registrations_offered, 1U);
}

TEST(Registry, Format1EndsBeforeTheAspects) {
  const abi::AspectSet everything{{~0ULL, ~0ULL}};
  using Old = Module<struct OldTag>;
  Old::Registration old;
  old.module.version = 1;
  old.module.aspects = &everything;
  old.load();
  Old::launch();
  EXPECT_EQ(fake.registrations_offered, 1U);

  using Current = Module<struct CurrentTag>;
  Current::Registration current;
  current.module.aspects = &everything;
  current.load();
  EXPECT_SYCL_ERROR(kernel_not_supported, "requires aspect::cpu", Current::launch());
}

TEST(Validation, HoldsALaunchToTheDevicesLimits) {
  using Plain = Module<struct PlainTag>;
  EXPECT_SYCL_ERROR(nd_range, "size {128, 1, 1} exceeds {64, 1024, 1024}",
                    Plain::launch({128, 1, 1}, {128, 1, 1}));
  EXPECT_SYCL_ERROR(nd_range, "count {1, 65536, 1} exceeds", Plain::launch({1, 65536, 1}));
  EXPECT_SYCL_ERROR(kernel_argument, "captures 5000 bytes, and Fake 0 takes at most 4096",
                    sycl::queue().single_task([large = std::array<char, 5000>()] { (void)large; }));

  using Picky = Module<struct PickyTag>;
  Picky::Registration picky;
  picky.kernel.sub_group_size = 16;
  picky.load();
  EXPECT_SYCL_ERROR(kernel_not_supported, "sub-groups of 16, and Fake 0 offers 32",
                    Picky::launch());
  picky.kernel.sub_group_size = 32;
  picky.kernel.work_group_size[0] = 2048;
  EXPECT_SYCL_ERROR(kernel_not_supported, "at most 1024 work-items", Picky::launch());
}

} // namespace
