// Kernels by their names, whether or not they have been launched.
#pragma once

#include "runtime/kernels/registry.hpp"

#include <set>

namespace scythe::runtime {

using KernelKeys = std::set<const abi::KernelKey *>;

/// Several kernels may share a name, as when one function object is launched in several ways.
class NamedKernel {
public:
  ~NamedKernel();

  std::string name;
  /// Null unless it was made from a native kernel.
  std::shared_ptr<NativeKey> native;

  /// Whether it may read the specialization constant with this key, or any at all.
  bool reads_constant(std::uint64_t key) const;
  bool reads_constants() const;

  /// The first of them. Throws if their library has been unloaded.
  abi::Kernel kernel() const;
  std::vector<abi::Kernel> kernels() const;
  void add_keys_to(KernelKeys &keys) const;

private:
  friend class KernelNames;
  std::vector<abi::Kernel> kernels_;
  std::vector<std::uint64_t> constants_;
  bool has_unknown_constants_ = false;
};

class KernelNames {
public:
  /// `constants` ends in zero, or is null if the kernel may read any.
  static void add(const void *name, const abi::Kernel &kernel, const std::uint64_t *constants);
  static void remove(const void *name, const abi::KernelKey *key);

  /// It is not listed.
  static std::shared_ptr<NamedKernel> adopt(std::shared_ptr<NativeObject> function);

  /// Null if no kernel has that name.
  static std::shared_ptr<NamedKernel> find(const void *name);
  static std::vector<std::shared_ptr<NamedKernel>> all();
};

} // namespace scythe::runtime
