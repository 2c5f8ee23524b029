// Kernels as objects. All are compiled ahead of time, so a bundle's state is only a label.
#pragma once

#include <sycl/context.hpp>
#include <sycl/handler.hpp>
#include <sycl/info/launch_queries.hpp>

SCYTHE_BEGIN_SYCL

class SCYTHE_API kernel_id
    : public detail::Handle<kernel_id, std::shared_ptr<scythe::runtime::NamedKernel>> {
public:
  const char *get_name() const noexcept;

private:
  friend scythe::runtime::Handles;
  kernel_id(detail::Wrap, std::shared_ptr<scythe::runtime::NamedKernel> impl)
      : Handle(std::move(impl)) {}
};

SCYTHE_API std::vector<kernel_id> get_kernel_ids();

/// Loads the kernels, to find out.
SCYTHE_API bool is_compatible(const std::vector<kernel_id> &ids, const device &target);

class kernel;

namespace detail {

SCYTHE_API kernel_id find_kernel_id(const void *name, const char *signature);

/// The part of a bundle that does not depend on its state.
class SCYTHE_API BundleHandle
    : public Handle<BundleHandle, std::shared_ptr<scythe::runtime::Bundle>> {
public:
  /// Throws if none of the devices can run one of `ids`. If that is null, takes all they can run.
  BundleHandle(const context &owner, const std::vector<device> &devices,
               const std::vector<kernel_id> *ids);
  /// Joins `parts`, for `devices`, which each part must have.
  BundleHandle(const std::vector<BundleHandle> &parts, const std::vector<device> &devices);

  /// Whether the first constructor would give a bundle with kernels.
  static bool exists(const context &owner, const std::vector<device> &devices,
                     const std::vector<kernel_id> *ids);

  bool empty() const noexcept { return get_kernel_ids().empty(); }
  backend get_backend() const noexcept { return get_context().get_backend(); }
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  std::vector<kernel_id> get_kernel_ids() const;

  bool has_kernel(const kernel_id &id) const noexcept;
  bool has_kernel(const kernel_id &id, const device &target) const noexcept;

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept { return false; }

protected:
  kernel kernel_for(const kernel_id &id) const;
  bool reads_constant(std::uint64_t key) const noexcept;
  void set_constant(std::uint64_t key, const void *value, std::size_t bytes);
  ConstantTable constants() const noexcept;
};

} // namespace detail

template <typename Name> kernel_id get_kernel_id() {
  return detail::find_kernel_id(&detail::NameKey<Name>::key, scythe::abi::signature_naming<Name>());
}

template <typename Name> bool is_compatible(const device &target) {
  return is_compatible({get_kernel_id<Name>()}, target);
}

class SCYTHE_API kernel {
public:
  backend get_backend() const noexcept { return bundle_.get_backend(); }
  context get_context() const { return bundle_.get_context(); }
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }
  template <typename Param> typename Param::return_type get_info(const device &target) const {
    return Param::of(*this, target);
  }
  template <typename Param> typename Param::return_type get_backend_info() const {
    return get_context().template get_backend_info<Param>();
  }

  template <typename Param>
  typename Param::return_type ext_oneapi_get_info(const queue &target) const {
    return Param::of(*this, target);
  }
  template <typename Param, typename... Bytes>
  typename Param::return_type ext_oneapi_get_info(const queue &target, detail::GroupSize size,
                                                  Bytes... local_bytes) const {
    return Param::of(*this, target, size, static_cast<std::size_t>(local_bytes)...);
  }

  friend bool operator==(const kernel &lhs, const kernel &rhs) {
    return lhs.id_ == rhs.id_ && lhs.bundle_ == rhs.bundle_;
  }
  friend bool operator!=(const kernel &lhs, const kernel &rhs) { return !(lhs == rhs); }

private:
  friend scythe::runtime::Handles;
  friend detail::BundleHandle;
  friend std::hash<kernel>;
  kernel(detail::BundleHandle bundle, kernel_id id)
      : bundle_(std::move(bundle)), id_(std::move(id)) {}

  detail::BundleHandle bundle_;
  kernel_id id_;
};

namespace info::kernel {
SCYTHE_DESCRIPTOR(kernel, num_args, std::uint32_t)
SCYTHE_DESCRIPTOR(kernel, attributes, std::string)
} // namespace info::kernel

namespace info::kernel_device_specific {
#define SCYTHE_INFO(name, type, ...)                                                               \
  struct name {                                                                                    \
    using return_type = type;                                                                      \
    SCYTHE_API static return_type of(const sycl::kernel &subject, const sycl::device &target);     \
  };
#include <sycl/info/kernel.def>
#undef SCYTHE_INFO
} // namespace info::kernel_device_specific

/// Each kernel counts as an image.
template <bundle_state State> class device_image {
public:
  bool has_kernel(const kernel_id &id) const noexcept { return id == id_; }
  bool has_kernel(const kernel_id &id, const device &target) const noexcept {
    return id == id_ && is_compatible({id}, target);
  }

  friend bool operator==(const device_image &lhs, const device_image &rhs) {
    return lhs.id_ == rhs.id_;
  }
  friend bool operator!=(const device_image &lhs, const device_image &rhs) { return !(lhs == rhs); }

private:
  friend detail::Make;
  friend std::hash<device_image>;
  explicit device_image(kernel_id id) : id_(std::move(id)) {}

  kernel_id id_;
};

template <bundle_state State> class kernel_bundle : public detail::BundleHandle {
public:
  using device_image_iterator = const device_image<State> *;

  using BundleHandle::has_kernel;
  template <typename Name> bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<Name>());
  }
  template <typename Name> bool has_kernel(const device &target) const noexcept {
    return has_kernel(get_kernel_id<Name>(), target);
  }

  kernel get_kernel(const kernel_id &id) const {
    static_assert(State == bundle_state::executable, "build the bundle first");
    return kernel_for(id);
  }
  template <typename Name> kernel get_kernel() const { return get_kernel(get_kernel_id<Name>()); }

  template <auto &Name> SCYTHE_INLINE bool has_specialization_constant() const noexcept {
    return reads_constant(detail::Constant<Name>::key());
  }
  template <auto &Name>
  SCYTHE_INLINE void set_specialization_constant(typename detail::Constant<Name>::Value value) {
    static_assert(State == bundle_state::input, "set constants before compiling the bundle");
    set_constant(detail::Constant<Name>::key(), std::addressof(value), sizeof value);
  }
  template <auto &Name>
  SCYTHE_INLINE typename detail::Constant<Name>::Value get_specialization_constant() const {
    return detail::Constant<Name>::in(constants());
  }

  device_image_iterator begin() const { return images_->data(); }
  device_image_iterator end() const { return begin() + images_->size(); }

private:
  friend detail::Make;

  explicit kernel_bundle(const BundleHandle &handle) : BundleHandle(handle) {
    for (const kernel_id &id : get_kernel_ids())
      images_->push_back(detail::Make::of<device_image<State>>(id));
  }

  using Images = std::vector<device_image<State>>;
  std::shared_ptr<Images> images_ = std::make_shared<Images>();
};

namespace detail {

template <bundle_state State> kernel_bundle<State> labelled(const BundleHandle &handle) {
  return Make::of<kernel_bundle<State>>(handle);
}

template <bundle_state State>
std::vector<BundleHandle> handles_of(const std::vector<kernel_bundle<State>> &bundles) {
  return {bundles.begin(), bundles.end()};
}

/// Those of the first bundle that all the others have too.
SCYTHE_API std::vector<device> common_devices(const std::vector<BundleHandle> &bundles);
/// Has the drivers build a new bundle's kernels and native modules, as far as `state` needs.
SCYTHE_API BundleHandle advanced(BundleHandle bundle, bundle_state state);
SCYTHE_API BundleHandle join(const std::vector<BundleHandle> &bundles);

template <bundle_state State>
kernel_bundle<State> get_bundle(const context &owner, const std::vector<device> &devices,
                                const std::vector<kernel_id> *ids) {
  return labelled<State>(advanced(BundleHandle(owner, devices, ids), State));
}

template <bundle_state>
bool has_bundle(const context &owner, const std::vector<device> &devices,
                const std::vector<kernel_id> *ids) {
  return BundleHandle::exists(owner, devices, ids);
}

} // namespace detail

// Devices and kernels may each be given or left out, and one kernel may be given by name.
#define SCYTHE_BUNDLE_LOOKUP(verb)                                                                 \
  template <bundle_state State>                                                                    \
  auto verb##_kernel_bundle(const context &owner, const std::vector<device> &devices,              \
                            const std::vector<kernel_id> &ids) {                                   \
    return detail::verb##_bundle<State>(owner, devices, &ids);                                     \
  }                                                                                                \
  template <bundle_state State>                                                                    \
  auto verb##_kernel_bundle(const context &owner, const std::vector<device> &devices) {            \
    return detail::verb##_bundle<State>(owner, devices, nullptr);                                  \
  }                                                                                                \
  template <bundle_state State>                                                                    \
  auto verb##_kernel_bundle(const context &owner, const std::vector<kernel_id> &ids) {             \
    return detail::verb##_bundle<State>(owner, owner.get_devices(), &ids);                         \
  }                                                                                                \
  template <bundle_state State> auto verb##_kernel_bundle(const context &owner) {                  \
    return detail::verb##_bundle<State>(owner, owner.get_devices(), nullptr);                      \
  }                                                                                                \
  template <typename Name, bundle_state State>                                                     \
  auto verb##_kernel_bundle(const context &owner, const std::vector<device> &devices) {            \
    return verb##_kernel_bundle<State>(owner, devices, {get_kernel_id<Name>()});                   \
  }                                                                                                \
  template <typename Name, bundle_state State> auto verb##_kernel_bundle(const context &owner) {   \
    return verb##_kernel_bundle<Name, State>(owner, owner.get_devices());                          \
  }
SCYTHE_BUNDLE_LOOKUP(get)
SCYTHE_BUNDLE_LOOKUP(has)
#undef SCYTHE_BUNDLE_LOOKUP

template <bundle_state State, typename Selector,
          SCYTHE_IF(std::is_invocable_v<Selector &, const device_image<State> &>)>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices,
                                       Selector selector) {
  std::vector<kernel_id> ids;
  for (const kernel_id &id : get_kernel_bundle<State>(owner, devices).get_kernel_ids())
    if (selector(detail::Make::of<device_image<State>>(id)))
      ids.push_back(id);
  return get_kernel_bundle<State>(owner, devices, ids);
}
template <bundle_state State, typename Selector,
          SCYTHE_IF(std::is_invocable_v<Selector &, const device_image<State> &>)>
kernel_bundle<State> get_kernel_bundle(const context &owner, Selector selector) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), selector);
}

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles) {
  return detail::labelled<State>(detail::join(detail::handles_of(bundles)));
}

#define SCYTHE_BUNDLE_STEP(name, from, to)                                                         \
  template <typename = void>                                                                       \
  auto name(const kernel_bundle<bundle_state::from> &bundle, const std::vector<device> &devices,   \
            const property_list & = {}) {                                                          \
    return detail::labelled<bundle_state::to>(                                                     \
        detail::advanced({{bundle}, devices}, bundle_state::to));                                  \
  }                                                                                                \
  template <typename = void>                                                                       \
  auto name(const kernel_bundle<bundle_state::from> &bundle, const property_list & = {}) {         \
    return name(bundle, bundle.get_devices());                                                     \
  }
SCYTHE_BUNDLE_STEP(compile, input, object)
SCYTHE_BUNDLE_STEP(link, object, executable)
SCYTHE_BUNDLE_STEP(build, input, executable)
#undef SCYTHE_BUNDLE_STEP

SCYTHE_API kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &bundles,
     const std::vector<device> &devices, const property_list &properties = {});
SCYTHE_API kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &bundles,
     const property_list &properties = {});

SCYTHE_END_SYCL

template <> struct std::hash<sycl::kernel_id> : sycl::kernel_id::Hash {};
template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::BundleHandle::Hash {};
template <sycl::bundle_state State> struct std::hash<sycl::device_image<State>> {
  size_t operator()(const sycl::device_image<State> &image) const noexcept {
    return hash<sycl::kernel_id>()(image.id_);
  }
};
template <> struct std::hash<sycl::kernel> {
  size_t operator()(const sycl::kernel &kernel) const noexcept {
    return hash<sycl::kernel_id>()(kernel.id_);
  }
};
