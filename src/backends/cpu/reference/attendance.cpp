#include "backends/cpu/reference/attendance.hpp"

#include <bit>
#include <sstream>

namespace scythe::backend::cpu {
namespace {

/// The innermost call from the user's code to the headers. Empty if the plugin marked none.
std::string_view site_of(const Item &item) {
  for (auto step = item.place.rbegin(); step != item.place.rend(); ++step)
    if (step->site != nullptr)
      return step->site;
  return {};
}

std::string_view site_or(std::string_view unknown, const Item &item) {
  return site_of(item).empty() ? unknown : site_of(item);
}

/// `absent` is null if it is a whole group that has returned.
std::string whereabouts(const Item *absent, const Item &present) {
  if (absent == nullptr || absent->state == Item::State::returned)
    return "has returned";
  const std::string_view site = site_of(*absent);
  if (site.empty())
    return "has passed it by";
  if (site == site_of(present))
    return "comes to it through another call, or in another trip of a loop";
  return "waits at " + std::string(site);
}

template <typename... Parts> void report(const KernelRun &run, const Parts &...parts) {
  std::ostringstream message;
  (message << ... << parts);
  run.fail(message.view());
}

} // namespace

void check_barrier(const KernelRun &run, std::span<const Item> items, std::uint64_t group) {
  const auto first = std::ranges::find(items, Item::State::at_barrier, &Item::state);
  if (first == items.end())
    return;
  const auto is_here = [&](const Item &item) {
    return item.state == Item::State::at_barrier && item.place == first->place;
  };
  if (const auto absent = std::ranges::find_if_not(items, is_here); absent != items.end())
    report(run, site_or("a barrier", *first), " is reached by only ",
           std::ranges::count_if(items, is_here), " of the ", items.size(),
           " work-items of work-group ", group, "; work-item ", absent->linear_id, ' ',
           whereabouts(&*absent, *first));
}

void check_sub_group(const KernelRun &run, std::span<const Item> lanes, const Item &present,
                     std::uint32_t party, std::uint64_t group) {
  if (const std::size_t absent = std::countr_one(party); absent < lanes.size())
    report(run, site_of(present), " is reached by only ", std::popcount(party), " of the ",
           lanes.size(), " work-items of a sub-group of work-group ", group, "; work-item ",
           lanes[absent].linear_id, ' ', whereabouts(&lanes[absent], present));
}

void check_root_barrier(const KernelRun &run, std::span<const Item *const> waiting) {
  if (waiting.empty())
    return;
  const Item &first = *waiting.front();
  const auto is_here = [&](const Item *item) { return item->place == first.place; };
  const std::uint64_t count = std::ranges::count_if(waiting, is_here);
  if (count == run.units())
    return;
  const auto absent = std::ranges::find_if_not(waiting, is_here);
  report(run, site_or("a root barrier", first), " is reached by only ", count, " of the ",
         run.units(), " work-groups; another ",
         whereabouts(absent != waiting.end() ? *absent : nullptr, first));
}

void report_stranded(const KernelRun &run, const Item &lane) {
  if (!site_of(lane).empty())
    report(run, site_of(lane), ": ", abi::stranded_lanes_message);
}

} // namespace scythe::backend::cpu
