// Lends `WorkGroup`s to launches, and keeps them in between for their stacks.

#include "backends/cpu/reference/work_group.hpp"
#include "backends/cpu/root/strand.hpp"

#include <list>
#include <mutex>

namespace scythe::backend::cpu {
namespace {

/// What is on it belongs to no thread, so there are only as many as have run at once.
class Shelf {
public:
  static Shelf &get() {
    static Shelf &shelf = *new Shelf; // Kernels can still run during exit.
    return shelf;
  }

  void take(std::list<WorkGroup> &hand) {
    const std::lock_guard guard(mutex_);
    if (idle_.empty())
      idle_.emplace_front();
    hand.splice(hand.begin(), idle_, idle_.begin());
  }

  void put(std::list<WorkGroup> &hand) {
    const std::lock_guard guard(mutex_);
    idle_.splice(idle_.begin(), hand);
  }

private:
  std::mutex mutex_;
  std::list<WorkGroup> idle_;
};

class Loan final : public Strand {
public:
  explicit Loan(const KernelRun &run) {
    Shelf::get().take(hand_);
    hand_.front().prepare(run);
  }
  Loan(const Loan &) = delete;
  Loan &operator=(const Loan &) = delete;
  ~Loan() override {
    if (!has_waiting_groups())
      Shelf::get().put(hand_);
  }

  void start(std::uint64_t group) override { hand_.front().start(group); }
  void resume_all() override { hand_.front().resume_all(); }
  bool has_waiting_groups() const override { return hand_.front().has_waiting_groups(); }
  void list_waiting(std::vector<const Item *> &items) const override {
    hand_.front().list_waiting(items);
  }

private:
  /// A list of one, so that giving it back cannot fail.
  std::list<WorkGroup> hand_;
};

} // namespace

void run_reference_groups(const KernelRun &run, Chunks &groups) {
  Loan loan(run);
  groups.for_each([&](std::uint64_t first, std::uint64_t last) {
    for (std::uint64_t id = first; id < last; ++id)
      loan.start(id);
  });
}

std::unique_ptr<Strand> make_reference_strand(const KernelRun &run) {
  return std::make_unique<Loan>(run);
}

} // namespace scythe::backend::cpu
