// For the rare waits that must give up in time, which no back end offers.
#pragma once

#include <chrono>
#include <thread>

namespace scythe::runtime {

using Deadline = std::chrono::steady_clock::time_point;

template <typename Condition> void poll_until(Deadline deadline, const Condition &is_met) {
  while (!is_met() && Deadline::clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

} // namespace scythe::runtime
