#pragma once

#include "backends/cuda/discover.hpp"
#include "stand_in.hpp"

#include <scythe/abi/ptx_image.hpp>

#include <gmock/gmock.h>

#include <utility>

namespace scythe::test {

using backend::Error;
using backend::MemoryKind;
using backend::cuda::Result;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The registration of one kernel, whose texts are "old" for sm_75 and "new" for sm_80.
struct Program {
  struct {
    abi::PtxKernel row{{{75, sizeof row}, {80, sizeof row + 4}}, sizeof row + 8, 0, 1};
    char strings[12] = "old\0new\0k";
  } ptx;
  abi::Image image{"sm_75", &ptx, sizeof ptx};
  abi::KernelCode code{};
  abi::KernelDescriptor descriptor{nullptr, "k", &code, nullptr, 0, 0, 0, {}};
  abi::ModuleDescriptor module{abi::format_magic, abi::format_version, 1, 1, &descriptor, &image};
};

class CudaBackend : public testing::Test {
protected:
  CudaBackend() { stand_in() = {}; }

  backend::Device &device() {
    if (platform.devices.empty())
      platform = backend::discover_cuda();
    return *platform.devices.at(0);
  }

  std::unique_ptr<backend::Kernel> prepare(abi::KernelKind kind, unsigned dimensions = 1) {
    const backend::KernelRegistration registration{&program.module, 0};
    return device().prepare({nullptr, nullptr, "", 1, 1, kind, dimensions}, "blur",
                            {&registration, 1});
  }

  /// The calls since this was last asked.
  static std::vector<std::string> calls() { return std::exchange(stand_in().calls, {}); }

  static auto fails_with(Error::Kind kind, const std::string &text) {
    return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::kind, kind),
                                                 testing::Property(&Error::what, HasSubstr(text))));
  }

  Program program;
  backend::Platform platform;
};

} // namespace scythe::test
