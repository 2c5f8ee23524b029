// Which CPUs stand behind each compute unit, and what they share.
#pragma once

#include "runtime/backend_facets.hpp"

#include <filesystem>

namespace scythe::backend::cpu {

class Topology {
public:
  Topology() = default;
  /// Deals `cpus` out to the units, so that neighbouring units share the most. If there are too
  /// few, units share a CPU.
  Topology(const std::vector<unsigned> &cpus, unsigned units,
           const std::filesystem::path &root = "/");

  /// That of a sub-device.
  Topology part(const Units &units) const;

  std::vector<Units> units_by(Domain domain) const;
  std::vector<unsigned> cpus() const;

private:
  struct Unit {
    /// For each `Domain`, a number that is equal among units that share one.
    std::array<unsigned, 5> domains{};
    std::vector<unsigned> cpus;

    auto operator<=>(const Unit &) const = default;
  };

  static Unit read_cpu(unsigned cpu, const std::filesystem::path &root);

  std::vector<Unit> units_;
};

} // namespace scythe::backend::cpu
