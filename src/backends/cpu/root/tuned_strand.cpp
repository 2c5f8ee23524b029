#include "backends/cpu/reference/work_group.hpp"
#include "backends/cpu/root/strand.hpp"

#include <utility>

namespace scythe::backend::cpu {
namespace {

class TunedStrand final : public Strand {
public:
  /// The one whose group this thread is running, or null.
  static inline thread_local TunedStrand *current = nullptr;

  explicit TunedStrand(const KernelRun &run)
      : run_(run), fiber_(run.kernel->tuned->stack_bytes + least_item_stack_bytes) {}

  void start(std::uint64_t group) override {
    id_ = group;
    local_memory_ = run_.reserve_local_memory(group_.local_memory);
    run_.reserve_scratch(group_.scratch);
    visit([this] {
      fiber_.start([](void *self) noexcept { static_cast<TunedStrand *>(self)->run_group(); },
                   this);
    });
  }

  void resume_all() override {
    for (Group &group : std::exchange(waiting_, {})) {
      group_ = std::move(group);
      fiber_.restore(group_.frames);
      visit([this] { fiber_.resume(); });
    }
  }

  bool has_waiting_groups() const override { return !waiting_.empty(); }

  void wait_at_root_barrier() {
    is_at_barrier_ = true;
    fiber_.pause();
  }

private:
  struct Group {
    Buffer local_memory;
    Buffer scratch;
    std::vector<std::byte> frames;
  };

  void run_group() const {
    run_.kernel->tuned->run(run_.closure, &run_.context, id_, id_ + 1, local_memory_,
                            group_.scratch.data());
  }

  template <typename Enter> void visit(Enter enter) {
    current = this;
    enter();
    current = nullptr;
    _mm_sfence();
    if (!std::exchange(is_at_barrier_, false))
      return;
    fiber_.save(group_.frames);
    waiting_.push_back(std::exchange(group_, {}));
  }

  const KernelRun &run_;
  Fiber fiber_;
  // Those of the group which is starting.
  std::uint64_t id_ = 0;
  void *local_memory_ = nullptr;

  Group group_;
  bool is_at_barrier_ = false;
  std::vector<Group> waiting_;
};

} // namespace

std::unique_ptr<Strand> make_tuned_strand(const KernelRun &run) {
  return std::make_unique<TunedStrand>(run);
}

} // namespace scythe::backend::cpu

// Lowered code calls it once for a whole group; on the reference path each work-item does.
void __scythe_root_barrier() noexcept {
  using namespace scythe::backend::cpu;
  if (TunedStrand *strand = TunedStrand::current)
    strand->wait_at_root_barrier();
  else
    WorkGroup::inside("a barrier").wait_at_root_barrier();
}
