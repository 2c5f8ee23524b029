#include "runtime/graph/command_group.hpp"

#include "runtime/command_graph/executable_graph.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/local_memory.hpp"
#include "runtime/kernels/validate.hpp"
#include "runtime/native/object.hpp"
#include "runtime/native_arguments.hpp"

namespace scythe::runtime {

namespace {

thread_local CommandGroup *capturing_group = nullptr;

node_type type_of(const Action &action) {
  if (std::holds_alternative<KernelLaunch>(action))
    return node_type::kernel;
  if (std::holds_alternative<Fill>(action))
    return node_type::memfill;
  if (std::holds_alternative<Prefetch>(action))
    return node_type::prefetch;
  return std::holds_alternative<std::monostate>(action) ? node_type::empty : node_type::memcpy;
}

} // namespace

CommandGroup::~CommandGroup() { capturing_group = nullptr; }

void CommandGroup::depend_on(Event event) {
  if (event.source.get() == &queue_.lane()) {
    own_dependency_ = std::max(own_dependency_, event.ticket);
  } else if (event.source) {
    if (const Node *node = event.source->as_node())
      join_recording(*node);
    dependencies_.push_back(without_loan(std::move(event)));
  }
}

std::size_t CommandGroup::reserve_local_memory(std::size_t bytes, std::size_t alignment) {
  return append_local_memory(local_bytes_, last_gap_, bytes, alignment, queue_.device().info());
}

void CommandGroup::claim_command() {
  if (has_command_)
    fail(errc::runtime, "a command group holds one kernel, copy or host task; submit the second "
                        "in a group of its own");
  has_command_ = true;
}

void CommandGroup::set_action(Action action) {
  claim_command();
  type_ = type_of(action);
  operation_.action = std::move(action);
}

backend::Launch &CommandGroup::set_launch(const abi::Kernel &kernel) {
  claim_command();
  type_ = node_type::kernel;
  auto &request = operation_.action.emplace<KernelLaunch>();
  request.kernel = kernel;
  return request.launch;
}

void CommandGroup::set_native_launch(KernelLaunch request, std::shared_ptr<const void> key) {
  set_action(request);
  is_native_ = true;
  kept_ = std::move(key);
}

void CommandGroup::set_host_work(Command::HostWork work) {
  claim_command();
  type_ = node_type::host_task;
  host_work_ = std::move(work);
}

void CommandGroup::set_barrier(Sequence sequence) {
  claim_command();
  type_ = node_type::ext_oneapi_barrier;
  order_as(sequence);
}

void CommandGroup::order_as(Sequence sequence) {
  if (sequence_ == Sequence::independent)
    sequence_ = sequence;
}

void CommandGroup::set_argument(int index, Argument value,
                                std::shared_ptr<const Parameter> parameter) {
  if (parameter && (!graph_ || &queue_ != &graph_->queue()))
    fail(errc::invalid,
         "a dynamic parameter belongs in a group that is given to command_graph::add");
  if (value.access)
    value.set_address(require(*value.access));
  arguments_.set(index, std::move(value), std::move(parameter));
}

void *CommandGroup::reduction_scratch(std::size_t bytes) {
  reduces_ = true;
  return scratch().get(bytes);
}

void *CommandGroup::reserve_payload(std::size_t bytes, std::size_t alignment) {
  void *start = small_payload_.data();
  std::size_t room = small_payload_.size();
  if (std::align(alignment, bytes, start, room) == nullptr) {
    room = bytes + alignment;
    large_payload_.resize(room);
    start = large_payload_.data();
    std::align(alignment, bytes, start, room);
  }
  operation_.payload = {static_cast<const std::byte *>(start), bytes};
  return start;
}

Place CommandGroup::place_of(const Access &access) const {
  return runs_on_host_ || access.is_on_host() ? host_place : place_for(queue_.device());
}

void *CommandGroup::require(Access &access) {
  if (std::ranges::count(accesses_, &access, &std::shared_ptr<Access>::get) == 0)
    accesses_.push_back(access.shared_from_this());
  return access.address_at(place_of(access));
}

Constants &CommandGroup::own_constants() {
  if (uses_bundle_)
    fail(errc::invalid,
         "this command group uses a kernel bundle, which has its own specialization constants");
  return constants_;
}

void CommandGroup::use_constants_of_bundle(const Constants &constants) {
  if (!uses_bundle_ && !constants_.empty())
    fail(errc::invalid,
         "this command group has set specialization constants, so it cannot use a kernel bundle");
  uses_bundle_ = true;
  constants_ = constants;
}

CommandGroup *CommandGroup::capturing() { return capturing_group; }

void CommandGroup::begin_capture() { capturing_group = this; }

void *CommandGroup::bind(const Access &access) noexcept {
  try {
    if (launches_kernel() && place_of(access) != place_for(queue_.device()))
      fail(errc::kernel_argument, "a kernel captures an accessor for the host; give it one with "
                                  "target::device");
    const bool is_required = std::ranges::count(accesses_, &access, &std::shared_ptr<Access>::get);
    if (!is_required && !access.holds_buffer())
      fail(errc::kernel_argument, "a command captures an accessor that belongs to no command group "
                                  "or to another; pass it to handler::require first");
    return access.address_at(place_of(access));
  } catch (...) {
    capture_error_ = std::current_exception();
    return nullptr;
  }
}

void CommandGroup::end_capture() {
  capturing_group = nullptr;
  if (capture_error_)
    std::rethrow_exception(capture_error_);
}

void CommandGroup::finish() {
  end_capture();
  if (auto *request = std::get_if<KernelLaunch>(&operation_.action)) {
    request->launch.local_bytes = local_bytes_;
    request->launch.last_gap = last_gap_;
    request->demands = demands_;
    if (is_native_) {
      large_payload_ = arguments_.pack(local_bytes_, bindings_);
      operation_.payload = large_payload_;
      request->kernel.closure_size =
          backend::NativeArguments(large_payload_.data()).values().size();
    } else if (arguments_.has_parameters()) {
      arguments_.find_in(operation_.payload, bindings_);
    }
    if (!is_empty(request->launch))
      validate(*request, queue_.device());
    else if (!graph_)
      operation_ = {};
  } else if (arguments_.has_parameters()) {
    fail(errc::invalid, "only a kernel can have a dynamic parameter");
  }

  if (constants_slot_ != nullptr && !constants_.empty())
    *constants_slot_ =
        static_cast<sycl::detail::ConstantTable>(scratch().copy_of(constants_.bytes()));
}

Event CommandGroup::submit() {
  if (graph_)
    return record();
  finish();
  if (!bindings_.empty())
    fail(errc::invalid, "a kernel that captures dynamic local memory must be a node of a graph");

  const bool has_buffers = !accesses_.empty() || (executable_ && executable_->may_use_buffers());
  Event event = has_buffers ? submit_with_buffers() : submit_to_lane();
  if (is_native_)
    static_cast<const NativeKey *>(kept_.get())->object->note_use(event);
  // A stream that has taken a native kernel needs its key no longer.
  if (kept_ && (!is_native_ || event.source->as_command() != nullptr))
    run_after({event}, [kept = std::move(kept_)] {});
  return epilogues_.empty() ? event : submit_epilogues(event);
}

Event CommandGroup::submit_epilogues(const Event &command) {
  const auto run_all = [epilogues = std::move(epilogues_)] {
    for (const Command::HostWork &work : epilogues)
      work();
  };
  Event last = queue_.lane().submit_host_work(run_all, {command}, sequence_);
  // A profiling queue's user wants the kernel's times, not those of what follows it.
  return queue_.lane().is_profiled() ? command : last;
}

Event CommandGroup::submit_with_buffers() {
  const auto lock = Storage::lock_all();
  for (const auto &access : accesses_)
    access->storage().prepare(access->use(), place_of(*access), &queue_.lane(), dependencies_);
  Event event = submit_to_lane();
  for (const auto &access : accesses_)
    access->storage().record(access->use(), place_of(*access), event);
  for (const auto &access : accesses_)
    if (access->use().writes)
      access->storage().write_through(queue_.lane());
  return event;
}

Event CommandGroup::submit_to_lane() {
  Lane &lane = queue_.lane();
  if (executable_)
    return executable_->submit(lane, std::move(dependencies_), sequence_);
  if (!host_work_)
    return lane.submit(std::move(operation_), std::move(dependencies_), sequence_);
  dependencies_.push_back({lane.shared_from_this(), own_dependency_});
  return lane.submit_host_work(std::move(host_work_), std::move(dependencies_), sequence_);
}

} // namespace scythe::runtime
