// Turns a user's kernel into a body that takes no arguments and asks the device where it is.
#pragma once

#include <sycl/detail/position.hpp>
#include <sycl/group.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/specialization_id.hpp>

#include <array>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The name of a kernel that was given none.
struct Unnamed;

template <typename Name, typename Kernel>
using KernelName = std::conditional_t<std::is_same_v<Name, Unnamed>, Kernel, Name>;

/// A launch's index space, by axis: the reverse of SYCL's order of dimensions.
struct LaunchShape {
  std::array<std::size_t, 3> global_size{1, 1, 1};
  std::array<std::size_t, 3> local_size{1, 1, 1};
  std::array<std::size_t, 3> offset{};
};

template <int Dimensions>
LaunchShape shape_of(const range<Dimensions> &global, const range<Dimensions> &local = {},
                     const id<Dimensions> &offset = {}) {
  LaunchShape shape;
  for (int d = 0; d < Dimensions; ++d) {
    shape.global_size[Dimensions - 1 - d] = global[d];
    shape.local_size[Dimensions - 1 - d] = local[d];
    shape.offset[Dimensions - 1 - d] = offset[d];
  }
  return shape;
}

// Each form of launch says how to call a kernel, with any further arguments after the position.

struct SingleTask {
  template <typename Kernel, typename... Extra>
  static constexpr bool accepts = std::is_invocable_v<const Kernel &, Extra...>;

  template <typename Kernel, typename... Extra>
  SCYTHE_INLINE void call(const Kernel &kernel, Extra... extra) const {
    kernel(extra...);
  }
};

template <int Dimensions> struct OverRange {
  // An item converts to an id and to an integer, and is what a generic lambda gets. So it must be
  // tried first: trying anything else on such a lambda could be a hard error.
  template <typename Kernel, typename... Extra>
  static constexpr bool accepts =
      std::disjunction_v<std::is_invocable<const Kernel &, item<Dimensions>, Extra...>,
                         std::is_invocable<const Kernel &, item<Dimensions, false>, Extra...>>;

  template <typename Kernel, typename... Extra>
  SCYTHE_INLINE void call(const Kernel &kernel, Extra... extra) const {
    using Item = item<Dimensions, std::is_invocable_v<const Kernel &, item<Dimensions>, Extra...>>;
    kernel(Make::of<Item>(ask<id<Dimensions>, __scythe_global_id>(),
                          ask<range<Dimensions>, __scythe_global_size>()),
           extra...);
  }
};

/// The base of forms that pass a `Position`.
template <typename Position> struct Passes {
  template <typename Kernel, typename... Extra>
  static constexpr bool accepts = std::is_invocable_v<const Kernel &, Position, Extra...>;
};

template <int Dimensions> struct OverOffsetRange : Passes<item<Dimensions>> {
  id<Dimensions> offset;

  template <typename Kernel, typename... Extra>
  SCYTHE_INLINE void call(const Kernel &kernel, Extra... extra) const {
    kernel(Make::of<item<Dimensions>>(ask<id<Dimensions>, __scythe_global_id>() + offset,
                                      ask<range<Dimensions>, __scythe_global_size>(), offset),
           extra...);
  }
};

template <int Dimensions> struct OverNdRange : Passes<nd_item<Dimensions>> {
  template <typename Kernel, typename... Extra>
  SCYTHE_INLINE void call(const Kernel &kernel, Extra... extra) const {
    kernel(Make::of<nd_item<Dimensions>>(), extra...);
  }
};

template <int Dimensions> struct OverWorkGroups : Passes<group<Dimensions>> {
  template <typename Kernel, typename... Extra>
  SCYTHE_INLINE void call(const Kernel &kernel, Extra... extra) const {
    run_work_group<Dimensions>(kernel, extra...);
  }
};

/// The form is a base, so that it takes no room when it is empty.
template <typename Form, typename Kernel, bool IsPlain = Form::template accepts<Kernel>>
struct Body : Form {
  static constexpr bool takes_handler = false;

  Body(const Form &form, const Kernel &source) : Form(form), kernel(source) {}
  SCYTHE_INLINE void operator()() const { Form::call(kernel); }

  Kernel kernel;
};

template <typename Form, typename Kernel> struct Body<Form, Kernel, false> : Form {
  static_assert(Form::template accepts<Kernel, kernel_handler>,
                "the kernel cannot be called: its operator() must be const, and take the item, id, "
                "nd_item or group of this launch, with the same number of dimensions");
  static constexpr bool takes_handler = true;

  Body(const Form &form, const Kernel &source) : Form(form), kernel(source) {}
  SCYTHE_INLINE void operator()() const { Form::call(kernel, Make::of<kernel_handler>(constants)); }

  Kernel kernel;
  ConstantTable constants = nullptr;
};

} // namespace detail
SCYTHE_END_SYCL
