// Finds the edges that buffers imply, as nodes are added to a graph.
#pragma once

#include "runtime/command_graph/task.hpp"

#include <set>

namespace scythe::runtime {

class BufferHistory {
public:
  BufferHistory() = default;
  BufferHistory(const BufferHistory &) = delete;
  BufferHistory &operator=(const BufferHistory &) = delete;
  ~BufferHistory() { admit_host(); }

  /// Adds the nodes that a use must follow to `predecessors`.
  void find_conflicts(const BufferUse &buffer, std::set<std::size_t> &predecessors) const;
  /// Also keeps host accessors from the buffer: they could not wait for a node.
  void add(const BufferUse &buffer, std::size_t node);
  void admit_host();

private:
  struct User {
    Region region;
    std::size_t node;
  };
  /// A write removes the users that it covers, as all later ones will follow it.
  struct Users {
    std::vector<User> writers;
    std::vector<User> readers;
    bool excludes_host = false;
  };

  std::map<std::shared_ptr<Storage>, Users> users_;
};

} // namespace scythe::runtime
