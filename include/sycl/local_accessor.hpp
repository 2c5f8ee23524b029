// Memory that the work-items of one group share.
#pragma once

#include <sycl/detail/accessor_interface.hpp>
#include <sycl/handler.hpp>
#include <sycl/property_list.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The common part of `local_accessor` and its SYCL 1.2.1 spelling: a place in local memory.
template <typename T, int Dimensions, access_mode Mode>
class LocalAccessor : public AccessorInterface<LocalAccessor<T, Dimensions, Mode>, T, Dimensions,
                                               Mode, addrspace_local> {
  static constexpr int rank = rank_of(Dimensions);

public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<T, addrspace_local, IsDecorated>;

  LocalAccessor() = default;
  template <int D = Dimensions, SCYTHE_IF(D == 0)>
  LocalAccessor(handler &commands, const property_list & = {})
      : range_(1), offset_(reserve(commands)) {}
  template <int D = Dimensions, SCYTHE_IF(D > 0)>
  LocalAccessor(range<rank> size, handler &commands, const property_list & = {})
      : range_(size), offset_(reserve(commands)) {}

  local_ptr<T> get_pointer() const noexcept { return local_ptr<T>(first()); }
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(first());
  }

  // No property applies to local memory.
  SCYTHE_PROPERTY_INTERFACE(property_list())

  void swap(LocalAccessor &other) noexcept { std::swap(*this, other); }

  friend bool operator==(const LocalAccessor &lhs, const LocalAccessor &rhs) noexcept {
    return lhs.offset_ == rhs.offset_ && lhs.range_ == rhs.range_;
  }
  friend bool operator!=(const LocalAccessor &lhs, const LocalAccessor &rhs) noexcept {
    return !(lhs == rhs);
  }

  struct Hash {
    std::size_t operator()(const LocalAccessor &local) const noexcept { return local.offset_; }
  };

protected:
  template <typename U>
  explicit LocalAccessor(const LocalAccessor<U, Dimensions, Mode> &other)
      : range_(other.range_), offset_(other.offset_) {}

private:
  friend AccessorInterface<LocalAccessor, T, Dimensions, Mode, addrspace_local>;
  template <typename, int, access_mode> friend class LocalAccessor;
  friend ArgumentParts;
  friend Make;

  static constexpr std::size_t alignment = local_alignment_v<T>;

  LocalAccessor(Wrap, range<rank> size, std::size_t offset) : range_(size), offset_(offset) {}

  std::size_t reserve(handler &commands) const {
    return reserve_local_memory(commands, shape_of(range_).global_size, sizeof(T), alignment);
  }

  T *first() const noexcept { return static_cast<T *>(local_address<alignment>(offset_)); }
  range<rank> window() const noexcept { return range_; }
  range<rank> extent() const noexcept { return range_; }

  range<rank> range_;
  std::size_t offset_ = 0;
};

} // namespace detail

template <typename DataT, int Dimensions = 1>
class local_accessor : public detail::LocalAccessor<DataT, Dimensions, access_mode::read_write> {
  using Base = detail::LocalAccessor<DataT, Dimensions, access_mode::read_write>;

public:
  using Base::Base;
  local_accessor() = default;
  template <typename T, SCYTHE_IF(std::is_same_v<const T, DataT>)>
  local_accessor(const local_accessor<T, Dimensions> &other) : Base(other) {}

  SCYTHE_SCALAR_ASSIGNMENT(local_accessor, DataT)
};

template <typename DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::local, IsPlaceholder>
    : public detail::LocalAccessor<DataT, Dimensions, Mode> {
public:
  using detail::LocalAccessor<DataT, Dimensions, Mode>::LocalAccessor;

  SCYTHE_SCALAR_ASSIGNMENT(accessor, DataT)
};

SCYTHE_END_SYCL

template <typename DataT, int Dimensions>
struct std::hash<sycl::local_accessor<DataT, Dimensions>>
    : sycl::local_accessor<DataT, Dimensions>::Hash {};
