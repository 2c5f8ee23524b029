// Operations that go to a stream as one, again and again.
#pragma once

#include "runtime/graph/operation.hpp"

#include <mutex>

namespace scythe::runtime {

class Batch {
public:
  struct Entry {
    Operation operation;
    /// The earlier entries that it must follow.
    std::vector<std::size_t> after;
  };

  /// `owner` keeps what the operations borrow. The batch must outlive its runs.
  Batch(Device &device, std::vector<Entry> entries, std::shared_ptr<const void> owner);

  backend::Ticket issue(backend::Stream &stream);
  const std::vector<Entry> &entries() const { return entries_; }

private:
  void make_graph();

  Device &device_;
  const std::vector<Entry> entries_;
  const std::shared_ptr<const void> owner_;

  std::mutex mutex_;
  std::unique_ptr<backend::Graph> graph_;
  /// The graph's kernels may be gone once this is out of date.
  std::uint64_t unload_count_ = 0;
};

} // namespace scythe::runtime
