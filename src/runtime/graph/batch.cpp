#include "runtime/graph/batch.hpp"

#include "runtime/errors.hpp"
#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {

Batch::Batch(Device &device, std::vector<Entry> entries, std::shared_ptr<const void> owner)
    : device_(device), entries_(std::move(entries)), owner_(std::move(owner)) {
  call_backend([this] { make_graph(); });
}

backend::Ticket Batch::issue(backend::Stream &stream) {
  const std::lock_guard lock(mutex_);
  if (unload_count_ != kernel_unload_count())
    make_graph();
  return stream.replay(*graph_);
}

void Batch::make_graph() {
  const std::uint64_t unload_count = kernel_unload_count();
  std::vector<backend::Step> steps;
  std::vector<std::size_t> last_step_of;
  for (const Entry &entry : entries_) {
    std::vector<std::size_t> after;
    after.reserve(entry.after.size());
    for (const std::size_t earlier : entry.after)
      after.push_back(last_step_of[earlier]);
    for (const backend::Work &work : entry.operation.as_work(device_)) {
      steps.push_back({work, after});
      after = {steps.size() - 1};
    }
    last_step_of.push_back(steps.size() - 1);
  }
  graph_ = device_.driver().make_graph(std::move(steps));
  unload_count_ = unload_count;
}

} // namespace scythe::runtime
