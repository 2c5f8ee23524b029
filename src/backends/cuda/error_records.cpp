#include "backends/cuda/error_records.hpp"

#include <cstring>

namespace scythe::backend::cuda {

abi::ErrorRecord *ErrorRecords::next() {
  if (!records_) {
    void *memory = nullptr;
    check(driver().allocate_host(&memory, capacity * sizeof(abi::ErrorRecord),
                                 host_memory_portable | host_memory_mapped),
          "allocate error records");
    records_.reset(static_cast<abi::ErrorRecord *>(memory));
  }
  abi::ErrorRecord *record = &records_[(first_ + launches_.size()) % capacity];
  record->raised = 0;
  return record;
}

void ErrorRecords::add(Ticket ticket, const std::string &kernel) {
  launches_.push_back({ticket, kernel});
}

void ErrorRecords::collect(Ticket completed, std::vector<Error> &errors) {
  for (; !launches_.empty() && oldest() <= completed; launches_.pop_front()) {
    const abi::ErrorRecord &record = records_[first_];
    first_ = (first_ + 1) % capacity;
    if (record.raised)
      errors.emplace_back(
          Error::Kind::kernel,
          "kernel '" + launches_.front().kernel +
              "': " + std::string(record.message, strnlen(record.message, sizeof record.message)));
  }
}

} // namespace scythe::backend::cuda
