#include "backends/level_zero/turnstile.hpp"

#include "runtime/process/poll.hpp"

#include <atomic>

namespace scythe::backend::level_zero {
namespace {

constexpr std::chrono::seconds patience{1};

std::atomic<unsigned> visitors = 0;
std::atomic<bool> is_shut = false;
thread_local bool has_key = false;

} // namespace

Visit::Visit() { ++visitors; }
Visit::~Visit() { --visitors; }

bool Visit::is_admitted() const { return !is_shut || has_key; }

bool shut_out_other_threads() {
  has_key = is_shut = true;
  bool is_empty = false;
  runtime::poll_until(runtime::Deadline::clock::now() + patience,
                      [&] { return is_empty = visitors == 0; });
  return is_empty;
}

} // namespace scythe::backend::level_zero
