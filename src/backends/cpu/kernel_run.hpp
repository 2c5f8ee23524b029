#pragma once

#include "backends/cpu/kernel.hpp"
#include "backends/cpu/threads/chunks.hpp"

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

  /// Does nothing if the launch has failed already.
  void fail(std::string_view message) const;

  const PreparedKernel *kernel;
  const void *closure;
  /// Those of its local accessors.
  std::size_t local_bytes;
  abi::LaunchContext context{};
};

} // namespace scythe::backend::cpu
