// A work-item of a `range` kernel.
#pragma once

#include <sycl/detail/make.hpp>
#include <sycl/id.hpp>

SCYTHE_BEGIN_SYCL

template <int Dimensions = 1, bool WithOffset = true> class item {
public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  constexpr id<Dimensions> get_id() const noexcept { return id_; }
  constexpr std::size_t get_id(int dimension) const noexcept { return id_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return id_[dimension]; }
  constexpr range<Dimensions> get_range() const noexcept { return range_; }
  constexpr std::size_t get_range(int dimension) const noexcept { return range_[dimension]; }
  constexpr id<Dimensions> get_offset() const noexcept { return offset_; }
  constexpr std::size_t get_offset(int dimension) const noexcept { return offset_[dimension]; }

  constexpr std::size_t get_linear_id() const noexcept {
    return detail::linearise(id_ - offset_, range_);
  }

  template <bool Other, SCYTHE_IF(Other && !WithOffset)>
  constexpr operator item<Dimensions, Other>() const noexcept {
    return detail::Make::of<item<Dimensions, true>>(id_, range_);
  }
  constexpr operator detail::IndexIfLinear<Dimensions>() const noexcept {
    return detail::IndexIfLinear<Dimensions>(id_[0]);
  }

  friend constexpr bool operator==(const item &lhs, const item &rhs) noexcept {
    return lhs.id_ == rhs.id_ && lhs.range_ == rhs.range_ && lhs.offset_ == rhs.offset_;
  }
  friend constexpr bool operator!=(const item &lhs, const item &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::Make;

  /// `position` includes `offset`.
  constexpr item(id<Dimensions> position, range<Dimensions> extent, id<Dimensions> offset = {})
      : id_(position), range_(extent), offset_(offset) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

SCYTHE_END_SYCL
