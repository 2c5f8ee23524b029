// Which code runs a kernel, with hand-made images in the place of the compiler's.

#include "support.hpp"

#include "backends/cpu/machine.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <atomic>
#include <cstring>

namespace scythe::backend {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// The closure. An image adds its level for each item, and the host function adds 1.
struct Tally {
  std::atomic<std::uint64_t> *total;
  void operator()() const { ++*total; }
};

template <unsigned Level>
void count_items(const void *closure, const abi::LaunchContext *context, std::uint64_t first,
                 std::uint64_t last, void *, void *) {
  const std::uint64_t size = context->local_size[0];
  const std::uint64_t items = std::min(last * size, context->global_size[0]) - first * size;
  *static_cast<const Tally *>(closure)->total += Level * items;
}

class PathChoice : public testing::Test {
protected:
  void SetUp() override {
    if (cpu::instruction_set_level() < 3)
      GTEST_SKIP() << "this processor lacks AVX2";
  }

  std::uint64_t run(const char *path, std::size_t items = 1) {
    const std::unique_ptr<Device> device = make_device(path, "2");
    const KernelRegistration registration{&module, 0};
    const auto kernel = device->prepare(
        abi::KernelOf<Tally, Tally, abi::KernelKind::range, 1>::get(), "tally", {&registration, 1});
    std::atomic<std::uint64_t> total = 0;
    const Tally tally{&total};
    device->create_stream()->launch(
        {.kernel = kernel.get(), .closure = &tally, .global_size = {items, 1, 1}});
    return total;
  }

  abi::CpuKernel v3{count_items<3>, 0, 0};
  abi::CpuKernel v4{count_items<4>, 0, 0};
  abi::Image images[2] = {{"x86-64-v3", &v3, sizeof v3}, {"x86-64-v4", &v4, sizeof v4}};
  abi::KernelCode code[2] = {};
  abi::KernelDescriptor descriptor{nullptr, "tally", code, nullptr, 0, 0, 0, {}};
  abi::ModuleDescriptor module{abi::format_magic, abi::format_version, 1, 2, &descriptor, images};
};

TEST_F(PathChoice, TakesTheBestLevelUnlessCapped) {
  EXPECT_EQ(run(""), cpu::instruction_set_level());
  EXPECT_EQ(run(" Reference "), 1U);
  const Variable cap("SCYTHE_CPU_TARGET", "x86-64-v3");
  EXPECT_EQ(run("tuned"), 3U);
}

TEST_F(PathChoice, FallsBackWithOneNoticeUnlessTheTunedPathIsDemanded) {
  static int repeats = 0; // A notice is given once in a process.
  const std::string obstacle = "it calls 'rand' on line " + std::to_string(++repeats);
  code[1].unsupported = obstacle.c_str();
  EXPECT_EQ(run(""), 3U);
  code[0] = code[1];
  EXPECT_THAT([&] { run("tuned"); }, ThrowsMessage<Error>(HasSubstr("it calls 'rand'")));

  testing::internal::CaptureStderr();
  EXPECT_EQ(run(""), 1U);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("kernel 'tally'"));
  testing::internal::CaptureStderr();
  EXPECT_EQ(run(""), 1U);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(PathChoice, ADebugBuildTakesTheReferencePathUnlessItExpectsLockstep) {
  descriptor.flags = abi::prefers_reference_path;
  EXPECT_EQ(run(""), 1U);
  EXPECT_GE(run("tuned"), 3U);
  descriptor.flags |= abi::expects_lockstep;
  EXPECT_GE(run(""), 3U);
}

TEST_F(PathChoice, RunsARangeAboveTwoToThe32) {
  v4 = v3;
  constexpr std::size_t items = (std::size_t{1} << 33) + 5;
  EXPECT_EQ(run("tuned", items), 3 * items);
}

TEST_F(PathChoice, GivesPrivateMemoryAStackThatFitsOrRefuses) {
  constexpr std::size_t bytes = 20 << 20; // More than a thread's usual stack.
  v3.run = [](const void *closure, const abi::LaunchContext *, std::uint64_t, std::uint64_t, void *,
              void *) {
    volatile char array[bytes];
    for (std::size_t index = 0; index < bytes; index += 4096)
      array[index] = 9;
    *static_cast<const Tally *>(closure)->total = array[0];
  };
  v3.stack_bytes = bytes;
  v4 = v3;
  EXPECT_EQ(run("tuned"), 9U);
  v3.stack_bytes = v4.stack_bytes = 1 << 30;
  EXPECT_THAT([&] { run("tuned"); }, ThrowsMessage<Error>(HasSubstr("private memory")));
}

TEST(CpuSettings, ABadValueIsRefusedByName) {
  EXPECT_THAT([] { make_device("fast")->create_stream(); },
              ThrowsMessage<Error>(HasSubstr("SCYTHE_CPU_PATH is 'fast'")));
  for (const char *threads : {"0", "-2", "many", "3x", "99999999999"})
    EXPECT_THAT([&] { make_device("", threads)->create_stream(); },
                ThrowsMessage<Error>(HasSubstr("SCYTHE_THREADS")));
  const Variable cap("SCYTHE_CPU_TARGET", "avx2");
  EXPECT_THAT([] { make_device("")->create_stream(); },
              ThrowsMessage<Error>(HasSubstr("SCYTHE_CPU_TARGET is 'avx2'")));
}

} // namespace
} // namespace scythe::backend
