#include "backends/cpu/command_list.hpp"

#include "backends/cpu/root/phases.hpp"

#include <chrono>
#include <cstring>
#include <limits>
#include <utility>

namespace scythe::backend::cpu {
namespace {

/// A long burst of commands must not hold its memory for ever.
constexpr std::size_t max_spare_commands = 4096;

} // namespace

CommandList::~CommandList() {
  wait_for_all();
  pool_.finish(leading_);
}

Ticket CommandList::submit_first_spare(std::unique_lock<SpinLock> &guard) {
  const bool was_idle = pending_.empty();
  pending_.splice(pending_.end(), spare_, spare_.begin());
  const Ticket ticket = ++submitted_;
  guard.unlock();
  if (was_idle)
    offer_lead();
  return ticket;
}

void CommandList::offer_lead() {
  pool_.offer(leading_, 1);
  changed_.notify();
}

void CommandList::wait(Ticket ticket) {
  if (!pool_.welcomes_this_thread())
    return changed_.await([&] { return is_complete(ticket); });

  // A later command may itself be waiting for this thread, so never join in one.
  const auto is_needed = [&] { return !is_complete(ticket); };
  for (Stage::Showing seen = 0; is_needed();) {
    pool_.try_join(leading_, is_needed, [&] { lead_until(ticket); });
    pool_.try_join(sharing_, is_needed, [&] { sharing_.run(); });
    pool_.try_attend(sharing_, seen, is_needed);
    changed_.await([&] {
      return !is_needed() || leading_.is_offered() || sharing_.is_offered() ||
             pool_.is_staged(sharing_, seen);
    });
  }
}

void CommandList::wait_for_all() {
  std::unique_lock guard(lock_);
  const Ticket last = submitted_;
  guard.unlock();
  wait(last);
}

std::vector<Error> CommandList::take_errors() {
  const std::lock_guard guard(lock_);
  return std::exchange(errors_, {});
}

void CommandList::Leading::run() noexcept { list.lead_until(std::numeric_limits<Ticket>::max()); }

void CommandList::lead_until(Ticket last) noexcept {
  for (Command *command = first_pending(); command != nullptr;) {
    if (is_complete(last))
      return offer_lead();
    std::visit([this](const auto &work) { execute(work); }, command->work);
    command->work = {};
    command = complete_first();
    changed_.notify();
  }
}

Command *CommandList::first_pending() {
  const std::lock_guard guard(lock_);
  return pending_.empty() ? nullptr : &pending_.front();
}

Command *CommandList::complete_first() {
  const std::lock_guard guard(lock_);
  if (spare_.size() < max_spare_commands)
    spare_.splice(spare_.begin(), pending_, pending_.begin());
  else
    pending_.pop_front();
  // Only now, so that a thread that has waited for the command finds it spare.
  ++completed_;
  return pending_.empty() ? nullptr : &pending_.front();
}

template <typename Work> void CommandList::share(const Work &work, unsigned max_threads) {
  const std::uint64_t units = work.units();
  const unsigned threads =
      std::clamp<std::uint64_t>(units, 1, std::min(max_threads, pool_.threads()));
  sharing_.chunks.reset(units, threads);
  if (threads == 1)
    return work.run(sharing_.chunks);

  sharing_.work = &work;
  sharing_.share = [](const void *shared, Chunks &chunks) {
    static_cast<const Work *>(shared)->run(chunks);
  };
  if (max_threads > pool_.threads())
    pool_.offer_to_all(sharing_, threads - 1);
  else
    pool_.offer(sharing_, threads - 1);
  changed_.notify();
  work.run(sharing_.chunks);
  pool_.finish(sharing_);
}

void CommandList::execute(const KernelRun &run) {
  if (run.kernel->may_synchronise_groups) {
    Phases phases(run, pool_.threads());
    do
      share(phases, UINT_MAX);
    while (phases.advance());
  } else {
    share(run, run.max_threads());
  }

  abi::ErrorRecord &record = *run.context.error;
  if (record.raised == 0)
    return;
  const std::string message(record.message, strnlen(record.message, sizeof record.message));
  record = {};
  const std::lock_guard guard(lock_);
  errors_.emplace_back(Error::Kind::kernel, "kernel '" + run.kernel->name + "': " + message);
}

void CommandList::execute(const Stamp &stamp) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  *stamp.nanoseconds = now.count();
}

} // namespace scythe::backend::cpu
