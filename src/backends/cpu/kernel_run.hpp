#pragma once

#include "backends/cpu/kernel.hpp"
#include "backends/cpu/memory.hpp"
#include "backends/cpu/threads/chunks.hpp"
#include "backends/cpu/threads/floating_point_mode.hpp"

namespace scythe::backend::cpu {

/// One launch of a kernel, on either path. Its units of work are work-groups.
struct KernelRun {
  /// `closure` is a lasting copy of the launch's own.
  KernelRun(const Launch &launch, const void *closure, abi::ErrorRecord &error, unsigned threads);

  std::uint64_t units() const;
  /// How many threads may call `run`.
  unsigned max_threads() const;
  /// Failures go to the error record.
  void run(Chunks &groups) const noexcept;

  /// Calls `work` in the kernel's floating-point mode. If it throws, fails and returns false.
  template <typename Work> bool attempt(Work work) const noexcept {
    const FloatingPointMode mode(kernel->flushes_denormals);
    try {
      work();
      return true;
    } catch (const std::bad_alloc &) {
      fail("there is not enough memory for a work-group");
    } catch (const std::exception &error) {
      fail(error.what());
    }
    return false;
  }

  // What one work-group needs on the tuned path.
  void *reserve_local_memory(Buffer &buffer) const;
  void *reserve_scratch(Buffer &buffer) const;

  /// Does nothing if the launch has failed already.
  void fail(std::string_view message) const;

  const PreparedKernel *kernel;
  const void *closure;
  /// Those of its local accessors.
  std::size_t local_bytes;
  const LocalGap *last_gap;
  abi::LaunchContext context{};
};

} // namespace scythe::backend::cpu
