#include "backends/cuda/error_records.hpp"

#include <cstring>

namespace scythe::backend::cuda {
namespace {

OwnedRecords allocate_records(std::size_t count) {
  void *memory = nullptr;
  check(driver().allocate_host(&memory, count * sizeof(abi::ErrorRecord),
                               host_memory_portable | host_memory_mapped),
        "allocate error records");
  return OwnedRecords(static_cast<abi::ErrorRecord *>(memory));
}

void take_error(abi::ErrorRecord &record, const std::string &kernel, std::vector<Error> &errors) {
  if (!record.raised)
    return;
  const std::string message(record.message, strnlen(record.message, sizeof record.message));
  errors.emplace_back(Error::Kind::kernel, "kernel '" + kernel + "': " + message);
  record.raised = 0;
}

} // namespace

GraphRecords::GraphRecords(std::size_t capacity) : records_(allocate_records(capacity)) {}

abi::ErrorRecord *GraphRecords::add(const std::string &kernel) {
  abi::ErrorRecord *record = &records_[kernels_.size()];
  record->raised = 0;
  kernels_.push_back(kernel);
  return record;
}

void GraphRecords::collect(std::vector<Error> &errors) {
  for (std::size_t index = 0; index < kernels_.size(); ++index)
    take_error(records_[index], kernels_[index], errors);
}

abi::ErrorRecord *ErrorRecords::next() {
  if (!records_)
    records_ = allocate_records(capacity);
  abi::ErrorRecord *record = &records_[(first_ + launches_.size()) % capacity];
  record->raised = 0;
  return record;
}

void ErrorRecords::add(Ticket ticket, const std::string &kernel) {
  launches_.push_back({ticket, kernel});
}

void ErrorRecords::collect(Ticket completed, std::vector<Error> &errors) {
  for (; !launches_.empty() && oldest() <= completed; launches_.pop_front()) {
    take_error(records_[first_], launches_.front().kernel, errors);
    first_ = (first_ + 1) % capacity;
  }
  std::erase_if(replays_, [&](const auto &replay) {
    const auto &[graph, ticket] = replay;
    if (ticket <= completed)
      graph->collect(errors);
    return ticket <= completed;
  });
}

} // namespace scythe::backend::cuda
