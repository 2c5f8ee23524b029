// What the standard's OpenCL interop has beyond `get_native` and `make_*` for any back end.
#include "runtime/backend_opencl.hpp"
#include "runtime/kernels/bundle.hpp"
#include "runtime/kernels/validate.hpp"
#include "runtime/native/interop.hpp"
#include "runtime/native/object.hpp"

#include <sycl/backend.hpp>

#include <cstdlib>
#include <cstring>

using namespace scythe::runtime;
using scythe::backend::NativeKind;
using scythe::backend::OpenClInterop;

SCYTHE_BEGIN_SYCL
namespace {

OpenClInterop &opencl_of(const Device &device) {
  return static_cast<OpenClInterop &>(interop_of(device, backend::opencl));
}
OpenClInterop &opencl_of(const context &owner) { return opencl_of(*workers_of(owner).front()); }

cl_uint count_references(NativeKind kind, const void *object) {
  if (object == nullptr)
    fail(errc::invalid, "the native object is null");
  return opencl_of(*devices_of(backend::opencl).front())
      .reference_count(kind, detail::to_handle(object));
}

} // namespace

namespace detail {

ClImageFacts describe_cl_image(cl_mem native, int dimensions, const context &owner) {
  OpenClInterop &interop = opencl_of(owner);
  if (native == nullptr)
    fail(errc::invalid, "the native image is null");
  const auto shape = call_backend([&] { return interop.shape_of_image(to_handle(native)); });
  if (static_cast<int>(shape.dimensions) != dimensions)
    fail(errc::invalid, "the OpenCL image has ", shape.dimensions, " dimensions, not ", dimensions);
  for (unsigned number = 0; number <= static_cast<unsigned>(image_format::b8g8r8a8_unorm);
       ++number) {
    const auto format = static_cast<image_format>(number);
    const ImageRequest request = request_image(format, range<1>(1));
    if (static_cast<unsigned>(request.order) == shape.channel_order &&
        static_cast<unsigned>(request.type) == shape.channel_type)
      return {format, shape.extent};
  }
  fail(errc::invalid, "the OpenCL image's format is no sycl::image_format");
}

event adopt_cl_events(const std::vector<cl_event> &natives, const context &owner) {
  OpenClInterop &interop = opencl_of(owner);
  if (natives.size() <= 1)
    return natives.empty() ? event() : adopt_event(backend::opencl, offer_of(natives[0]), owner);
  NativeHandles handles;
  std::ranges::transform(natives, std::back_inserter(handles), to_handle<cl_event>);
  return adopt_event(
      backend::opencl,
      {call_backend([&] { return interop.merge_events(handles); }), Ownership::transferred}, owner);
}

BundleHandle adopt_cl_programs(const std::vector<cl_program> &natives, const context &owner,
                               const std::vector<device> &devices, bundle_state state) {
  return advanced({{adopt_modules(backend::opencl, offers_of(natives), owner)}, devices}, state);
}

BundleHandle advanced(BundleHandle bundle, bundle_state state) {
  if (state == bundle_state::executable)
    for (const kernel_id &id : bundle.get_kernel_ids())
      for (const device &each : bundle.get_devices())
        build_if_supported(Handles::impl(id)->kernel(), *Handles::impl(each));

  auto &modules = Handles::impl(bundle)->native_modules;
  if (modules.empty() || bundle.get_backend() != backend::opencl)
    return bundle;
  OpenClInterop &interop = opencl_of(bundle.get_context());
  NativeHandles handles;
  for (const auto &module : modules)
    handles.push_back(module->handle());
  const NativeHandle linked = call_backend(
      [&] { return interop.advance(handles, static_cast<scythe::backend::ProgramState>(state)); });
  if (linked == 0)
    return bundle;

  std::vector<std::shared_ptr<void>> parts(modules.begin(), modules.end());
  std::erase_if(modules, [&](const auto &module) {
    return std::ranges::count(handles, module->handle()) == 0;
  });
  modules.push_back(std::make_shared<NativeObject>(interop, NativeKind::module, linked,
                                                   Ownership::transferred, std::move(parts)));
  return bundle;
}

} // namespace detail

namespace opencl {

bool has_extension(const platform &subject, const std::string &extension) {
  return opencl_of(*Handles::impl(subject)->devices().front()).platform_has(extension);
}

bool has_extension(const device &subject, const std::string &extension) {
  return opencl_of(*Handles::impl(subject)).device_has(extension);
}

cl_uint get_reference_count(cl_command_queue object) {
  return count_references(NativeKind::queue, object);
}
cl_uint get_reference_count(cl_context object) {
  return count_references(NativeKind::context, object);
}
cl_uint get_reference_count(cl_device_id object) {
  return count_references(NativeKind::device, object);
}
cl_uint get_reference_count(cl_event object) { return count_references(NativeKind::event, object); }
cl_uint get_reference_count(cl_kernel object) {
  return count_references(NativeKind::kernel, object);
}
cl_uint get_reference_count(cl_mem object) { return count_references(NativeKind::memory, object); }
cl_uint get_reference_count(cl_program object) {
  return count_references(NativeKind::module, object);
}

// An exception has no room for the code but its text, where it follows its name.
cl_int get_error_code(const exception &error) {
  const char *name = std::strstr(error.what(), ": CL_");
  const char *number = name != nullptr ? std::strchr(name, '(') : nullptr;
  return number != nullptr ? static_cast<cl_int>(std::strtol(number + 1, nullptr, 10)) : 0;
}

kernel_bundle<bundle_state::executable> create_bundle(const context &owner,
                                                      const std::vector<device> &devices,
                                                      const std::vector<cl_kernel> &kernels) {
  std::vector<detail::BundleHandle> parts{
      detail::adopt_modules(backend::opencl, std::vector<detail::NativeOffer>(), owner)};
  for (cl_kernel native : kernels)
    parts.push_back(make_kernel<backend::opencl>(native, owner).get_kernel_bundle());
  return detail::labelled<bundle_state::executable>({parts, devices});
}

} // namespace opencl
SCYTHE_END_SYCL
