// Kernel objects and `set_arg`, and the arguments of a graph's kernels that can change.
#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/kernels/names.hpp"
#include "runtime/sizes.hpp"

#include <sycl/ext/oneapi/experimental/graph/dynamic.hpp>
#include <sycl/kernel_bundle.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

/// A native kernel cannot be told to leave out part of a group.
Sizes groups_that_divide(const KernelLaunch &request, Device &device) {
  std::size_t room =
      std::min<std::size_t>(256, prepared_kernel(request.kernel, device).max_work_group_size);
  Sizes local{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    local[axis] = std::min(room, device.info().max_local_size[axis]);
    while (request.launch.global_size[axis] % local[axis] != 0)
      --local[axis];
    room /= local[axis];
  }
  return local;
}

} // namespace

void handler::set_argument(int index, const detail::KernelArgument &argument) {
  impl_->set_argument(index, Argument::from(argument), nullptr);
}

void handler::set_parameter(int index, const detail::DynamicParameter &parameter) {
  impl_->set_argument(index, Handles::impl(parameter)->value, Handles::impl(parameter));
}

void handler::launch_object(const kernel &object, Kind kind, int dimensions,
                            const detail::LaunchShape &shape) {
  const NamedKernel &named = *Handles::impl(Handles::id_of(object));
  if (!named.native)
    fail(errc::invalid, "kernel '", named.name,
         "' is not a native one; launch its function object instead");
  if (Handles::impl(object.get_context()) != impl_->queue().context())
    fail(errc::kernel_not_supported, "the kernel and the queue have different contexts");
  if (shape.offset != Sizes{})
    fail(errc::invalid, "a native kernel cannot be launched with an offset");

  KernelLaunch request{named.kernel(),
                       {.global_size = shape.global_size, .local_size = shape.local_size}};
  request.kernel.dimensions = dimensions;
  if (kind != Kind::nd_range)
    request.launch.local_size = groups_that_divide(request, impl_->queue().device());
  impl_->set_native_launch(request, named.native);
}

namespace detail {

DynamicParameter::DynamicParameter() : Handle(std::make_shared<Parameter>()) {}

void DynamicParameter::assign(const KernelArgument &value) {
  Argument fresh = Argument::from(value);
  const Argument &old = impl_->value;
  if (!old.bytes.empty() && fresh.bytes.size() != old.bytes.size())
    fail(errc::invalid, "a dynamic_parameter of ", old.bytes.size(), " bytes cannot be given ",
         fresh.bytes.size());
  // Only its address reaches the closure.
  if (!old.bytes.empty() &&
      (fresh.window.extent != old.window.extent || fresh.window.size != old.window.size ||
       fresh.window.offset != old.window.offset))
    fail(errc::feature_not_supported, "a dynamic_parameter's new accessor must have the ranges and "
                                      "the offset of its old one; update the whole graph instead");
  if (value.local_offset != nullptr)
    fail(errc::invalid, "local memory cannot be a dynamic_parameter; use a dynamic_local_accessor");
  impl_->value = std::move(fresh);
}

DynamicLocalMemory::DynamicLocalMemory(const std::array<std::size_t, 3> &counts,
                                       std::size_t element_size, std::size_t alignment)
    : record_(
          new auto(std::make_shared<Parameter>(Parameter{{}, counts, element_size, alignment}))) {}

void DynamicLocalMemory::resize(const std::array<std::size_t, 3> &counts) {
  if (record_ == nullptr)
    fail(errc::invalid, "dynamic local memory that was made without a size cannot be updated");
  (*record_)->local_counts = counts;
}

void DynamicLocalMemory::retain_or_bind() noexcept {
  CommandGroup *group = CommandGroup::capturing();
  if (group != nullptr && group->bind_local_memory(*record_, &place_))
    record_ = nullptr;
  else
    record_ = new std::shared_ptr(*record_); // NOLINT(bugprone-unhandled-exception-at-new)
}

void DynamicLocalMemory::release() noexcept { delete record_; }

void DynamicLocalMemory::refuse_host() {
  fail(errc::invalid, "only a kernel can get the memory of a dynamic_work_group_memory or a "
                      "dynamic_local_accessor");
}

} // namespace detail
SCYTHE_END_SYCL
