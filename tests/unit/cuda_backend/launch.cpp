#include "runtime/backend_building.hpp"
#include "support.hpp"

#include <cstring>

namespace scythe::test {
namespace {

using abi::KernelKind;
using Extent = std::array<std::size_t, 3>;

std::uint64_t parameter(const GridLaunch &launch, unsigned index) {
  return *static_cast<const std::uint64_t *>(launch.parameters[index]);
}

TEST_F(CudaBackend, LoadsTheNewestCodeThatTheGpuRuns) {
  for (const auto &[capability, text] : {std::pair{75, "old"}, {80, "new"}, {120, "new"}}) {
    stand_in().capability = capability;
    platform = {};
    prepare(KernelKind::range);
    EXPECT_EQ(stand_in().loaded_ptx, text);
  }
}

TEST_F(CudaBackend, SaysWhyAKernelCannotRun) {
  const auto attempt = [&] { prepare(KernelKind::range); };
  constexpr auto kind = Error::Kind::kernel_not_supported;
  stand_in().results["cuModuleLoadDataEx"] = static_cast<Result>(218);
  EXPECT_THAT(attempt, fails_with(kind, "cannot load kernel 'blur'"));
  stand_in().capability = 61;
  platform = {};
  EXPECT_THAT(attempt, fails_with(kind, "needs sm_75 or later, and this GPU is sm_61"));
  program.code.unsupported = "uses 'long double'";
  EXPECT_THAT(attempt, fails_with(kind, "uses 'long double'"));
  program.image.target = "x86-64-v3";
  EXPECT_THAT(attempt, fails_with(kind, "has no code for NVIDIA GPUs"));
}

TEST_F(CudaBackend, ChecksForCodeWithoutLoadingIt) {
  const backend::KernelRegistration registration{&program.module, 0};
  auto &builder = dynamic_cast<backend::BuildsKernels &>(device());
  EXPECT_TRUE(builder.check_code("blur", {&registration, 1}));
  EXPECT_THAT(calls(), Not(Contains("cuModuleLoadDataEx")));
  program.code.unsupported = "uses 'long double'";
  EXPECT_THROW(builder.check_code("blur", {&registration, 1}), Error);
}

class CudaVariant : public CudaBackend {
protected:
  ~CudaVariant() override {
    for (char *each : {a, b})
      device().deallocate(MemoryKind::device, each, 256);
  }

  std::string code_for(std::array<const void *, 3> closure) {
    const auto kernel = prepare(KernelKind::single_task);
    stream->launch({.kernel = kernel.get(), .closure = &closure});
    return stand_in().loaded_ptx;
  }

  char *a = static_cast<char *>(device().allocate(MemoryKind::device, 256, 16));
  char *b = static_cast<char *>(device().allocate(MemoryKind::device, 256, 16));
  std::unique_ptr<backend::Stream> stream = device().create_stream();
};

TEST_F(CudaVariant, RunsOnlyWhileItsPointersAreApart) {
  constexpr std::uint32_t strings = sizeof(abi::PtxKernel);
  const struct {
    abi::PtxKernel row{{{75, strings}}, strings + 10, abi::ptx_has_variant, 1};
    char text[12] = "any\0apart\0k";
    abi::PtxVariant variant{{{{75, strings + 4}}, strings + 10, 0, 1}, 3};
    abi::PtxPointer pointers[3] = {{0, 1}, {8, 0}, {16, 0}};
  } ptx;
  program.image = {"sm_75", &ptx, sizeof ptx};
  EXPECT_EQ(code_for({a, b, b + 1}), "apart");
  EXPECT_EQ(code_for({a + 256, nullptr, b}), "apart");
  EXPECT_EQ(code_for({a, b, a + 256}), "any");
  EXPECT_EQ(code_for({a, b, &ptx}), "any");
}

TEST_F(CudaVariant, RunsOnlyWhileItsPointersAreAligned) {
  constexpr std::uint32_t strings = sizeof(abi::PtxKernel);
  const struct {
    abi::PtxKernel row{{{75, strings}}, strings + 10, abi::ptx_has_aligned_variant, 1};
    char text[12] = "any\0wider\0k";
    abi::PtxVariant variant{{{{75, strings + 4}}, strings + 10, 0, 1}, 2};
    abi::PtxPointer pointers[2] = {{0, 1}, {8, 0}};
    std::uint32_t aligned_count = 2;
    std::uint32_t aligned[2] = {8, 16};
  } ptx;
  program.image = {"sm_75", &ptx, sizeof ptx};
  EXPECT_EQ(code_for({a + 1, b + 16, nullptr}), "wider");
  EXPECT_EQ(code_for({a, b + 8, b}), "any");
  EXPECT_EQ(code_for({a, b, b + 4}), "any");
  EXPECT_EQ(code_for({a, a + 16, b}), "any");
}

TEST_F(CudaBackend, PassesTheWordsInUseAndThenTheGlobals) {
  int host = 0;
  const int initial = 7;
  const abi::DeviceGlobal global{&host, &initial, sizeof host};
  program.descriptor.globals = &global;
  program.descriptor.global_count = 1;
  program.ptx.row.words = 1U << (abi::ptx_global_offset + 1);
  program.code.static_local_bytes = 128;
  const auto kernel = prepare(KernelKind::nd_range, 2);
  stand_in().on_launch = [&](const GridLaunch &launch) {
    EXPECT_THAT(launch.grid, ElementsAre(4, 3, 1));
    EXPECT_THAT(launch.block, ElementsAre(16, 2, 1));
    EXPECT_EQ(launch.shared_bytes, 168U);
    EXPECT_EQ(launch.parameters[0], &host);
    EXPECT_EQ(parameter(launch, 1), 9U);
    EXPECT_EQ(*reinterpret_cast<const int *>(parameter(launch, 2)), initial);
  };
  device().create_stream()->launch({kernel.get(), &host, {64, 6, 1}, {5, 9, 0}, {16, 2, 1}, 40});
  EXPECT_THAT(calls(), Contains("cuLaunchKernel"));
}

TEST_F(CudaBackend, CoversARangeOfAnySizeOnce) {
  program.ptx.row.words = 7U << abi::ptx_first_id;
  program.ptx.row.items_per_thread = 4;
  const auto kernel = prepare(KernelKind::range, 3);
  for (const Extent &size : {Extent{1, 1, 1}, Extent{1000, 3, 7}, Extent{300, 1 << 21, 2},
                             Extent{1, 1, 1 << 24}, Extent{1ULL << 41, 1, 1}}) {
    std::size_t covered = 0;
    stand_in().on_launch = [&](const GridLaunch &launch) {
      EXPECT_LE(launch.block[0] * launch.block[1] * launch.block[2], abi::ptx_range_block_size);
      std::size_t items = 1;
      for (unsigned axis = 0; axis < 3; ++axis) {
        EXPECT_LE(launch.grid[axis], device().info().max_group_count[axis]);
        const std::size_t span = 1UL * launch.grid[axis] * launch.block[axis] * (axis == 1 ? 4 : 1);
        items *= std::min(span, size[axis] - parameter(launch, 1 + axis));
      }
      covered += items;
    };
    device().create_stream()->launch({kernel.get(), &size, size});
    EXPECT_EQ(covered, size[0] * size[1] * size[2]);
  }
}

TEST_F(CudaBackend, CompilesAgainWithFewerRegistersForALargeGroup) {
  stand_in().max_threads = 512;
  const auto kernel = prepare(KernelKind::nd_range);
  const auto stream = device().create_stream();
  const auto launch = [&](std::size_t size) {
    calls();
    stream->launch({kernel.get(), &size, {size, 1, 1}, {}, {size, 1, 1}});
    return calls();
  };
  EXPECT_THAT(launch(512), ElementsAre("cuLaunchKernel"));
  EXPECT_THAT(launch(1024), Contains("cuModuleLoadDataEx"));
  EXPECT_EQ(stand_in().register_limit, 64U);
  EXPECT_THAT(launch(1024), ElementsAre("cuLaunchKernel"));
}

TEST_F(CudaBackend, GivesASmallLaunchMoreRegistersIfItComesFirst) {
  constexpr std::uint32_t strings = sizeof(abi::PtxKernel);
  const struct {
    abi::PtxKernel row{{{75, strings + 2}}, strings, abi::ptx_loads_in_loop, 1};
    char text[24] = "k\0.entry k(\np\n)\n{}";
  } ptx;
  program.image = {"sm_75", &ptx, sizeof ptx};
  const std::string usual = ptx.text + 2;
  const auto stream = device().create_stream();
  std::unique_ptr<backend::Kernel> kernel;
  const auto loaded_for = [&](std::size_t groups, std::size_t size) {
    stream->launch({kernel.get(), &size, {groups * size, 1, 1}, {}, {size, 1, 1}});
    return std::exchange(stand_in().loaded_ptx, "");
  };

  kernel = prepare(KernelKind::nd_range);
  EXPECT_THAT(calls(), Not(Contains("cuModuleLoadDataEx")));
  EXPECT_EQ(loaded_for(64, 64), ".entry k(\np\n)\n.maxnreg 255\n{}");
  EXPECT_EQ(loaded_for(16, 256), "");
  EXPECT_EQ(loaded_for(65, 256), usual);

  kernel = prepare(KernelKind::nd_range);
  EXPECT_THAT(loaded_for(17, 256), HasSubstr(".maxnreg 128\n"));
  stand_in().max_threads = 512;
  kernel = prepare(KernelKind::nd_range);
  EXPECT_THAT(loaded_for(32, 256), HasSubstr(".maxnreg 128\n"));
  EXPECT_EQ(loaded_for(33, 256), usual);
  stand_in().max_threads = 1024;

  stand_in().private_bytes = 8;
  kernel = prepare(KernelKind::nd_range);
  EXPECT_EQ(loaded_for(64, 256), usual);

  kernel = prepare(KernelKind::nd_range);
  EXPECT_THAT(loaded_for(1, 1024), HasSubstr(".maxnreg 64\n"));

  kernel = prepare(KernelKind::nd_range);
  dynamic_cast<backend::BuildsKernels &>(device()).finish_building(*kernel);
  EXPECT_EQ(std::exchange(stand_in().loaded_ptx, ""), usual);
  EXPECT_EQ(loaded_for(1, 64), "");
}

TEST_F(CudaBackend, GivesASmallLaunchItsOwnTextUnlessThatSpills) {
  constexpr std::uint32_t strings = sizeof(abi::PtxKernel);
  constexpr std::uint32_t flags = abi::ptx_loads_in_loop | abi::ptx_has_small_launch_text;
  const struct {
    abi::PtxKernel row{{{75, strings + 2}}, strings, flags, 1};
    char text[48] = "k\0.entry k(\n)\n{any}\0.entry k(\n)\n{small}";
  } ptx;
  program.image = {"sm_75", &ptx, sizeof ptx};
  const auto loaded_for = [&](std::size_t groups) {
    const auto kernel = prepare(KernelKind::nd_range);
    device().create_stream()->launch({kernel.get(), &groups, {groups * 64, 1, 1}, {}, {64, 1, 1}});
    return stand_in().loaded_ptx;
  };

  EXPECT_EQ(loaded_for(1), ".entry k(\n)\n.maxnreg 255\n{small}");
  EXPECT_EQ(loaded_for(1000), ".entry k(\n)\n{any}");
  stand_in().private_bytes = 8;
  EXPECT_EQ(loaded_for(1), ".entry k(\n)\n.maxnreg 255\n{any}");
}

TEST_F(CudaBackend, LaunchesCooperativelyForARootBarrier) {
  program.descriptor.flags = abi::synchronises_groups;
  program.code.static_local_bytes = 10 << 10;
  const auto kernel = prepare(KernelKind::nd_range);
  EXPECT_EQ(kernel->max_resident_groups(512, 0), 16U * 4);
  EXPECT_EQ(kernel->max_resident_groups(512, 30 << 10), 16U * 2);

  const auto stream = device().create_stream();
  const char closure = 0;
  calls();
  stream->launch({kernel.get(), &closure, {64, 1, 1}, {}, {32, 1, 1}});
  EXPECT_THAT(calls(), ElementsAre("cuLaunchCooperativeKernel"));
}

TEST_F(CudaBackend, ReportsWhatEachLaunchRaisedOnce) {
  program.ptx.row.words = 1U << abi::ptx_error;
  const auto kernel = prepare(KernelKind::single_task);
  const auto stream = device().create_stream();
  int count = 0;
  stand_in().on_launch = [&](const GridLaunch &launch) {
    auto *record = reinterpret_cast<abi::ErrorRecord *>(parameter(launch, 1));
    if (++count % 1000 == 0) {
      record->raised = 1;
      std::strcpy(record->message, std::to_string(count).c_str());
    }
  };
  backend::Ticket last = 0;
  while (count < 2500)
    last = stream->launch({kernel.get(), &count});
  stream->wait(last);
  const std::vector<Error> errors = stream->take_errors();
  ASSERT_EQ(errors.size(), 2U);
  EXPECT_STREQ(errors[0].what(), "kernel 'blur': 1000");
  EXPECT_STREQ(errors[1].what(), "kernel 'blur': 2000");
  EXPECT_THAT(stream->take_errors(), IsEmpty());
}

} // namespace
} // namespace scythe::test
