// The lanes that one lane's commands have depended on. An event's `wait_and_throw` must deliver at
// least the errors of its dependencies' queues, and an event itself remembers none.
#pragma once

#include "runtime/graph/event.hpp"

#include <mutex>
#include <set>

namespace scythe::runtime {

class Upstream {
public:
  void add(std::weak_ptr<Lane> lane);
  /// Those that live.
  std::vector<std::shared_ptr<Lane>> lanes();

  /// `owner` is going, so the lanes that depended on it must know of these themselves.
  void bequeath(const std::weak_ptr<Lane> &owner);

private:
  bool remove(const std::weak_ptr<Lane> &lane);

  std::mutex mutex_;
  std::set<std::weak_ptr<Lane>, std::owner_less<>> lanes_;
};

/// All that `lane` has depended on, however indirectly, and then itself.
std::vector<std::shared_ptr<Lane>> lanes_leading_to(Lane &lane);

} // namespace scythe::runtime
