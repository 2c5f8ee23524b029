#include "backends/cpu/topology.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

namespace scythe::backend::cpu {

namespace fs = std::filesystem;

/// A domain that the system does not describe counts as one that all CPUs share.
Topology::Unit Topology::read_cpu(unsigned cpu, const fs::path &root) {
  Unit unit{.cpus = {cpu}};
  const fs::path folder = root / "sys/devices/system/cpu" / ("cpu" + std::to_string(cpu));
  std::error_code absent;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, absent))
    if (const std::string name = entry.path().filename(); name.starts_with("node"))
      unit.domains[static_cast<int>(Domain::numa)] = std::strtoul(&name[4], nullptr, 10);

  for (const fs::directory_entry &cache : fs::directory_iterator(folder / "cache", absent)) {
    unsigned level = 0;
    std::string type;
    unsigned first_user = 0;
    if (std::ifstream(cache.path() / "level") >> level && level >= 1 && level <= 4 &&
        std::ifstream(cache.path() / "type") >> type && type != "Instruction" &&
        std::ifstream(cache.path() / "shared_cpu_list") >> first_user)
      unit.domains[static_cast<int>(Domain::l1_cache) + 1 - level] = first_user;
  }
  return unit;
}

Topology::Topology(const std::vector<unsigned> &cpus, unsigned units, const fs::path &root) {
  std::vector<Unit> singles;
  singles.reserve(cpus.size());
  for (const unsigned cpu : cpus)
    singles.push_back(read_cpu(cpu, root));
  std::sort(singles.begin(), singles.end());

  for (std::size_t index = 0; index < units; ++index) {
    std::size_t next = index * cpus.size() / units;
    Unit &unit = units_.emplace_back(singles[next]);
    while (++next < (index + 1) * cpus.size() / units)
      unit.cpus.push_back(singles[next].cpus.front());
  }
}

Topology Topology::part(const Units &units) const {
  Topology part;
  for (const unsigned index : units)
    part.units_.push_back(units_[index]);
  return part;
}

std::vector<Units> Topology::units_by(Domain domain) const {
  std::vector<Units> groups;
  std::map<unsigned, std::size_t> group_of;
  for (unsigned index = 0; index < units_.size(); ++index) {
    const auto [entry, is_new] =
        group_of.try_emplace(units_[index].domains[static_cast<int>(domain)], groups.size());
    if (is_new)
      groups.emplace_back();
    groups[entry->second].push_back(index);
  }
  return groups;
}

std::vector<unsigned> Topology::cpus() const {
  std::vector<unsigned> all;
  for (const Unit &unit : units_)
    all.insert(all.end(), unit.cpus.begin(), unit.cpus.end());
  return all;
}

} // namespace scythe::backend::cpu
