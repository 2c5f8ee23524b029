#include "runtime/command_graph/task.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/local_memory.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/kernels/validate.hpp"
#include "runtime/sizes.hpp"

#include <sycl/ext/oneapi/experimental/graph/dynamic.hpp>

#include <cstring>
#include <numeric>

namespace scythe::runtime {
namespace {

void place_local_memory(const Parameter &memory, std::byte *slot, backend::Launch &launch,
                        const Device &device) {
  const sycl::detail::DynamicLocalMemory::Place place{
      memory.local_counts,
      append_local_memory(launch.local_bytes, launch.last_gap,
                          saturating_product(memory.local_counts, memory.local_element_size),
                          memory.local_alignment, device.info())};
  std::memcpy(slot, &place, sizeof place);
}

void write_argument(Argument value, std::byte *slot, Task &task, Device &device) {
  if (const std::shared_ptr<Access> &access = value.access) {
    // The buffer that the node was added with may now go unwritten, so it must keep its contents.
    for (BufferUse &earlier : task.buffers)
      earlier.use.needs_contents = true;
    task.buffers.push_back({access->shared_storage(), access->use(), place_for(device)});
    value.set_address(access->address_at(place_for(device)));
  }
  std::ranges::copy(value.bytes, slot);
}

} // namespace

void Task::reshape(const sycl::detail::LaunchShape &shape, unsigned dimensions, Device &device) {
  const auto *current = std::get_if<KernelLaunch>(&action);
  if (current == nullptr || current->kernel.kind == abi::KernelKind::single_task)
    fail(errc::invalid, "only a node of a parallel_for has a range to update");
  const std::string_view name = name_in(current->kernel.signature);
  if (dimensions != current->kernel.dimensions)
    fail(errc::invalid, "kernel '", name, "' has ", current->kernel.dimensions,
         " dimensions, and its new range has ", dimensions);
  if (reduces)
    fail(errc::feature_not_supported, "kernel '", name,
         "' has a reduction, so its range is fixed; update the whole graph instead");

  KernelLaunch request = *current;
  backend::Launch &launch = request.launch;
  if (request.kernel.kind == abi::KernelKind::range && shape.offset != Sizes{})
    fail(errc::invalid, "kernel '", name, "' runs over a range, which cannot be given an offset");
  launch.global_size = shape.global_size;
  launch.global_offset = shape.offset;
  if (shape.local_size[0] != 0)
    launch.local_size = shape.local_size;
  else if (!is_empty(launch))
    std::ranges::transform(launch.local_size, launch.global_size, launch.local_size.begin(),
                           std::gcd<std::size_t, std::size_t>);
  if (!is_empty(launch))
    validate(request, device);
  action = request;
}

Task Task::snapshot(Device &device) const {
  Task copy = *this;
  copy.bindings.clear();
  if (bindings.empty())
    return copy;

  auto &request = std::get<KernelLaunch>(copy.action);
  for (const auto &[parameter, offset] : bindings) {
    if (parameter->local_element_size != 0)
      place_local_memory(*parameter, &copy.payload[offset], request.launch, device);
    else
      write_argument(parameter->value, &copy.payload[offset], copy, device);
  }
  if (!is_empty(request.launch))
    validate(request, device);
  return copy;
}

Operation Task::operation() const {
  const auto *request = std::get_if<KernelLaunch>(&action);
  return request != nullptr && is_empty(request->launch) ? Operation() : Operation{action, payload};
}

} // namespace scythe::runtime
