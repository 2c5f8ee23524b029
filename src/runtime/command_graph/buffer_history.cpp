#include "runtime/command_graph/buffer_history.hpp"

#include <utility>

namespace scythe::runtime {

void BufferHistory::find_conflicts(const BufferUse &buffer,
                                   std::set<std::size_t> &predecessors) const {
  const auto known = users_.find(buffer.storage);
  if (known == users_.end())
    return;
  const Region &region = buffer.use.region;
  const auto follow = [&](const std::vector<User> &users) {
    for (const User &user : users)
      if (user.region.offset < region.end() && region.offset < user.region.end())
        predecessors.insert(user.node);
  };
  follow(known->second.writers);
  if (buffer.use.writes)
    follow(known->second.readers);
}

void BufferHistory::add(const BufferUse &buffer, std::size_t node) {
  Users &users = users_[buffer.storage];
  if (!std::exchange(users.excludes_host, true))
    ++buffer.storage->unfinished_graphs;

  const Region &region = buffer.use.region;
  if (buffer.use.writes) {
    const auto is_covered = [&](const User &user) {
      return region.offset <= user.region.offset && user.region.end() <= region.end();
    };
    std::erase_if(users.writers, is_covered);
    std::erase_if(users.readers, is_covered);
  }
  (buffer.use.writes ? users.writers : users.readers).push_back({region, node});
}

void BufferHistory::admit_host() {
  for (auto &[storage, users] : users_)
    if (std::exchange(users.excludes_host, false))
      --storage->unfinished_graphs;
}

} // namespace scythe::runtime
