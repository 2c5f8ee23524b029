#include "backends/cpu/root/phases.hpp"

#include "backends/cpu/reference/attendance.hpp"

namespace scythe::backend::cpu {

Phases::Phases(const KernelRun &run, unsigned threads)
    : run_(run), strands_(std::min<std::uint64_t>({run.units(), run.max_threads(), threads})) {}

void Phases::run(Chunks &strands) const noexcept {
  strands.for_each([this](std::uint64_t first, std::uint64_t last) {
    for (std::uint64_t index = first; index < last; ++index)
      if (!run_.attempt([&] { run_strand(index); }))
        is_broken_ = true;
  });
}

void Phases::run_strand(std::uint64_t index) const {
  std::unique_ptr<Strand> &strand = strands_[index];
  if (!is_first_)
    return strand->resume_all();

  strand = run_.kernel->tuned != nullptr ? make_tuned_strand(run_) : make_reference_strand(run_);
  const auto start_of = [this](std::uint64_t unit) {
    return unit * (run_.units() / units()) + std::min(unit, run_.units() % units());
  };
  for (std::uint64_t group = start_of(index); group < start_of(index + 1); ++group)
    strand->start(group);
}

bool Phases::advance() {
  is_first_ = false;
  if (run_.kernel->is_checked && !is_broken_) {
    std::vector<const Item *> waiting;
    for (const std::unique_ptr<Strand> &strand : strands_)
      strand->list_waiting(waiting);
    check_root_barrier(run_, waiting);
  }
  return !is_broken_ && std::ranges::any_of(strands_, &Strand::has_waiting_groups);
}

} // namespace scythe::backend::cpu
