#include "support.hpp"

namespace scythe::test {
namespace {

using backend::RowCopy;
using backend::RowFill;
using backend::Step;

class CudaGraph : public CudaBackend {
protected:
  ~CudaGraph() override { device().deallocate(MemoryKind::device, memory, 64); }

  Step launch_after(std::vector<std::size_t> earlier) {
    return {backend::Launch{kernel.get(), this}, std::move(earlier)};
  }

  /// The calls that start work.
  static std::vector<std::string> commands() {
    std::vector<std::string> all = calls();
    std::erase(all, "cuPointerGetAttributes");
    return all;
  }

  std::unique_ptr<backend::Kernel> kernel = prepare(abi::KernelKind::single_task);
  std::unique_ptr<backend::Stream> stream = device().create_stream();
  char *memory = static_cast<char *>(device().allocate(MemoryKind::device, 64, 4));
  const std::byte pattern[1]{};
};

TEST_F(CudaGraph, IsOneCallToReplay) {
  const auto graph = device().make_graph({launch_after({}),
                                          {RowFill{memory, pattern, 8}, {0}},
                                          {RowCopy{memory + 16, memory + 32, 8}, {0}},
                                          launch_after({1, 2})});
  EXPECT_THAT(calls(), Contains("cuLaunchKernel").Times(2));
  EXPECT_NE(stream->replay(*graph), 0U);
  EXPECT_THAT(calls(), ElementsAre("cuGraphLaunch"));
}

TEST_F(CudaGraph, IsCutAroundPageableMemory) {
  char pageable[8] = {};
  const auto graph = device().make_graph(
      {launch_after({}), {RowCopy{pageable, memory, 8}, {0}}, launch_after({0, 1})});
  calls();
  stream->replay(*graph);
  EXPECT_THAT(commands(), ElementsAre("cuGraphLaunch", "cuMemcpyAsync", "cuGraphLaunch"));
}

TEST_F(CudaGraph, EndsItsCaptureWhenAStepFails) {
  stand_in().results = {{"cuLaunchKernel", Result::out_of_memory}};
  EXPECT_THAT([&] { device().make_graph({launch_after({})}); },
              fails_with(Error::Kind::memory_allocation, "launch kernel 'blur'"));
  EXPECT_THAT(calls(), Contains("cuStreamEndCapture").Times(1));
}

TEST_F(CudaGraph, RowsAreOneCall) {
  calls();
  stream->fill_rows({memory, pattern, 3, {4, 1, 4}});
  stream->copy_rows({memory + 32, memory, 3, {2, 2, 4, 12}, {2, 2, 4, 8}});
  EXPECT_THAT(commands(), ElementsAre("cuMemsetD2D8Async", "cuMemcpy3DAsync_v2"));
}

} // namespace
} // namespace scythe::test
