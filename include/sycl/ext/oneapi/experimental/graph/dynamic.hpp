// The parts of a node that can change after it has been added. An executable graph takes their
// values when it is made or updated.
#pragma once

#include <sycl/ext/oneapi/experimental/graph/command_graph.hpp>
#include <sycl/ext/oneapi/experimental/work_group_memory.hpp>
#include <sycl/local_accessor.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The part of a `dynamic_parameter` that does not depend on its type.
class SCYTHE_API DynamicParameter
    : public Handle<DynamicParameter, std::shared_ptr<scythe::runtime::Parameter>> {
protected:
  DynamicParameter();
  void assign(const KernelArgument &value);
};

/// Local memory whose size can change. The copy that a handler makes for a kernel drops the
/// reference, and is told its place whenever an executable graph takes the node.
class SCYTHE_API DynamicLocalMemory {
public:
  struct Place {
    /// By axis.
    std::array<std::size_t, 3> counts{};
    std::size_t offset = 0;
  };

  DynamicLocalMemory() noexcept = default;
  SCYTHE_INLINE DynamicLocalMemory(const DynamicLocalMemory &other) noexcept
      : place_(other.place_), record_(other.record_) {
    if (record_ != nullptr && !__scythe_is_lowered())
      retain_or_bind();
  }
  SCYTHE_INLINE DynamicLocalMemory &operator=(DynamicLocalMemory other) noexcept {
    place_ = other.place_;
    std::swap(record_, other.record_);
    return *this;
  }
  SCYTHE_INLINE ~DynamicLocalMemory() {
    if (record_ != nullptr && !__scythe_is_lowered())
      release();
  }

  friend bool operator==(const DynamicLocalMemory &lhs, const DynamicLocalMemory &rhs) {
    return lhs.identity() == rhs.identity();
  }
  friend bool operator!=(const DynamicLocalMemory &lhs, const DynamicLocalMemory &rhs) {
    return !(lhs == rhs);
  }

  struct Hash {
    std::size_t operator()(const DynamicLocalMemory &memory) const noexcept {
      return std::hash<const void *>()(memory.identity());
    }
  };

protected:
  DynamicLocalMemory(const std::array<std::size_t, 3> &counts, std::size_t element_size,
                     std::size_t alignment);
  void resize(const std::array<std::size_t, 3> &counts);

  SCYTHE_INLINE const Place &place() const {
    if (record_ != nullptr && !__scythe_is_lowered())
      refuse_host();
    return place_;
  }

private:
  const void *identity() const { return record_ != nullptr ? record_->get() : nullptr; }
  void retain_or_bind() noexcept;
  void release() noexcept;
  [[noreturn]] static void refuse_host();

  Place place_;
  std::shared_ptr<scythe::runtime::Parameter> *record_ = nullptr;
};

} // namespace detail

namespace ext::oneapi::experimental {

/// A kernel argument. `handler::set_arg` says which.
template <typename ValueT> class dynamic_parameter : public sycl::detail::DynamicParameter {
public:
  explicit dynamic_parameter(const ValueT &value) { update(value); }
  dynamic_parameter(const command_graph<> &, const ValueT &value) { update(value); }

  void update(const ValueT &value) {
    sycl::detail::describe_argument(value,
                                    [this](const auto &argument) { this->assign(argument); });
  }
};

template <typename DataT, typename PropertyListT = empty_properties_t>
class dynamic_work_group_memory : public sycl::detail::DynamicLocalMemory {
  static_assert(std::is_array_v<DataT> && std::extent_v<DataT> == 0,
                "only an array of unknown bound can change its size");
  using Element = std::remove_extent_t<DataT>;

public:
  dynamic_work_group_memory() = default;
  explicit dynamic_work_group_memory(std::size_t count)
      : DynamicLocalMemory({count, 1, 1}, sizeof(Element),
                           sycl::detail::local_alignment_v<Element>) {}
  dynamic_work_group_memory(const command_graph<> &, std::size_t count)
      : dynamic_work_group_memory(count) {}

  void update(std::size_t count) { resize({count, 1, 1}); }

  work_group_memory<DataT, PropertyListT> get() const {
    return sycl::detail::Make::of<work_group_memory<DataT, PropertyListT>>(sycl::detail::Wrap(),
                                                                           place().offset);
  }
};

template <typename DataT, int Dimensions = 1>
class dynamic_local_accessor : public sycl::detail::DynamicLocalMemory {
public:
  dynamic_local_accessor() = default;
  explicit dynamic_local_accessor(range<Dimensions> size, const property_list & = {})
      : DynamicLocalMemory(sycl::detail::shape_of(size).global_size, sizeof(DataT),
                           sycl::detail::local_alignment_v<DataT>) {}
  dynamic_local_accessor(const command_graph<> &, range<Dimensions> size,
                         const property_list & = {})
      : dynamic_local_accessor(size) {}

  void update(range<Dimensions> size) { resize(sycl::detail::shape_of(size).global_size); }

  local_accessor<DataT, Dimensions> get() const {
    range<Dimensions> size;
    for (int d = 0; d < Dimensions; ++d)
      size[d] = place().counts[Dimensions - 1 - d];
    return sycl::detail::Make::of<local_accessor<DataT, Dimensions>>(sycl::detail::Wrap(), size,
                                                                     place().offset);
  }
};

/// Several command groups, of which a node runs the one that is active.
class SCYTHE_API dynamic_command_group
    : public sycl::detail::Handle<dynamic_command_group,
                                  std::shared_ptr<scythe::runtime::Alternatives>> {
public:
  dynamic_command_group(const command_graph<> &graph,
                        const std::vector<std::function<void(handler &)>> &groups);

  std::size_t get_active_index() const;
  void set_active_index(std::size_t index);
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL

template <typename T>
struct std::hash<sycl::ext::oneapi::experimental::dynamic_parameter<T>>
    : sycl::detail::DynamicParameter::Hash {};
template <typename T, typename P>
struct std::hash<sycl::ext::oneapi::experimental::dynamic_work_group_memory<T, P>>
    : sycl::detail::DynamicLocalMemory::Hash {};
template <typename T, int D>
struct std::hash<sycl::ext::oneapi::experimental::dynamic_local_accessor<T, D>>
    : sycl::detail::DynamicLocalMemory::Hash {};
template <>
struct std::hash<sycl::ext::oneapi::experimental::dynamic_command_group>
    : sycl::ext::oneapi::experimental::dynamic_command_group::Hash {};
