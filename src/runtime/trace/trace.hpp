// The timeline that SCYTHE_TRACE asks for: a row for each lane, and one for each thread that waits
// or runs a host task. When it is off, a command or a wait costs one test of `is_on`.
#pragma once

#include "runtime/graph/lane.hpp"

namespace scythe::runtime::trace {

inline std::atomic<bool> is_running = false;

inline bool is_on() { return is_running.load(std::memory_order_relaxed); }

/// Reads the variable, the first time. Throws for as long as its file cannot be written.
void start();

/// What the calling thread does for as long as this lives.
class Span {
public:
  Span(const char *category, const char *name) {
    if (is_on())
      begin(category, name);
  }
  Span(const Span &) = delete;
  Span &operator=(const Span &) = delete;
  ~Span() {
    if (is_on())
      end();
  }

private:
  static void begin(const char *category, const char *name);
  static void end();
};

// The rest is only for when it is on.

/// Issues the operation between two timestamps. The caller has locked the lane.
Ticket issue(Lane &lane, const Operation &operation);
/// Waits, and then writes what has completed.
void wait(Lane &lane, Ticket ticket);
/// Writes the last of a lane, before its stream goes.
void close(Lane &lane);
/// Writes all that a lane has been given, once `exit` has waited as long as it will.
void finish(Lane &lane);

} // namespace scythe::runtime::trace
