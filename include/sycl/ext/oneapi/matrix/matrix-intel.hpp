// Intel's additions to `joint_matrix`, which work on every device.
#pragma once

#include <sycl/ext/oneapi/matrix/matrix-unified.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

/// The elements that a lane holds, numbered without the padding between them.
template <typename Fragment> class LaneElements {
public:
  explicit LaneElements(Fragment &fragment) : fragment_(fragment) {}

  std::size_t length() const {
    std::size_t count = 0;
    Fragment::for_each_slot([&](int, auto, bool is_element) { count += is_element; });
    return count;
  }

  auto &operator[](std::size_t index) const {
    int found = 0;
    Fragment::for_each_slot([&](int slot, auto, bool is_element) {
      if (is_element && index-- == 0)
        found = slot;
    });
    return fragment_.slots[found];
  }

private:
  Fragment &fragment_;
};

} // namespace detail::matrices

namespace detail {
/// DPC++ keeps this private, in `ext::oneapi::detail`, but the dpct that programs bundle calls it.
template <typename Matrix> auto get_wi_data(sub_group, Matrix &m) {
  return matrices::LaneElements(m.fragment_);
}
} // namespace detail

namespace ext::oneapi {
// A namespace of its own would hide ours.
namespace detail = sycl::detail; // NOLINT(misc-unused-alias-decls)
} // namespace ext::oneapi

namespace ext::intel::experimental::matrix {

using namespace oneapi::experimental::matrix;

template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout != layout::dynamic)>
void joint_matrix_store(Group, const SCYTHE_MATRIX &m, Pointer destination, std::size_t stride) {
  using namespace sycl::detail;
  matrices::store<Layout>(m.fragment_, matrices::memory_at(destination, stride));
}

/// Calls `function(element, row, column)`.
template <SCYTHE_MATRIX_PARAMETERS, typename Function,
          SCYTHE_IF(std::is_invocable_v<Function &, sycl::detail::matrices::Stored<T> &,
                                        std::size_t, std::size_t>)>
void joint_matrix_apply(Group, SCYTHE_MATRIX &m, Function &&function) {
  m.fragment_.for_each_slot([&](int slot, auto at, bool is_element) {
    if (is_element)
      function(m.fragment_.slots[slot], static_cast<std::size_t>(at.row),
               static_cast<std::size_t>(at.column));
  });
}

// The rest take a matrix at `top` and `left` in an array of `height` by `width`, all counted as the
// array lies in memory. Elements beyond its edges are read as zero, and are not written.
#define SCYTHE_BOUNDS std::size_t height, std::size_t width, std::size_t top, std::size_t left

template <SCYTHE_MATRIX_PARAMETERS, typename Value>
void joint_matrix_fill_checked(Group, SCYTHE_MATRIX &m, const Value &value, SCYTHE_BOUNDS) {
  using Element = sycl::detail::matrices::Stored<T>;
  const sycl::detail::matrices::Bounds bounds{height, width, top, left};
  m.fragment_.for_each_slot([&](int slot, auto at, bool) {
    m.fragment_.slots[slot] = bounds.holds(at) ? static_cast<Element>(value) : Element();
  });
}

#define SCYTHE_CHECKED(action, qualifier)                                                          \
  template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout != layout::dynamic)>      \
  void joint_matrix_##action##_checked(Group, qualifier SCYTHE_MATRIX &m, Pointer array,           \
                                       std::size_t stride, SCYTHE_BOUNDS) {                        \
    using namespace sycl::detail;                                                                  \
    matrices::action<Layout>(m.fragment_,                                                          \
                             matrices::memory_at(array, stride, {height, width, top, left}));      \
  }                                                                                                \
  template <SCYTHE_MATRIX_PARAMETERS, typename Pointer, SCYTHE_IF(Layout == layout::dynamic)>      \
  void joint_matrix_##action##_checked(Group, qualifier SCYTHE_MATRIX &m, Pointer array,           \
                                       std::size_t stride, layout order, SCYTHE_BOUNDS) {          \
    using namespace sycl::detail;                                                                  \
    const auto memory = matrices::memory_at(array, stride, {height, width, top, left});            \
    matrices::with_layout(order,                                                                   \
                          [&](auto known) { matrices::action<known()>(m.fragment_, memory); });    \
  }
SCYTHE_CHECKED(load, )
SCYTHE_CHECKED(store, const)
#undef SCYTHE_CHECKED
#undef SCYTHE_BOUNDS

} // namespace ext::intel::experimental::matrix
SCYTHE_END_SYCL
