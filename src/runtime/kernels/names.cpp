#include "runtime/kernels/names.hpp"

#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"
#include "runtime/kernels/diversion.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/native/object.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace scythe::runtime {
namespace {

struct Names {
  std::mutex mutex;
  std::map<const void *, std::shared_ptr<NamedKernel>> by_key;
};

/// Programs search these names for the function around a lambda, which only its symbol tells.
std::string listed_name(const abi::Kernel &kernel) {
  const std::string written(name_in(kernel.signature));
  const std::string symbol = written.starts_with("(lambda") ? symbol_of(kernel) : "";
  return symbol.empty() ? written : symbol + ' ' + written;
}

} // namespace

NamedKernel::~NamedKernel() {
  if (native)
    print_errors_of("while destroying a kernel", [this] { native->object->end_loan(); });
}

abi::Kernel NamedKernel::kernel() const {
  const std::lock_guard lock(immortal<Names>().mutex);
  if (kernels_.empty())
    fail(errc::invalid, "kernel '", name, "' left with its library");
  return kernels_.front();
}

std::vector<abi::Kernel> NamedKernel::kernels() const {
  const std::lock_guard lock(immortal<Names>().mutex);
  return kernels_;
}

void NamedKernel::add_keys_to(KernelKeys &keys) const {
  const std::lock_guard lock(immortal<Names>().mutex);
  for (const abi::Kernel &each : kernels_)
    keys.insert(each.key);
}

bool NamedKernel::reads_constant(std::uint64_t key) const {
  const std::lock_guard lock(immortal<Names>().mutex);
  return has_unknown_constants_ || std::ranges::count(constants_, key) != 0;
}

bool NamedKernel::reads_constants() const {
  const std::lock_guard lock(immortal<Names>().mutex);
  return has_unknown_constants_ || !constants_.empty();
}

void KernelNames::add(const void *name, const abi::Kernel &kernel, const std::uint64_t *constants) {
  if (diversion != nullptr)
    return diversion->kernels.push_back({std::string(name_in(kernel.signature)), kernel});
  Names &names = immortal<Names>();
  const std::lock_guard lock(names.mutex);
  std::shared_ptr<NamedKernel> &entry = names.by_key[name];
  if (!entry) {
    entry = std::make_shared<NamedKernel>();
    entry->name = listed_name(kernel);
  }
  entry->kernels_.push_back(kernel);
  entry->has_unknown_constants_ |= constants == nullptr;
  for (; constants != nullptr && *constants != 0; ++constants)
    entry->constants_.push_back(*constants);
}

void KernelNames::remove(const void *name, const abi::KernelKey *key) {
  Names &names = immortal<Names>();
  const std::lock_guard lock(names.mutex);
  const auto entry = names.by_key.find(name);
  if (entry == names.by_key.end())
    return;
  std::erase_if(entry->second->kernels_, [&](const abi::Kernel &each) { return each.key == key; });
  if (entry->second->kernels_.empty())
    names.by_key.erase(entry);
}

std::shared_ptr<NamedKernel> KernelNames::adopt(std::shared_ptr<NativeObject> function) {
  constexpr const char *signature = "[Name = (native)]";
  auto entry = std::make_shared<NamedKernel>();
  entry->name = name_in(signature);
  entry->native = std::make_shared<NativeKey>(std::move(function));
  entry->kernels_.push_back(
      {entry->native.get(), nullptr, signature, 0, 1, abi::KernelKind::nd_range, 3});
  return entry;
}

std::shared_ptr<NamedKernel> KernelNames::find(const void *name) {
  Names &names = immortal<Names>();
  const std::lock_guard lock(names.mutex);
  const auto entry = names.by_key.find(name);
  return entry != names.by_key.end() ? entry->second : nullptr;
}

std::vector<std::shared_ptr<NamedKernel>> KernelNames::all() {
  Names &names = immortal<Names>();
  const std::lock_guard lock(names.mutex);
  std::vector<std::shared_ptr<NamedKernel>> kernels;
  kernels.reserve(names.by_key.size());
  for (const auto &[key, kernel] : names.by_key)
    kernels.push_back(kernel);
  return kernels;
}

} // namespace scythe::runtime
