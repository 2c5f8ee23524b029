#include "backends/cuda/faults.hpp"

#include "runtime/immortal.hpp"

#include <cstdlib>
#include <set>

namespace scythe::backend::cuda {
namespace {

constexpr std::size_t max_named = 8;

struct Streams {
  std::mutex mutex;
  std::set<Suspects *> all;
};

std::string list(const std::set<std::string> &kernels) {
  std::string text;
  std::size_t named = 0;
  for (const std::string &kernel : kernels) {
    if (named == max_named)
      return text + " or one of " + std::to_string(kernels.size() - named) + " others";
    text += (named++ == 0 ? "kernel '" : " or '") + kernel + "'";
  }
  return text;
}

} // namespace

bool is_fault(Result result) {
  using enum Result;
  return result == uncorrectable_memory || result == illegal_address || result == launch_timeout ||
         result == assertion || (result >= stack_error && result <= launch_failed);
}

Suspects::Suspects(ContextHandle context) : context_(context) {
  Streams &streams = runtime::immortal<Streams>();
  const std::lock_guard lock(streams.mutex);
  streams.all.insert(this);
}

Suspects::~Suspects() {
  Streams &streams = runtime::immortal<Streams>();
  const std::lock_guard lock(streams.mutex);
  streams.all.erase(this);
}

void Suspects::add(const std::string &kernel, Ticket ticket) {
  Launches::value_type *entry = last_;
  if (!entry || entry->first != kernel) {
    const std::lock_guard lock(mutex_);
    last_ = entry = &*latest_launches_.try_emplace(kernel).first;
  }
  entry->second.store(ticket, std::memory_order_relaxed);
}

void Suspects::acquit_up_to(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  acquitted_ = ticket;
}

std::string Suspects::explain_fault() {
  constexpr const char *consequence = "; this process cannot use that GPU again";
  // Each launch then waits for its kernel, so the one that fails is to blame.
  if (const char *blocking = std::getenv("CUDA_LAUNCH_BLOCKING"); blocking && *blocking == '1')
    return consequence;

  ContextHandle current = nullptr;
  driver().context_get(&current);
  std::set<std::string> kernels;
  Streams &streams = runtime::immortal<Streams>();
  const std::lock_guard lock(streams.mutex);
  for (Suspects *stream : streams.all) {
    const std::lock_guard reading(stream->mutex_);
    for (const auto &[kernel, ticket] : stream->latest_launches_)
      if (stream->context_ == current && ticket > stream->acquitted_)
        kernels.insert(kernel);
  }
  return (kernels.empty() ? "" : " while running " + list(kernels)) +
         (kernels.size() > 1 ? " (CUDA_LAUNCH_BLOCKING=1 tells which)" : "") + consequence;
}

} // namespace scythe::backend::cuda
