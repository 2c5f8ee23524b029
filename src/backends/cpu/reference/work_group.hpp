// The reference path: a kernel runs as the ordinary host function it is.
#pragma once

#include "backends/cpu/kernel_run.hpp"
#include "backends/cpu/memory.hpp"
#include "backends/cpu/threads/fiber.hpp"

#include <compare>
#include <deque>
#include <map>

namespace scythe::backend::cpu {

/// A group's fibers can take 2,048 mappings, and by default Linux allows a process 65,530.
inline constexpr unsigned max_reference_threads = 16;

/// Runs the work-groups that this thread gets.
void run_reference_groups(const KernelRun &run, Chunks &groups);

/// One level of a work-item's place in the program: see `__scythe_mark_step`.
struct Step {
  std::uint32_t index = 0;
  std::uint64_t repeats = 0;
  /// See `__scythe_mark_call`.
  const char *site = nullptr;

  auto operator<=>(const Step &other) const {
    return std::pair(index, repeats) <=> std::pair(other.index, other.repeats);
  }
  bool operator==(const Step &other) const { return std::is_eq(*this <=> other); }
};

struct Item;

/// A lane's part in a sub-group operation.
struct Collective {
  /// Gives each lane its `result`. An absent lane is null.
  void (*resolve)(std::span<Item *const> lanes) = nullptr;
  /// Tells apart the operations that one `resolve` serves.
  std::uint32_t variant = 0;
  /// The lanes to wait for, wherever they are. Zero means those that are at the same call.
  std::uint32_t members = 0;
  std::uint64_t operand = 0;
  const void *return_address = nullptr;
  std::uint64_t result = 0;
};

struct Item {
  enum class State { unstarted, ready, at_collective, at_barrier, returned };

  State state = State::unstarted;
  std::uint32_t linear_id = 0;
  std::array<std::uint32_t, 3> local_id{};
  std::uint32_t atomic_count = 0;
  Fiber *fiber = nullptr;
  /// From the kernel's entry inwards. Lanes in lockstep would reach lesser places first.
  std::vector<Step> place;
  Collective collective;
  /// What its fiber held, while its group is set aside.
  std::vector<std::byte> frames;
};

/// All that a work-group takes with it when it is set aside at a root barrier.
struct GroupState {
  std::array<std::uint64_t, 3> id{};
  std::vector<Item> items;
  Buffer local_memory;
  std::map<const void *, Buffer> group_memory;
};

/// Runs one work-group at a time, on one thread. Items run one after another on one fiber, and
/// another fiber is taken only when an item blocks.
class WorkGroup {
public:
  /// Null outside a kernel.
  static WorkGroup *current() { return current_; }
  /// Aborts outside a kernel, saying that `operation` needs one.
  static WorkGroup &inside(const char *operation);

  void prepare(const KernelRun &run);
  // As in a `Strand`.
  void start(std::uint64_t linear_id);
  void resume_all();
  bool has_waiting_groups() const { return !waiting_.empty(); }
  void list_waiting(std::vector<const Item *> &items) const;

  // The rest serves the builtins, on behalf of the running item.
  const abi::LaunchContext &context() const { return run_->context; }
  std::uint32_t sub_group_size() const { return run_->kernel->sub_group_size; }
  std::uint64_t group_id(std::uint32_t axis) const { return state_.id[axis]; }
  Item &item() const { return *item_; }

  void *local_memory() const { return state_.local_memory.data(); }
  void *group_memory(const void *key, std::size_t size, std::size_t alignment);

  void wait_at_barrier() { block(Item::State::at_barrier); }
  void wait_at_root_barrier();
  std::uint64_t take_part(const Collective &collective);
  /// Under SCYTHE_CHECK, fails the launch unless every lane comes here.
  void expect_whole_sub_group();
  /// Lets the other items run now and then, in case this one is spinning until they do.
  void note_atomic();
  [[noreturn]] void raise(std::string_view message);

private:
  std::uint64_t linear_id() const;
  void make_state();
  void run_to_root_barrier();
  bool advance(std::span<Item> sub_group);
  bool release_first_collective(std::span<Item> sub_group);
  bool release_barrier();
  void switch_to(Item &item);
  Fiber &take_fiber();
  void run_items() noexcept;
  void block(Item::State state);

  static inline thread_local WorkGroup *current_ = nullptr;

  const KernelRun *run_ = nullptr;
  GroupState state_;
  bool is_at_root_barrier_ = false;
  std::vector<GroupState> waiting_;
  /// The last group of a `range` kernel's row may have fewer.
  std::span<Item> items_;
  Item *item_ = nullptr;
  std::size_t stack_bytes_ = 0;
  std::deque<Fiber> fibers_;
  /// The fiber with the large stack is at the back when a group starts.
  std::vector<Fiber *> idle_fibers_;
};

} // namespace scythe::backend::cpu
