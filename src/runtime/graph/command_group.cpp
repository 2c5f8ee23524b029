#include "runtime/graph/command_group.hpp"

#include "runtime/errors.hpp"
#include "runtime/kernels/validate.hpp"

namespace scythe::runtime {

void CommandGroup::depend_on(Event event) {
  if (event.source.get() == &queue_.lane())
    own_dependency_ = std::max(own_dependency_, event.ticket);
  else if (event.source)
    dependencies_.push_back(std::move(event));
}

std::size_t CommandGroup::reserve_local_memory(std::size_t bytes, std::size_t alignment) {
  const std::size_t padding = -local_bytes_ % alignment;
  std::size_t offset = 0;
  if (__builtin_add_overflow(local_bytes_, padding, &offset) ||
      __builtin_add_overflow(offset, bytes, &local_bytes_))
    local_bytes_ = SIZE_MAX;
  return offset;
}

void CommandGroup::claim_command() {
  if (has_command_)
    fail(errc::runtime, "a command group holds one kernel, copy or host task; submit the second "
                        "in a group of its own");
  has_command_ = true;
}

void CommandGroup::set_action(Action action) {
  claim_command();
  operation_.action = std::move(action);
}

void CommandGroup::set_host_work(Command::HostWork work) {
  claim_command();
  host_work_ = std::move(work);
}

void CommandGroup::set_barrier(Sequence sequence) {
  claim_command();
  if (sequence_ == Sequence::independent)
    sequence_ = sequence;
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

Event CommandGroup::submit() {
  if (auto *request = std::get_if<KernelLaunch>(&operation_.action)) {
    request->launch.local_bytes = local_bytes_;
    if (is_empty(request->launch))
      operation_ = {};
    else
      validate(*request, queue_.device());
  }

  Lane &lane = queue_.lane();
  if (!host_work_)
    return lane.submit(std::move(operation_), std::move(dependencies_), sequence_);
  dependencies_.push_back({lane.shared_from_this(), own_dependency_});
  return lane.submit_host_work(std::move(host_work_), std::move(dependencies_), sequence_);
}

} // namespace scythe::runtime
