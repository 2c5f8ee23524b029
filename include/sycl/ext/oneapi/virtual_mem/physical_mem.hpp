// Device memory that has no address until it is mapped.
#pragma once

#include <sycl/context.hpp>

namespace scythe::runtime {
struct Physical;
} // namespace scythe::runtime

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class address_access_mode : char { none, read, read_write };

/// The memory lasts until its last mapping has gone too.
class SCYTHE_API physical_mem
    : public sycl::detail::Handle<physical_mem, std::shared_ptr<scythe::runtime::Physical>> {
public:
  physical_mem(const device &home, const context &owner, std::size_t bytes);
  physical_mem(const queue &where, std::size_t bytes);

  void *map(std::uintptr_t start, std::size_t bytes, address_access_mode mode,
            std::size_t offset = 0) const;

  context get_context() const;
  device get_device() const;
  std::size_t size() const noexcept;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL

template <>
struct std::hash<sycl::ext::oneapi::experimental::physical_mem>
    : sycl::ext::oneapi::experimental::physical_mem::Hash {};
