#pragma once

#include "backends/cpu/kernel_run.hpp"

#include <memory>

namespace scythe::backend::cpu {

struct Item;

/// Runs work-groups in turn on one set of stacks. A group that reaches a root barrier is set aside
/// with its memory and a copy of its frames, so a waiting group costs no thread and no mapping.
class Strand {
public:
  virtual ~Strand() = default;

  /// Runs a group until it has returned or is set aside.
  virtual void start(std::uint64_t group) = 0;
  /// Does likewise for each group that was set aside.
  virtual void resume_all() = 0;
  virtual bool has_waiting_groups() const = 0;
  /// Adds a work-item of each such group, on the path that has work-items.
  virtual void list_waiting(std::vector<const Item *> & /*items*/) const {}
};

std::unique_ptr<Strand> make_tuned_strand(const KernelRun &run);
std::unique_ptr<Strand> make_reference_strand(const KernelRun &run);

} // namespace scythe::backend::cpu
