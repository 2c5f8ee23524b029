#pragma once

#include "backends/cpu/kernel_run.hpp"
#include "backends/cpu/memory.hpp"
#include "backends/cpu/threads/pool.hpp"
#include "backends/cpu/transfers.hpp"

#include <climits>
#include <list>
#include <variant>

namespace scythe::backend::cpu {

class CommandList;

/// Notes the time.
struct Stamp {
  std::shared_ptr<std::uint64_t> nanoseconds;
};

/// Waits for another list.
struct Dependency {
  std::shared_ptr<CommandList> list;
  Ticket ticket;
};

struct Command {
  using Work = std::variant<std::monostate, KernelRun, Copy, Fill, Stamp, Dependency>;

  Work work;
  /// A copy of the closure or of the pattern.
  Buffer payload;
  abi::ErrorRecord error{};
};

/// Commands that run in order. One thread at a time leads: it takes each command in turn, and
/// invites others to share the large ones. Any worker can lead, and so can a thread that waits.
class CommandList {
public:
  explicit CommandList(Pool &pool) : pool_(pool), sharing_(pool.threads()) {}
  /// Waits for the commands.
  ~CommandList();

  /// Appends what `make_work(command)` returns. Commands are reused, so that allocates nothing.
  template <typename MakeWork> Ticket append(MakeWork make_work) {
    std::unique_lock guard(lock_);
    if (spare_.empty())
      spare_.emplace_front();
    spare_.front().work = make_work(spare_.front());
    return submit_first_spare(guard);
  }

  bool is_complete(Ticket ticket) const { return completed_.load() >= ticket; }
  void wait(Ticket ticket);
  void wait_for_all();
  std::vector<Error> take_errors();

private:
  struct Leading final : Task {
    explicit Leading(CommandList &list) : list(list) {}
    void run() noexcept override;
    CommandList &list;
  };

  struct Sharing final : Task {
    explicit Sharing(unsigned threads) : chunks(threads) {}
    void run() noexcept override { share(work, chunks); }
    void (*share)(const void *work, Chunks &chunks) = nullptr;
    const void *work = nullptr;
    Chunks chunks;
  };

  Ticket submit_first_spare(std::unique_lock<SpinLock> &guard);
  void offer_lead();
  void lead_until(Ticket last) noexcept;
  /// Null if there is none.
  Command *first_pending();
  /// Returns the next, without which the caller leads no longer.
  Command *complete_first();
  template <typename Work> void share(const Work &work, unsigned max_threads);

  void execute(std::monostate) {}
  void execute(const KernelRun &run);
  void execute(const Copy &copy) { share(copy, UINT_MAX); }
  void execute(const Fill &fill) { share(fill, UINT_MAX); }
  void execute(const Stamp &stamp);
  void execute(const Dependency &dependency) { dependency.list->wait(dependency.ticket); }

  Pool &pool_;

  alignas(cache_line_bytes) SpinLock lock_;
  /// While it is not empty, `leading_` is on offer or a thread leads.
  std::list<Command> pending_;
  std::list<Command> spare_;
  Ticket submitted_ = 0;
  std::vector<Error> errors_;

  alignas(cache_line_bytes) std::atomic<Ticket> completed_{0};
  /// A command has completed, or there is a task to join.
  Signal changed_;
  Leading leading_{*this};
  Sharing sharing_;
};

} // namespace scythe::backend::cpu
