// Makes a kernel known by its name before it is ever launched.
#pragma once

#include <scythe/abi/constants.hpp>
#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Its address stands for the kernel name.
template <typename Name> struct NameKey {
  static inline char key;
};

/// Lists the kernel for as long as its library is loaded.
class SCYTHE_API KernelListing {
public:
  KernelListing(const void *name, const scythe::abi::Kernel &kernel, bool takes_handler) noexcept;
  /// For a kernel that takes a `kernel_handler`, with what `__scythe_constants_read_by` says of it.
  KernelListing(const void *name, const scythe::abi::Kernel &kernel,
                const std::uint64_t *constants) noexcept;
  KernelListing(const KernelListing &) = delete;
  KernelListing &operator=(const KernelListing &) = delete;
  ~KernelListing();

private:
  const void *name_;
  const scythe::abi::KernelKey *key_;
};

template <typename Name, typename Compiled, bool TakesHandler> struct Listed {
  static inline const KernelListing listing{&NameKey<Name>::key, Compiled::get(), false};
};
template <typename Name, typename Compiled> struct Listed<Name, Compiled, true> {
  static inline const KernelListing listing{
      &NameKey<Name>::key, Compiled::get(),
      scythe::abi::__scythe_constants_read_by(&Compiled::entry)};
};

} // namespace detail
SCYTHE_END_SYCL
