#include "runtime/devices/partition.hpp"

#include "runtime/backend_facets.hpp"
#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

namespace scythe::runtime {
namespace {

using backend::Units;
using Domain = sycl::info::partition_affinity_domain;
using Scheme = sycl::info::partition_property;

struct SubDevice {
  SubDevice(const Origin &origin, const Units &units)
      : driver(origin.parent->driver().partitions()->make_part(units)),
        device(origin.parent->platform(), *driver, origin.parent->index(), origin) {}

  std::unique_ptr<backend::Device> driver;
  Device device;
};

struct SubDevices {
  std::mutex mutex;
  std::map<std::pair<Origin, Units>, SubDevice> made;
};

std::vector<Device *> sub_devices(const Origin &origin, const std::vector<Units> &shares) {
  SubDevices &all = immortal<SubDevices>();
  const std::lock_guard lock(all.mutex);
  std::vector<Device *> parts;
  parts.reserve(shares.size());
  for (const Units &units : shares)
    parts.push_back(call_backend([&] {
      return &all.made.try_emplace({origin, units}, origin, units).first->second.device;
    }));
  return parts;
}

/// Neighbouring units, so many to each share.
std::vector<Units> deal_out(const std::vector<std::size_t> &counts) {
  std::vector<Units> shares;
  unsigned next = 0;
  for (const std::size_t count : counts) {
    if (count == 0)
      continue;
    Units &units = shares.emplace_back(count);
    std::iota(units.begin(), units.end(), next);
    next += count;
  }
  return shares;
}

std::vector<Units> units_by(const Device &whole, Domain domain) {
  // The two enumerations list the domains in the same order.
  const int number = static_cast<int>(domain) - static_cast<int>(Domain::numa);
  return whole.driver().partitions()->units_by(static_cast<backend::Domain>(number));
}

/// Returns its compute units.
std::size_t require_divisible(const Device &whole) {
  if (max_sub_devices(whole) == 0)
    fail(errc::feature_not_supported, whole.info().name, " cannot be partitioned",
         whole.info().compute_units == 1 ? ": it has one compute unit" : "");
  return whole.info().compute_units;
}

} // namespace

std::uint32_t max_sub_devices(const Device &whole) {
  const std::uint32_t units = whole.info().compute_units;
  return whole.driver().partitions() != nullptr && units > 1 ? units : 0;
}

std::vector<Scheme> partition_schemes(const Device &whole) {
  if (max_sub_devices(whole) == 0)
    return {};
  std::vector schemes{Scheme::partition_equally, Scheme::partition_by_counts};
  if (!partition_domains(whole).empty())
    schemes.push_back(Scheme::partition_by_affinity_domain);
  return schemes;
}

std::vector<Domain> partition_domains(const Device &whole) {
  if (max_sub_devices(whole) == 0)
    return {};
  using enum Domain;
  std::vector domains{numa, L4_cache, L3_cache, L2_cache, L1_cache};
  std::erase_if(domains, [&](Domain domain) { return units_by(whole, domain).size() < 2; });
  if (!domains.empty())
    domains.push_back(next_partitionable);
  return domains;
}

std::vector<Device *> partition_equally(Device &whole, std::size_t count) {
  const std::size_t units = require_divisible(whole);
  if (count == 0 || count > units)
    fail(errc::invalid, "a sub-device of ", whole.info().name, " cannot have ", count,
         " compute units; ask for 1 to ", units);
  return sub_devices({&whole, Scheme::partition_equally},
                     deal_out(std::vector(units / count, count)));
}

std::vector<Device *> partition_by_counts(Device &whole, const std::vector<std::size_t> &counts) {
  std::size_t left = require_divisible(whole);
  for (const std::size_t count : counts) {
    if (count > left)
      fail(errc::invalid, "the counts add up to more than the ", whole.info().compute_units,
           " compute units of ", whole.info().name);
    left -= count;
  }
  return sub_devices({&whole, Scheme::partition_by_counts}, deal_out(counts));
}

std::vector<Device *> partition_by_domain(Device &whole, Domain domain) {
  require_divisible(whole);
  const std::vector<Domain> domains = partition_domains(whole);
  if (std::ranges::count(domains, domain) == 0)
    fail(errc::feature_not_supported, whole.info().name,
         " does not divide along that affinity domain; partition_affinity_domains lists those "
         "that it does");
  if (domain == Domain::next_partitionable)
    domain = domains.front();
  return sub_devices({&whole, Scheme::partition_by_affinity_domain, domain},
                     units_by(whole, domain));
}

} // namespace scythe::runtime
