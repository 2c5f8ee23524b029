// Reductions: how they are described and launched.
#pragma once

#include <sycl/detail/reduction_kernel.hpp>
#include <sycl/detail/reduction_support.hpp>
#include <sycl/exception.hpp>
#include <sycl/handler.hpp>
#include <sycl/properties.hpp>
#include <sycl/span.hpp>

#include <tuple>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T, typename Function> constexpr auto identity_if_known() {
  if constexpr (has_known_identity_v<Function, T>)
    return known_identity_v<Function, T>;
  else
    return NoIdentity{};
}

template <typename T, int Dimensions, std::size_t Count, typename Target, typename Identity,
          typename Function>
Reduction<T, Function, Identity, Dimensions, Count, Target>
describe_reduction(const Target &target, const Identity &identity, const Function &function,
                   const property_list &properties) {
  static_assert(Count != dynamic_extent, "a reduction needs a span of a fixed extent");
  const bool initialise = properties.has_property<property::reduction::initialize_to_identity>();
  if (initialise && std::is_same_v<Identity, NoIdentity>)
    throw exception(errc::invalid, "initialize_to_identity needs an identity, and none is known "
                                   "for this operation; pass one to sycl::reduction");
  return {{function, identity}, target, initialise};
}

template <typename Buffer> auto access_variable(Buffer &variable, handler &commands) {
  if (variable.size() != 1)
    throw exception(errc::invalid, "a reduction's buffer must hold one element, not " +
                                       std::to_string(variable.size()) +
                                       "; reduce into several through a sycl::span");
  return variable.template get_access<access_mode::read_write>(commands);
}

/// Launches `space`, calling `body(item, reducers...)` in each of its work-items.
template <typename Name, int Dimensions, typename Body, typename... Reductions>
void launch_with_reducers(handler &commands, const nd_range<Dimensions> &space, std::size_t groups,
                          const Body &body, Reductions... reductions) {
  // The scratch memory starts with the count of finished groups. Every part is aligned alike.
  constexpr std::size_t alignment = 128;
  const auto bytes_for = [&](std::size_t per_group) {
    return (bytes_of(groups, per_group) + alignment - 1) / alignment * alignment;
  };
  auto *finished = static_cast<std::size_t *>(
      reduction_scratch(commands, (alignment + ... + bytes_for(Reductions::bytes_per_group))));
  char *next = reinterpret_cast<char *>(finished) + alignment;
  ((reductions.by_group = reinterpret_cast<typename Reductions::Partial *>(next),
    next += bytes_for(Reductions::bytes_per_group)),
   ...);

  commands.parallel_for<Name>(space, [=](nd_item<Dimensions> work_item) {
    detail::run_reductions(
        work_item.get_group(), *finished, [&](auto &&...reducers) { body(work_item, reducers...); },
        reductions...);
  });
}

template <typename Name, int Dimensions, typename Kernel, typename... Reductions>
void launch_over(handler &commands, const nd_range<Dimensions> &space, const Kernel &kernel,
                 const Reductions &...reductions) {
  // With nothing to do, one group still has to initialise the variables.
  const bool is_empty = space.get_global_range().size() == 0;
  const range<Dimensions> local = space.get_local_range();
  const range<Dimensions> one_group = local.size() == 0 ? range<Dimensions>() + 1 : local;
  const nd_range<Dimensions> launched = is_empty ? nd_range(one_group, one_group) : space;

  launch_with_reducers<Name>(
      commands, launched, launched.get_global_range().size() / one_group.size(),
      [=](nd_item<Dimensions> work_item, auto &...reducers) {
        if (!is_empty)
          kernel(work_item, reducers...);
      },
      reductions...);
}

template <typename Name, int Dimensions, typename Kernel, typename... Reductions>
void launch_over(handler &commands, const range<Dimensions> &extent, const Kernel &kernel,
                 const Reductions &...reductions) {
  // Each group takes one run of positions, and goes through it in rounds of one for each item.
  const auto divide_up = [](std::size_t a, std::size_t b) { return a == 0 ? 1 : (a - 1) / b + 1; };
  const std::size_t size = reduction_group_size(commands);
  const std::size_t rounds = divide_up(extent.size(), size);
  const std::size_t chunk = divide_up(rounds, reduction_group_count(commands)) * size;
  const std::size_t groups = divide_up(extent.size(), chunk);

  launch_with_reducers<Name>(
      commands, nd_range<1>(groups * size, size), groups,
      [=](nd_item<1> work_item, auto &...reducers) {
        using Item =
            item<Dimensions,
                 std::is_invocable_v<const Kernel &, item<Dimensions>, decltype(reducers)...>>;
        detail::visit_chunk(work_item.get_group(), extent, chunk, [&](id<Dimensions> position) {
          kernel(Make::of<Item>(position, extent), reducers...);
        });
      },
      reductions...);
}

template <typename Name, typename Space, typename List, typename... Args, std::size_t... Index>
void launch_last(handler &commands, const Space &space, const List &properties,
                 const std::tuple<const Args &...> &args, std::index_sequence<Index...>) {
  const auto &kernel = std::get<sizeof...(Index)>(args);
  constexpr bool has_groups = std::is_same_v<Space, nd_range<Space::dimensions>>;
  launch_over<KernelName<Name, std::decay_t<decltype(kernel)>>>(
      commands, space, detail::with_properties<has_groups>(commands, kernel, properties),
      std::get<Index>(args)...);
}

/// `args` are the reductions and then the kernel.
template <typename Name, typename Space, typename List, typename... Args>
void launch_reduction(handler &commands, const Space &space, const List &properties,
                      const Args &...args) {
  launch_last<Name>(commands, space, properties, std::tie(args...),
                    std::make_index_sequence<sizeof...(Args) - 1>());
}

template <typename Function>
inline constexpr bool is_combiner_v = !std::is_convertible_v<Function, property_list>;

} // namespace detail

template <typename T, typename BinaryOperation>
auto reduction(T *variable, BinaryOperation combiner, const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(
      variable, detail::identity_if_known<T, BinaryOperation>(), combiner, properties);
}

template <typename T, typename BinaryOperation, SCYTHE_IF(detail::is_combiner_v<BinaryOperation>)>
auto reduction(T *variable, const detail::Exactly<T> &identity, BinaryOperation combiner,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(variable, identity, combiner, properties);
}

template <typename T, std::size_t Extent, typename BinaryOperation>
auto reduction(span<T, Extent> variables, BinaryOperation combiner,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 1, Extent>(
      variables.data(), detail::identity_if_known<T, BinaryOperation>(), combiner, properties);
}

template <typename T, std::size_t Extent, typename BinaryOperation,
          SCYTHE_IF(detail::is_combiner_v<BinaryOperation>)>
auto reduction(span<T, Extent> variables, const detail::Exactly<T> &identity,
               BinaryOperation combiner, const property_list &properties = {}) {
  return detail::describe_reduction<T, 1, Extent>(variables.data(), identity, combiner, properties);
}

template <typename BufferT, typename BinaryOperation, typename T = typename BufferT::value_type>
auto reduction(BufferT variable, handler &commands, BinaryOperation combiner,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(detail::access_variable(variable, commands),
                                             detail::identity_if_known<T, BinaryOperation>(),
                                             combiner, properties);
}

template <typename BufferT, typename BinaryOperation,
          SCYTHE_IF(detail::is_combiner_v<BinaryOperation>)>
auto reduction(BufferT variable, handler &commands, const typename BufferT::value_type &identity,
               BinaryOperation combiner, const property_list &properties = {}) {
  return detail::describe_reduction<typename BufferT::value_type, 0, 1>(
      detail::access_variable(variable, commands), identity, combiner, properties);
}

SCYTHE_END_SYCL
