#include "runtime/graph/upstream.hpp"

#include "runtime/graph/lane.hpp"

namespace scythe::runtime {

void Upstream::add(std::weak_ptr<Lane> lane) {
  const std::lock_guard lock(mutex_);
  lanes_.insert(std::move(lane));
}

bool Upstream::remove(const std::weak_ptr<Lane> &lane) {
  const std::lock_guard lock(mutex_);
  return lanes_.erase(lane) != 0;
}

std::vector<std::shared_ptr<Lane>> Upstream::lanes() {
  std::vector<std::shared_ptr<Lane>> living;
  const std::lock_guard lock(mutex_);
  for (const std::weak_ptr<Lane> &reference : lanes_)
    if (auto lane = reference.lock())
      living.push_back(std::move(lane));
  return living;
}

void Upstream::bequeath(const std::weak_ptr<Lane> &owner) {
  const std::vector<std::shared_ptr<Lane>> estate = lanes();
  for (const auto &heir : Lane::all())
    if (heir->upstream().remove(owner))
      for (const auto &lane : estate)
        heir->upstream().add(lane);
}

std::vector<std::shared_ptr<Lane>> lanes_leading_to(Lane &lane) {
  std::vector<std::shared_ptr<Lane>> found{lane.shared_from_this()};
  for (std::size_t next = 0; next < found.size(); ++next)
    for (auto &earlier : found[next]->upstream().lanes())
      if (std::ranges::find(found, earlier) == found.end())
        found.push_back(std::move(earlier));
  std::ranges::reverse(found);
  return found;
}

} // namespace scythe::runtime
