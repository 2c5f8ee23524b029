#include "runtime/kernels/validate.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/local_memory.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/sizes.hpp"

#include <algorithm>
#include <optional>

namespace scythe::runtime {
namespace {

std::optional<Sizes> required_size(const abi::KernelDescriptor *descriptor) {
  if (descriptor == nullptr || descriptor->work_group_size[0] == 0)
    return std::nullopt;
  const auto &[x, y, z] = descriptor->work_group_size;
  return Sizes{x, std::max(y, 1U), std::max(z, 1U)};
}

bool has_flag(const backend::Kernel &prepared, abi::KernelFlag flag) {
  return prepared.descriptor != nullptr && (prepared.descriptor->flags & flag) != 0;
}

class Validator {
public:
  Validator(const KernelLaunch &request, Device &device)
      : kernel_(request.kernel), launch_(request.launch), demands_(request.demands),
        device_(device), limits_(device.info()) {}

  /// What does not depend on the launch.
  void check_kernel() const {
    check_closure();
    check_code(kernel_, device_);
  }

  void check_aspects(const abi::AspectSet &required) const {
#define __SYCL_ASPECT(aspect_name, number)                                                         \
  if (required.contains(number) && !device_.has(sycl::aspect::aspect_name))                        \
    reject(errc::kernel_not_supported, "it requires aspect::", std::string_view(#aspect_name),     \
           ", which ", limits_.name, " lacks");
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  }

  void check_requirements(const abi::KernelDescriptor &descriptor) const {
    if (descriptor.sub_group_size != 0 &&
        std::ranges::count(limits_.sub_group_sizes, descriptor.sub_group_size) == 0) {
      std::string offered;
      for (const std::size_t size : limits_.sub_group_sizes)
        offered += concatenate(offered.empty() ? "" : ", ", size);
      reject(errc::kernel_not_supported, "it requires sub-groups of ", descriptor.sub_group_size,
             ", and ", limits_.name, " offers ", offered);
    }

    const std::optional<Sizes> required = required_size(&descriptor);
    if (required && saturating_product(*required) > limits_.max_work_group_size)
      reject(errc::kernel_not_supported, "it requires work-group size ", show(*required), ", and ",
             limits_.name, " allows at most ", limits_.max_work_group_size, " work-items");
  }

  void check_launch() const {
    if (demands_.allowed_kernels && !demands_.allowed_kernels->contains(kernel_.key))
      reject(errc::kernel_not_supported, "it is not in the bundle given to use_kernel_bundle");
    if (demands_.aspects)
      check_aspects(*demands_.aspects);
    check_closure();
    const backend::Kernel &prepared = prepared_kernel(kernel_, device_);
    if (saturating_product(launch_.global_size) == SIZE_MAX)
      reject(errc::nd_range, "global size ", show(launch_.global_size),
             " has more work-items than size_t can count");
    if (kernel_.kind == abi::KernelKind::nd_range)
      check_work_groups(prepared);
    check_local_memory(prepared);
    if (has_flag(prepared, abi::synchronises_groups) || demands_.resident_groups)
      check_root_group(prepared);
    if (has_flag(prepared, abi::needs_whole_sub_groups))
      check_whole_sub_groups(*prepared.descriptor);
  }

private:
  template <typename... Parts> [[noreturn]] void reject(errc code, const Parts &...parts) const {
    fail(code, "kernel '", name_in(kernel_.signature), "': ", parts...);
  }

  std::string show(const Sizes &sizes) const { return runtime::show(sizes, kernel_.dimensions); }

  void check_closure() const {
    if (kernel_.closure_size > limits_.max_closure_bytes)
      reject(errc::kernel_argument, "it captures ", kernel_.closure_size, " bytes, and ",
             limits_.name, " takes at most ", limits_.max_closure_bytes,
             "; pass large data in USM or a buffer");
  }

  void check_work_groups(const backend::Kernel &prepared) const {
    const Sizes &global = launch_.global_size;
    const Sizes &local = launch_.local_size;
    if (const Sizes required = required_size(prepared.descriptor).value_or(local);
        required != local)
      reject(errc::nd_range, "it requires work-group size ", show(required),
             ", but was launched with ", show(local));
    if (std::ranges::count(local, 0) != 0)
      reject(errc::nd_range, "work-group size ", show(local), " is empty, but global size ",
             show(global), " is not");
    if (!std::ranges::equal(local, demands_.max_local_size, std::less_equal()))
      reject(errc::nd_range, "work-group size ", show(local),
             " exceeds its max_work_group_size of ", show(demands_.max_local_size));
    if (saturating_product(local) > demands_.max_work_items)
      reject(errc::nd_range, "work-group size ", show(local),
             " exceeds its max_linear_work_group_size of ", demands_.max_work_items);
    if (saturating_product(local) > prepared.max_work_group_size)
      reject(errc::nd_range, "work-group size ", show(local), " exceeds the ",
             prepared.max_work_group_size, " work-items that ", limits_.name,
             " allows this kernel");

    Sizes groups;
    Sizes rounded;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      groups[axis] = (global[axis] - 1) / local[axis] + 1;
      rounded[axis] = groups[axis] * local[axis];
    }
    if (rounded != global)
      reject(errc::nd_range, "global size ", show(global), " is not a multiple of work-group size ",
             show(local), "; round it up to ", show(rounded));
    check_each_axis("work-group size ", local, limits_.max_local_size);
    check_each_axis("work-group count ", groups, limits_.max_group_count);
  }

  void check_each_axis(const char *what, const Sizes &sizes, const Sizes &limit) const {
    if (!std::ranges::equal(sizes, limit, std::less_equal()))
      reject(errc::nd_range, what, show(sizes), " exceeds ", show(limit), ", the limit of ",
             limits_.name);
  }

  void check_local_memory(const backend::Kernel &prepared) const {
    if (has_flag(prepared, abi::lacks_scratch_size))
      reject(errc::memory_allocation,
             "it uses scratch memory; give the size in the property work_group_scratch_size");
    if (launch_.local_bytes != 0 && kernel_.kind != abi::KernelKind::nd_range)
      reject(
          errc::kernel_argument,
          "a local_accessor or other local memory needs work-groups; launch it over an nd_range");

    std::size_t needed = 0;
    if (__builtin_add_overflow(local_bytes_in_use(launch_), prepared.static_local_bytes, &needed))
      needed = SIZE_MAX;
    if (needed > limits_.local_memory_bytes)
      reject(errc::memory_allocation, "it needs ", needed, " bytes of local memory, and ",
             limits_.name, " has ", limits_.local_memory_bytes);
  }

  void check_root_group(const backend::Kernel &prepared) const {
    if (kernel_.kind != abi::KernelKind::nd_range)
      reject(errc::nd_range, "a root barrier needs work-groups; launch it over an nd_range");
    const std::size_t size = saturating_product(launch_.local_size);
    const std::size_t groups = saturating_product(launch_.global_size) / size;
    const std::size_t limit =
        call_backend([&] { return prepared.max_resident_groups(size, launch_.local_bytes); });
    if (groups > limit)
      reject(errc::nd_range, "its ", groups, " work-groups must all run at once for a root barrier",
             ", and ", limits_.name, " holds at most ", limit,
             " of them; launch no more than max_num_work_groups says");
  }

  void check_whole_sub_groups(const abi::KernelDescriptor &descriptor) const {
    if (kernel_.kind != abi::KernelKind::nd_range)
      reject(errc::nd_range, "a joint_matrix needs sub-groups; launch it over an nd_range");
    const std::size_t width =
        descriptor.sub_group_size != 0 ? descriptor.sub_group_size : limits_.sub_group_sizes.back();
    if (saturating_product(launch_.local_size) % width != 0)
      reject(errc::nd_range, "a joint_matrix needs whole sub-groups, and work-group size ",
             show(launch_.local_size), " is not a multiple of sub-group size ", width,
             "; change it, or give the kernel a reqd_sub_group_size");
  }

  const abi::Kernel &kernel_;
  const backend::Launch &launch_;
  const LaunchDemands &demands_;
  Device &device_;
  const backend::DeviceInfo &limits_;
};

} // namespace

bool is_empty(const backend::Launch &launch) {
  return std::ranges::count(launch.global_size, 0) != 0;
}

void validate(KernelLaunch &request, Device &device) {
  if (request.launch.local_bytes != 0 && request.kernel.kind != abi::KernelKind::nd_range &&
      has_flag(prepared_kernel(request.kernel, device), abi::ignores_local_memory)) {
    request.launch.local_bytes = 0;
    request.launch.last_gap = nullptr;
  }
  Validator(request, device).check_launch();
}

void check_requirements(const abi::Kernel &kernel, const backend::KernelRegistration &registration,
                        Device &device) {
  const KernelLaunch request{kernel, {}};
  const Validator validator(request, device);
  validator.check_aspects(registration.module->aspects_of(registration.index));
  validator.check_requirements(registration.descriptor());
}

bool can_run(const abi::Kernel &kernel, Device &device) {
  try {
    Validator({kernel, {}}, device).check_kernel();
    return true;
  } catch (const sycl::exception &error) {
    if (error.code() == errc::build)
      throw;
    return false;
  }
}

void build_if_supported(const abi::Kernel &kernel, Device &device) {
  try {
    if (can_run(kernel, device))
      build_kernel(kernel, device);
  } catch (const sycl::exception &error) {
    if (error.code() != errc::kernel_not_supported)
      throw;
  }
}

} // namespace scythe::runtime
