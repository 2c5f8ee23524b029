#pragma once

#include "backends/cuda/context.hpp"

#include <deque>

namespace scythe::backend::cuda {

/// A ring of records in mapped host memory: one for each unfinished launch that may raise.
class ErrorRecords {
public:
  bool is_full() const { return launches_.size() == capacity; }
  Ticket oldest() const { return launches_.front().ticket; }

  /// The clean record that `add` will claim. The ring must not be full.
  abi::ErrorRecord *next();
  void add(Ticket ticket, const std::string &kernel);

  /// Frees the records of launches up to `completed`, and appends what they raised to `errors`.
  void collect(Ticket completed, std::vector<Error> &errors);

private:
  static constexpr std::size_t capacity = 1024;

  struct PendingLaunch {
    Ticket ticket;
    std::string kernel;
  };

  std::unique_ptr<abi::ErrorRecord[], Release<&Driver::free_host>> records_;
  std::size_t first_ = 0;
  std::deque<PendingLaunch> launches_;
};

} // namespace scythe::backend::cuda
