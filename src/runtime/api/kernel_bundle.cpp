#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/kernels/validate.hpp"
#include "runtime/native/object.hpp"

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

constexpr std::uint64_t no_constants[] = {0};

template <typename T> bool contains(const std::vector<T> &all, const T &one) {
  return std::ranges::find(all, one) != all.end();
}

template <typename T> void add_missing(std::vector<T> &all, const std::vector<T> &more) {
  for (const T &one : more)
    if (!contains(all, one))
      all.push_back(one);
}

void check_devices(const std::vector<device> &wanted, const std::vector<device> &available,
                   const char *owner) {
  if (wanted.empty())
    fail(errc::invalid, "a kernel bundle needs at least one device");
  for (const device &each : wanted)
    if (std::ranges::none_of(available, [&](const device &whole) {
          return Handles::impl(each)->is_within(*Handles::impl(whole));
        }))
      fail(errc::invalid, Handles::impl(each)->info().name, " is not a device of the ", owner);
}

bool runs_on_any(const kernel_id &id, const std::vector<device> &devices) {
  return std::ranges::any_of(devices, [&](const device &each) {
    return can_run(Handles::impl(id)->kernel(), *Handles::impl(each));
  });
}

/// A kernel on one device.
struct KernelFacts {
  KernelFacts(const kernel &subject, const device &target)
      : device_info(Handles::impl(target)->info()),
        source(Handles::impl(Handles::id_of(subject))->kernel()),
        loaded(prepared_kernel(source, *Handles::impl(target))) {}

  std::uint32_t required_sub_group_size() const {
    return loaded.descriptor != nullptr ? loaded.descriptor->sub_group_size : 0;
  }
  std::size_t sub_group_size() const {
    return required_sub_group_size() != 0 ? required_sub_group_size()
                                          : device_info.sub_group_sizes.back();
  }
  range<3> required_work_group_size() const {
    range<3> size;
    if (loaded.descriptor != nullptr && loaded.descriptor->work_group_size[0] != 0)
      for (std::uint32_t d = 0; d < 3; ++d)
        size[d] = d < source.dimensions
                      ? loaded.descriptor->work_group_size[source.dimensions - 1 - d]
                      : 1;
    return size;
  }

  const scythe::backend::DeviceInfo &device_info;
  scythe::abi::Kernel source;
  const scythe::backend::Kernel &loaded;
};

[[noreturn]] range<3> only_for_built_in_kernels() {
  fail(errc::invalid, "only a built-in kernel has a global_work_size");
}

} // namespace

const char *kernel_id::get_name() const noexcept { return impl_->name.c_str(); }

std::vector<kernel_id> get_kernel_ids() { return Handles::wrap_all<kernel_id>(KernelNames::all()); }

bool is_compatible(const std::vector<kernel_id> &ids, const device &target) {
  try {
    return std::ranges::all_of(ids, [&](const kernel_id &id) { return runs_on_any(id, {target}); });
  } catch (const exception &) {
    return false;
  }
}

namespace detail {

KernelListing::KernelListing(const void *name, const scythe::abi::Kernel &kernel,
                             bool takes_handler) noexcept
    : KernelListing(name, kernel, takes_handler ? nullptr : no_constants) {}

KernelListing::KernelListing(const void *name, const scythe::abi::Kernel &kernel,
                             const std::uint64_t *constants) noexcept
    : name_(name), key_(kernel.key) {
  KernelNames::add(name, kernel, constants);
}

KernelListing::~KernelListing() { KernelNames::remove(name_, key_); }

kernel_id find_kernel_id(const void *name, const char *signature) {
  std::shared_ptr<NamedKernel> found = KernelNames::find(name);
  if (!found)
    fail(errc::runtime, "no kernel is named '", name_in(signature), "'");
  return Handles::wrap<kernel_id>(std::move(found));
}

BundleHandle::BundleHandle(const context &owner, const std::vector<device> &devices,
                           const std::vector<kernel_id> *ids)
    : Handle(std::make_shared<Bundle>(Bundle{owner})) {
  check_devices(devices, owner.get_devices(), "context");
  add_missing(impl_->devices, devices);
  for (const kernel_id &id : ids != nullptr ? *ids : sycl::get_kernel_ids()) {
    if (runs_on_any(id, devices))
      impl_->add(id);
    else if (ids != nullptr)
      fail(errc::invalid, "kernel '", id.get_name(), "' can run on none of the bundle's devices");
  }
}

BundleHandle::BundleHandle(const std::vector<BundleHandle> &parts,
                           const std::vector<device> &devices)
    : Handle(nullptr) {
  check_devices(devices, common_devices(parts), "bundle");
  impl_ = std::make_shared<Bundle>(Bundle{parts.front().get_context()});
  add_missing(impl_->devices, devices);
  for (const BundleHandle &part : parts) {
    if (part.get_context() != get_context())
      fail(errc::invalid, "bundles of different contexts cannot be combined");
    for (const kernel_id &id : part.impl_->ids)
      impl_->add(id);
    add_missing(impl_->native_modules, part.impl_->native_modules);
    impl_->constants.merge(part.impl_->constants);
  }
}

bool BundleHandle::exists(const context &owner, const std::vector<device> &devices,
                          const std::vector<kernel_id> *ids) {
  check_devices(devices, owner.get_devices(), "context");
  const auto runs = [&](const kernel_id &id) {
    return std::ranges::any_of(devices,
                               [&](const device &each) { return is_compatible({id}, each); });
  };
  return ids != nullptr ? std::ranges::all_of(*ids, runs)
                        : std::ranges::any_of(sycl::get_kernel_ids(), runs);
}

context BundleHandle::get_context() const noexcept { return impl_->context; }

std::vector<device> BundleHandle::get_devices() const noexcept { return impl_->devices; }

std::vector<kernel_id> BundleHandle::get_kernel_ids() const { return impl_->ids; }

bool BundleHandle::has_kernel(const kernel_id &id) const noexcept {
  return contains(impl_->ids, id);
}

bool BundleHandle::has_kernel(const kernel_id &id, const device &target) const noexcept {
  return has_kernel(id) && contains(impl_->devices, target) && is_compatible({id}, target);
}

bool BundleHandle::contains_specialization_constants() const noexcept {
  return std::ranges::any_of(
      impl_->ids, [](const kernel_id &id) { return Handles::impl(id)->reads_constants(); });
}

bool BundleHandle::reads_constant(std::uint64_t key) const noexcept {
  return std::ranges::any_of(
      impl_->ids, [&](const kernel_id &id) { return Handles::impl(id)->reads_constant(key); });
}

kernel BundleHandle::kernel_for(const kernel_id &id) const {
  if (!has_kernel(id))
    fail(errc::invalid, "kernel '", id.get_name(), "' is not in this bundle");
  return {*this, id};
}

void BundleHandle::set_constant(std::uint64_t key, const void *value, std::size_t bytes) {
  impl_->constants.set(key, value, bytes);
}

ConstantTable BundleHandle::constants() const noexcept { return impl_->constants.table(); }

std::vector<device> common_devices(const std::vector<BundleHandle> &bundles) {
  if (bundles.empty())
    fail(errc::invalid, "there are no bundles to combine");
  std::vector<device> common = bundles.front().get_devices();
  for (const BundleHandle &bundle : bundles)
    std::erase_if(common,
                  [&](const device &each) { return !contains(bundle.get_devices(), each); });
  return common;
}

BundleHandle join(const std::vector<BundleHandle> &bundles) {
  if (bundles.empty()) {
    const context owner = platform().khr_get_default_context();
    const std::vector<kernel_id> none;
    return {owner, owner.get_devices(), &none};
  }
  const std::vector<device> common = common_devices(bundles);
  for (const BundleHandle &bundle : bundles)
    if (bundle.get_devices().size() != common.size())
      fail(errc::invalid, "bundles for different devices cannot be joined");
  return {bundles, common};
}

} // namespace detail

kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &bundles,
     const std::vector<device> &devices, const property_list &) {
  return detail::labelled<bundle_state::executable>(
      detail::advanced({detail::handles_of(bundles), devices}, bundle_state::executable));
}

kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &bundles,
     const property_list &properties) {
  return link(bundles, detail::common_devices(detail::handles_of(bundles)), properties);
}

kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return detail::labelled<bundle_state::executable>(bundle_);
}

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle) {
  if (Handles::impl(bundle.get_context()) != impl_->queue().context())
    fail(errc::invalid, "the kernel bundle and the queue have different contexts");
  const std::shared_ptr<Bundle> &contents = Handles::impl(bundle);
  impl_->use_constants_of_bundle(contents->constants);
  impl_->demands().allowed_kernels = {contents, &contents->keys};
}

std::uint32_t info::kernel::num_args::of(const sycl::kernel &subject) {
  const auto &native = Handles::impl(Handles::id_of(subject))->native;
  if (!native)
    fail(errc::invalid, "only a kernel made from a native one has numbered arguments");
  auto &interop = *Handles::impl(subject.get_context())->devices().front()->driver().interop();
  const int count = call_backend([&] { return interop.argument_count(native->object->handle()); });
  if (count < 0)
    fail(errc::feature_not_supported, "the number of a native kernel's arguments is not known");
  return count;
}

std::string info::kernel::attributes::of(const sycl::kernel &) { return {}; }

namespace info::kernel_device_specific {
#define SCYTHE_INFO(name, type, ...)                                                               \
  type name::of(const sycl::kernel &subject, const sycl::device &target) {                         \
    check_devices({target}, subject.get_context().get_devices(), "kernel's context");              \
    [[maybe_unused]] const KernelFacts facts(subject, target);                                     \
    return __VA_ARGS__;                                                                            \
  }
#include <sycl/info/kernel.def>
} // namespace info::kernel_device_specific

SCYTHE_END_SYCL
