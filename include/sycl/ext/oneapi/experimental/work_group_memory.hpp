// Local memory that acts as one variable of the work-group.
#pragma once

#include <sycl/detail/kernel_argument.hpp>
#include <sycl/detail/make.hpp>
#include <sycl/handler.hpp>
#include <sycl/multi_ptr.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

struct indeterminate_t {};
inline constexpr indeterminate_t indeterminate;

template <typename DataT, typename PropertyListT = empty_properties_t> class work_group_memory {
  static_assert(std::is_same_v<PropertyListT, empty_properties_t>,
                "no property applies to work_group_memory");

  static constexpr bool is_unbounded = std::is_array_v<DataT> && std::extent_v<DataT> == 0;
  using Element = std::conditional_t<is_unbounded, std::remove_extent_t<DataT>, DataT>;
  static constexpr std::size_t alignment = sycl::detail::local_alignment_v<Element>;

public:
  using value_type = std::remove_all_extents_t<DataT>;

  /// It can only be assigned to.
  work_group_memory(const indeterminate_t &) {}
  template <bool Unbounded = is_unbounded, SCYTHE_IF(!Unbounded)>
  work_group_memory(handler &commands) : offset_(reserve(commands, 1)) {}
  template <bool Unbounded = is_unbounded, SCYTHE_IF(Unbounded)>
  work_group_memory(std::size_t count, handler &commands) : offset_(reserve(commands, count)) {}

  DataT *operator&() const { return static_cast<DataT *>(address()); }
  operator DataT &() const { return *operator&(); }

  template <typename T = DataT, SCYTHE_IF(!std::is_array_v<T>)>
  const work_group_memory &operator=(const DataT &value) const {
    *operator&() = value;
    return *this;
  }

  template <access::decorated IsDecorated = access::decorated::no> auto get_multi_ptr() const {
    return multi_ptr<value_type, access::address_space::local_space, IsDecorated>(
        static_cast<value_type *>(address()));
  }

private:
  friend sycl::detail::Make;
  friend sycl::detail::ArgumentParts;
  work_group_memory(sycl::detail::Wrap, std::size_t offset) : offset_(offset) {}

  static std::size_t reserve(handler &commands, std::size_t count) {
    return sycl::detail::reserve_local_memory(commands, {count, 1, 1}, sizeof(Element), alignment);
  }
  void *address() const { return sycl::detail::local_address<alignment>(offset_); }

  std::size_t offset_ = 0;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
