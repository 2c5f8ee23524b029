// A work-item of a hierarchical kernel.
#pragma once

#include <sycl/item.hpp>

SCYTHE_BEGIN_SYCL

template <int Dimensions = 1> class h_item {
  using Item = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

#define SCYTHE_VIEW(name, member)                                                                  \
  Item get_##name() const noexcept { return member; }                                              \
  range<Dimensions> get_##name##_range() const noexcept { return member.get_range(); }             \
  std::size_t get_##name##_range(int d) const noexcept { return member.get_range(d); }             \
  id<Dimensions> get_##name##_id() const noexcept { return member.get_id(); }                      \
  std::size_t get_##name##_id(int d) const noexcept { return member.get_id(d); }
  SCYTHE_VIEW(global, global_)
  SCYTHE_VIEW(local, logical_)
  SCYTHE_VIEW(logical_local, logical_)
  SCYTHE_VIEW(physical_local, physical_)
#undef SCYTHE_VIEW

  friend bool operator==(const h_item &lhs, const h_item &rhs) noexcept {
    return lhs.global_ == rhs.global_ && lhs.logical_ == rhs.logical_ &&
           lhs.physical_ == rhs.physical_;
  }
  friend bool operator!=(const h_item &lhs, const h_item &rhs) noexcept { return !(lhs == rhs); }

private:
  friend detail::Make;
  h_item(Item global, Item logical, Item physical)
      : global_(global), logical_(logical), physical_(physical) {}

  Item global_;
  Item logical_;
  Item physical_;
};

SCYTHE_END_SYCL
