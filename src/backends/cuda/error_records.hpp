// Where kernels write what they raise: mapped host memory, which the host reads once they end.
#pragma once

#include "backends/cuda/context.hpp"

#include <deque>
#include <map>

namespace scythe::backend::cuda {

using OwnedRecords = std::unique_ptr<abi::ErrorRecord[], Release<&Driver::free_host>>;

/// A record for each kernel of a graph that may raise. All the graph's replays share it.
class GraphRecords {
public:
  explicit GraphRecords(std::size_t capacity);

  abi::ErrorRecord *add(const std::string &kernel);
  /// Appends what has been raised to `errors`, and cleans the records.
  void collect(std::vector<Error> &errors);

private:
  OwnedRecords records_;
  std::vector<std::string> kernels_;
};

/// A stream's ring of records: one for each unfinished launch that may raise.
class ErrorRecords {
public:
  bool is_full() const { return launches_.size() == capacity; }
  Ticket oldest() const { return launches_.front().ticket; }

  /// The clean record that `add` will claim. The ring must not be full.
  abi::ErrorRecord *next();
  void add(Ticket ticket, const std::string &kernel);
  void add(Ticket ticket, const std::shared_ptr<GraphRecords> &graph) { replays_[graph] = ticket; }

  /// Frees the records of launches up to `completed`, and appends what they raised to `errors`.
  void collect(Ticket completed, std::vector<Error> &errors);

private:
  static constexpr std::size_t capacity = 1024;

  struct PendingLaunch {
    Ticket ticket;
    std::string kernel;
  };

  OwnedRecords records_;
  std::size_t first_ = 0;
  std::deque<PendingLaunch> launches_;
  /// Each graph's latest.
  std::map<std::shared_ptr<GraphRecords>, Ticket> replays_;
};

} // namespace scythe::backend::cuda
