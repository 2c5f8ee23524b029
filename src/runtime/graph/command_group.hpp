// What a `sycl::handler` has been told. It lives on the stack of `queue::submit`.
#pragma once

#include "runtime/graph/arguments.hpp"
#include "runtime/graph/queue.hpp"
#include "runtime/kernels/constants.hpp"
#include "runtime/memory/access.hpp"

namespace scythe::runtime {

using sycl::ext::oneapi::experimental::node_type;

struct OwnScratch;

class CommandGroup {
public:
  /// With a graph, the group becomes one of its nodes.
  CommandGroup(Queue &queue, std::shared_ptr<ModifiableGraph> graph)
      : queue_(queue), sequence_(queue.sequence()), graph_(std::move(graph)) {}
  CommandGroup(const CommandGroup &) = delete;
  CommandGroup &operator=(const CommandGroup &) = delete;
  ~CommandGroup();

  Queue &queue() const { return queue_; }

  void depend_on(Event event);
  /// Returns the offset. A size that overflows saturates, and is refused with the launch.
  std::size_t reserve_local_memory(std::size_t bytes, std::size_t alignment);
  LaunchDemands &demands() { return demands_; }

  // A group has one command: a second call of any of these throws.

  void set_action(Action action);
  /// The same for a kernel, without the copies. The caller gives the launch its shape.
  backend::Launch &set_launch(const abi::Kernel &kernel);
  /// Its closure is made of the arguments.
  void set_native_launch(KernelLaunch request, std::shared_ptr<const void> key);
  void set_host_work(Command::HostWork work);
  void set_barrier(Sequence sequence);
  void set_graph(std::shared_ptr<ExecutableGraph> graph);

  /// Orders the command on a queue that would not.
  void order_as(Sequence sequence);
  /// For a command whose action does not show what it is.
  void describe_as(node_type type) { type_ = type; }
  void ask_for_times() { operation_.is_timed = true; }

  /// `parameter` is null unless the value came from one.
  void set_argument(int index, Argument value, std::shared_ptr<const Parameter> parameter);
  void *reduction_scratch(std::size_t bytes);

  /// Room for the closure or the pattern of the action.
  void *reserve_payload(std::size_t bytes, std::size_t alignment);

  /// Makes the command wait for the buffer and find it up to date. Returns its address there.
  void *require(Access &access);
  const std::vector<std::shared_ptr<Access>> &accesses() const { return accesses_; }
  /// Device accessors, too, will find their buffers on the host.
  void run_on_host() { runs_on_host_ = true; }
  void keep_until_complete(std::shared_ptr<const void> memory) { kept_ = std::move(memory); }

  /// Host work that follows the command, and that its event waits for.
  void add_epilogue(Command::HostWork work) { epilogues_.push_back(std::move(work)); }

  /// Specialization constants come from the handler or from a bundle, never from both.
  Constants &own_constants();
  void use_constants_of_bundle(const Constants &constants);
  void send_constants_to(sycl::detail::ConstantTable *slot) { constants_slot_ = slot; }

  // During a capture, the accessors that this thread copies are going into the command's closure.

  static CommandGroup *capturing();
  void begin_capture();
  /// The address for such a copy.
  void *bind(const Access &access) noexcept;
  /// Whether `slot` is in the kernel's closure, where it will be told the memory's place.
  bool bind_local_memory(const std::shared_ptr<Parameter> &memory, const void *slot) noexcept;
  /// Throws if a `bind` failed.
  void end_capture();
  bool launches_kernel() const { return std::holds_alternative<KernelLaunch>(operation_.action); }

  bool makes_node() const { return graph_ != nullptr; }

  // The group ends with one of these.

  /// Runs the command, or records it.
  Event submit();
  std::shared_ptr<Alternatives> take_work();

private:
  void claim_command();
  /// Completes the command, and checks it.
  void finish();
  Scratch &scratch();
  Place place_of(const Access &access) const;
  Event submit_with_buffers();
  Event submit_to_lane();
  Event submit_epilogues(const Event &command);

  void join_recording(const Node &dependency);
  void check_recordable() const;
  Event record();

  Queue &queue_;
  Sequence sequence_;
  std::shared_ptr<ModifiableGraph> graph_;
  node_type type_ = node_type::empty;
  bool has_command_ = false;
  Operation operation_;
  Command::HostWork host_work_;
  std::size_t local_bytes_ = 0;
  const backend::LocalGap *last_gap_ = nullptr;
  LaunchDemands demands_;
  std::shared_ptr<ExecutableGraph> executable_;

  Arguments arguments_;
  std::vector<Binding> bindings_;
  std::shared_ptr<OwnScratch> own_scratch_;
  bool reduces_ = false;
  bool is_native_ = false;

  std::vector<std::shared_ptr<Access>> accesses_;
  bool runs_on_host_ = false;
  std::exception_ptr capture_error_;
  std::shared_ptr<const void> kept_;

  std::vector<Command::HostWork> epilogues_;

  Constants constants_;
  bool uses_bundle_ = false;
  sycl::detail::ConstantTable *constants_slot_ = nullptr;

  Events dependencies_;
  /// The latest dependency on the queue's own stream. Only host work has to wait for it.
  Ticket own_dependency_ = 0;

  /// As much as a kernel may capture on any GPU, so that no launch there allocates.
  std::array<std::byte, 4096> small_payload_;
  std::vector<std::byte> large_payload_;
};

} // namespace scythe::runtime
