#pragma once

#include "backends/cpu/discover.hpp"

#include <scythe/abi/builtins.hpp>

#include <gmock/gmock.h>

#include <cstdlib>
#include <optional>

namespace scythe::backend {

/// Sets a variable of the environment for a while.
class Variable {
public:
  Variable(const char *name, const char *value) : name_(name) {
    if (const char *former = std::getenv(name))
      former_ = former;
    setenv(name, value, 1);
  }
  Variable(const Variable &) = delete;
  Variable &operator=(const Variable &) = delete;
  ~Variable() { former_ ? setenv(name_, former_->c_str(), 1) : unsetenv(name_); }

private:
  const char *name_;
  std::optional<std::string> former_;
};

inline std::unique_ptr<Device> make_device(const char *path, const char *threads = "4") {
  const Variable path_variable("SCYTHE_CPU_PATH", path);
  const Variable threads_variable("SCYTHE_THREADS", threads);
  return std::move(discover_cpu().devices.front());
}

using Size = std::array<std::size_t, 3>;

/// Launches lambdas on the reference path, with four threads on any machine.
class CpuTest : public testing::Test {
protected:
  static Device &device() {
    static const std::unique_ptr<Device> device = make_device("reference");
    return *device;
  }

  template <abi::KernelKind Kind, typename Body>
  Ticket submit(Stream &target, Launch launch, const Body &body) {
    kernels.push_back(device().prepare(abi::KernelOf<Body, Body, Kind, 3>::get(), "probe", {}));
    launch.kernel = kernels.back().get();
    launch.closure = &body;
    return target.launch(launch);
  }

  template <typename Body> Ticket submit_task(Stream &target, const Body &body) {
    return submit<abi::KernelKind::single_task>(target, {}, body);
  }

  template <typename Body> void run_range(Size global, const Body &body) {
    stream->wait(submit<abi::KernelKind::range>(*stream, {.global_size = global}, body));
  }

  template <typename Body> void run_groups(Size global, Size local, const Body &body) {
    const Launch launch{.global_size = global, .local_size = local, .local_bytes = 4096};
    stream->wait(submit<abi::KernelKind::nd_range>(*stream, launch, body));
  }

  std::vector<std::unique_ptr<Kernel>> kernels;
  std::unique_ptr<Stream> stream = device().create_stream();
};

} // namespace scythe::backend
