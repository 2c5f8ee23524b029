#pragma once

#include "backends/cpu/root/strand.hpp"

namespace scythe::backend::cpu {

/// A launch whose work-groups may meet at root barriers. In each phase every group runs as far as
/// its next one, so no thread ever waits for a group, and one thread can run any number of them.
/// The units of work are strands, each with its own run of consecutive groups.
class Phases {
public:
  Phases(const KernelRun &run, unsigned threads);

  std::uint64_t units() const { return strands_.size(); }
  /// Runs these strands' part of the current phase. Failures go to the error record.
  void run(Chunks &strands) const noexcept;
  /// Goes on to the next phase. False if there is none.
  bool advance();

private:
  void run_strand(std::uint64_t index) const;

  const KernelRun &run_;
  bool is_first_ = true;
  mutable std::vector<std::unique_ptr<Strand>> strands_;
  mutable std::atomic<bool> is_broken_{false};
};

} // namespace scythe::backend::cpu
