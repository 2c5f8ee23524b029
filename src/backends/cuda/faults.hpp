// A fault, such as a bad address, ends all work on its GPU, and every later call of the driver
// repeats it. The driver does not say which kernel it was.
#pragma once

#include "backends/cuda/driver.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace scythe::backend::cuda {

bool is_fault(Result result);

/// The kernels of one stream that have not been seen to end well.
class Suspects {
public:
  explicit Suspects(ContextHandle context);
  ~Suspects();

  void add(const std::string &kernel, Ticket ticket);
  void acquit_up_to(Ticket ticket);

  /// What to say after the name of a fault, from all the streams of the current context.
  static std::string explain_fault();

private:
  using Launches = std::unordered_map<std::string, std::atomic<Ticket>>;

  ContextHandle context_;
  std::mutex mutex_;
  /// Entries stay, so that launching a kernel again allocates nothing.
  Launches latest_launches_;
  /// Spares a series of launches of one kernel the lock and the search.
  std::atomic<Launches::value_type *> last_ = nullptr;
  Ticket acquitted_ = 0;
};

} // namespace scythe::backend::cuda
