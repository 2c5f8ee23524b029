#include "runtime/devices/device_filter.hpp"

#include "runtime/errors.hpp"

#include <algorithm>
#include <charconv>

namespace scythe::runtime {
namespace {

using sycl::info::device_type;

constexpr std::pair<std::string_view, sycl::backend> backend_names[] = {
    {"native_cpu", sycl::backend::ext_oneapi_native_cpu},
    {"cuda", sycl::backend::ext_oneapi_cuda},
    {"opencl", sycl::backend::opencl},
    {"level_zero", sycl::backend::ext_oneapi_level_zero},
    {"hip", sycl::backend::ext_oneapi_hip},
};

constexpr std::pair<std::string_view, device_type> type_names[] = {
    {"cpu", device_type::cpu},
    {"gpu", device_type::gpu},
    {"fpga", device_type::accelerator},
    {"acc", device_type::accelerator},
    {"accelerator", device_type::accelerator},
};

template <typename Value, std::size_t N>
std::optional<Value> look_up(const std::pair<std::string_view, Value> (&table)[N],
                             std::string_view name) {
  for (const auto &[key, value] : table)
    if (key == name)
      return value;
  return std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char &letter : lower)
    if (letter >= 'A' && letter <= 'Z')
      letter += 'a' - 'A';
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
  }
  return parts;
}

std::optional<std::size_t> parse_index(std::string_view text) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), index);
  return error == std::errc() && end == text.end() ? std::optional(index) : std::nullopt;
}

[[noreturn]] void reject(std::string_view part, std::string_view problem,
                         const char *language = "ONEAPI_DEVICE_SELECTOR") {
  constexpr std::size_t longest_quote = 60;
  fail(errc::invalid, language, ": '", part.substr(0, longest_quote),
       part.size() > longest_quote ? "...' " : "' ", problem);
}

} // namespace

std::optional<sycl::backend> backend_named(std::string_view name) {
  constexpr std::string_view vendor = "ext_oneapi_";
  return look_up(backend_names, name.starts_with(vendor) ? name.substr(vendor.size()) : name);
}

std::vector<DevicePattern> parse_filter_selector(std::string_view text) {
  const auto fill = [](auto &part, const auto &value) { return !part && (part = value); };
  const std::string lower = lower_case(text);
  std::vector<DevicePattern> patterns;
  for (const std::string_view filter : split(lower, ',')) {
    DevicePattern &pattern = patterns.emplace_back();
    for (const std::string_view word : split(filter, ':'))
      if (!fill(pattern.backend, backend_named(word)) &&
          !fill(pattern.type, look_up(type_names, word)) && !fill(pattern.index, parse_index(word)))
        reject(filter,
               "is not a back end, a type and a number, such as cuda:gpu:0, or some of those",
               "filter_selector");
  }
  return patterns;
}

DeviceFilter::DeviceFilter(std::string_view text) {
  const std::string lower = lower_case(text);
  for (const std::string_view term : split(lower, ';'))
    if (!term.empty())
      parse_term(term);

  if (std::ranges::all_of(rules_, &Rule::discards))
    rules_.emplace_back();
}

void DeviceFilter::parse_term(std::string_view term) {
  Rule rule;
  rule.discards = term.starts_with('!');
  const auto halves = split(term.substr(rule.discards ? 1 : 0), ':');
  if (halves.size() != 2 || halves[0].empty() || halves[1].empty())
    reject(term, "is not of the form backend:devices, such as cuda:0 or *:cpu; "
                 "separate terms with ';'");

  rule.backend = backend_named(halves[0]);
  if (!rule.backend && halves[0] != "*")
    reject(halves[0], "is not a back end; use native_cpu, cuda, opencl, level_zero, hip or *");

  for (const std::string_view device : split(halves[1], ','))
    parse_device(device, rules_.emplace_back(rule));
}

void DeviceFilter::parse_device(std::string_view device, Rule &rule) {
  const auto levels = split(device, '.');
  rule.type = look_up(type_names, levels[0]);
  rule.index = parse_index(levels[0]);
  if (!rule.type && !rule.index && levels[0] != "*")
    reject(device, "is not a device; use cpu, gpu, fpga, a number or *");

  const auto is_partition = [](std::string_view level) {
    return level == "*" || parse_index(level);
  };
  if (levels.size() > 3 || !std::all_of(levels.begin() + 1, levels.end(), is_partition))
    reject(device, "is not a sub-device; follow the device with .N or .*, at most twice");
  std::transform(levels.begin() + 1, levels.end(), std::back_inserter(rule.path), parse_index);
}

bool DevicePattern::covers(sycl::backend candidate, device_type candidate_type) const {
  return backend.value_or(candidate) == candidate &&
         type.value_or(candidate_type) == candidate_type;
}

bool DeviceFilter::admits(sycl::backend backend, device_type type, std::size_t index,
                          std::span<const std::size_t> path) const {
  const auto matches = [](std::optional<std::size_t> wanted, std::size_t number) {
    return wanted.value_or(number) == number;
  };
  bool accepted = false;
  for (const Rule &rule : rules_) {
    if (!rule.covers(backend, type) || !matches(rule.index, index) ||
        rule.path.size() > path.size() ||
        !std::equal(rule.path.begin(), rule.path.end(), path.begin(), matches))
      continue;
    // A device that is discarded takes its sub-devices with it.
    if (rule.discards)
      return false;
    accepted = accepted || rule.path.size() == path.size();
  }
  return accepted;
}

std::size_t DeviceFilter::depth() const {
  std::size_t deepest = 0;
  for (const Rule &rule : rules_)
    deepest = std::max(deepest, rule.path.size());
  return deepest;
}

bool DeviceFilter::may_admit(sycl::backend backend, device_type type) const {
  bool accepted = false;
  for (const Rule &rule : rules_) {
    if (!rule.covers(backend, type))
      continue;
    if (rule.discards && !rule.index && rule.path.empty())
      return false;
    accepted = accepted || !rule.discards;
  }
  return accepted;
}

} // namespace scythe::runtime
