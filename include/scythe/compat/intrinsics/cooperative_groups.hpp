// What CUDA's cooperative groups become: tiles, a group of any kind, and the grid's barrier.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/ext/oneapi/experimental/root_group.hpp>
#include <sycl/group_barrier.hpp>

namespace scythe::compat::experimental {

inline constexpr sycl::memory_order barrier_memory_order = sycl::memory_order::seq_cst;

/// Waits for every work-item of the launch, which is refused if its groups cannot all run at once.
/// The counter is not needed, and is left as it is.
template <int Dimensions = 3, sycl::memory_order Order, sycl::memory_scope Scope,
          sycl::access::address_space Space>
void nd_range_barrier(const sycl::nd_item<Dimensions> &,
                      const sycl::atomic_ref<unsigned, Order, Scope, Space> & /*counter*/) {
  __scythe_root_barrier();
}

/// `tiled_partition`: a run of consecutive work-items. The last of a work-group may be shorter.
template <int Dimensions = 3> class logical_group {
public:
  logical_group(sycl::nd_item<Dimensions>, sycl::group<Dimensions> parent_group, std::uint32_t size)
      : parent_(parent_group), size_(size) {
    if (size == 0)
      __scythe_raise("a logical_group needs at least one work-item");
  }
  /// The whole work-group.
  logical_group(sycl::nd_item<Dimensions> item) : parent_(item.get_group()), size_(parent_size()) {}

  std::uint32_t get_local_linear_id() const { return id_in_parent() % size_; }
  std::uint32_t get_group_linear_id() const { return id_in_parent() / size_; }
  std::uint32_t get_group_linear_range() const { return (parent_size() - 1) / size_ + 1; }
  std::uint32_t get_local_linear_range() const {
    const std::uint32_t remaining = parent_size() - get_group_linear_id() * size_;
    return remaining < size_ ? remaining : size_;
  }

  /// Waits for this group's work-items and no others.
  void barrier() const {
    if (size_ >= parent_size())
      return sycl::group_barrier(parent_);
    if (__scythe_sub_group_size() % size_ != 0)
      __scythe_raise("a logical_group's barrier needs its size to be a power of two no larger than "
                     "the sub-group's, or the whole work-group's");
    __scythe_masked_barrier(~0U >> (32 - size_) << (__scythe_lane_id() & ~(size_ - 1)));
  }

private:
  std::uint32_t id_in_parent() const {
    return static_cast<std::uint32_t>(parent_.get_local_linear_id());
  }
  std::uint32_t parent_size() const {
    return static_cast<std::uint32_t>(parent_.get_local_linear_range());
  }

  sycl::group<Dimensions> parent_;
  std::uint32_t size_;
};

enum class group_type { work_group, sub_group, logical_group, root_group };

/// `thread_group`: a group whose kind is known only at run time. By itself, the work-group.
template <int Dimensions = 3> class group_base {
public:
  group_base(sycl::nd_item<Dimensions> item) : logical_group(item), nd_item(item) {}

  std::size_t get_local_linear_range() const {
    return visit([](const auto &held) -> std::size_t { return held.get_local_linear_range(); });
  }
  std::size_t get_local_linear_id() const {
    return visit([](const auto &held) -> std::size_t { return held.get_local_linear_id(); });
  }
  void barrier() const {
    visit([](const auto &held) { wait_for(held); });
  }

protected:
  experimental::logical_group<Dimensions> logical_group;
  sycl::nd_item<Dimensions> nd_item;
  group_type type = group_type::work_group;

private:
  template <typename Function> auto visit(const Function &function) const {
    if (type == group_type::work_group)
      return function(nd_item.get_group());
    if (type == group_type::sub_group)
      return function(nd_item.get_sub_group());
    if (type == group_type::logical_group)
      return function(logical_group);
    return function(sycl::ext::oneapi::experimental::this_work_item::get_root_group<Dimensions>());
  }

  template <typename Group> static void wait_for(const Group &held) { sycl::group_barrier(held); }
  static void wait_for(const experimental::logical_group<Dimensions> &held) { held.barrier(); }
};

template <typename Group, int Dimensions = 3> class group : public group_base<Dimensions> {
public:
  group([[maybe_unused]] Group held, sycl::nd_item<Dimensions> item)
      : group_base<Dimensions>(item) {
    if constexpr (std::is_same_v<Group, sycl::sub_group>) {
      this->type = group_type::sub_group;
    } else if constexpr (std::is_same_v<Group, experimental::logical_group<Dimensions>>) {
      this->type = group_type::logical_group;
      this->logical_group = held;
    } else if constexpr (std::is_same_v<Group,
                                        sycl::ext::oneapi::experimental::root_group<Dimensions>>) {
      this->type = group_type::root_group;
    } else {
      static_assert(std::is_same_v<Group, sycl::group<Dimensions>>,
                    "a group holds a sycl::group, sub_group, root_group or logical_group, with the "
                    "dimensions of its nd_item");
    }
  }
};

} // namespace scythe::compat::experimental
