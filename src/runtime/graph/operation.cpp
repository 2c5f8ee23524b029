#include "runtime/graph/operation.hpp"

#include "runtime/backend_facets.hpp"
#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {
namespace {

struct Issuer {
  Device &device;
  backend::Stream &stream;
  std::span<const std::byte> payload;

  backend::Ticket operator()(std::monostate) const { return 0; }

  backend::Ticket operator()(const KernelLaunch &action) const {
    backend::Launch launch = action.launch;
    // Looked up afresh, because an unloaded library may have supplied it while the launch waited.
    launch.kernel = &prepared_kernel(action.kernel, device);
    launch.closure = payload.data();
    return stream.launch(launch);
  }

  backend::Ticket operator()(const Copy &action) const {
    return stream.copy(action.destination, action.source, action.bytes);
  }

  backend::Ticket operator()(const Fill &action) const {
    return stream.fill(action.destination, payload, action.count);
  }

  backend::Ticket operator()(const Prefetch &action) const {
    return stream.prefetch(action.address, action.bytes);
  }

  backend::Ticket operator()(const NativeCommand &action) const {
    action.enqueue();
    return device.driver().interop()->count_native_work(stream);
  }

  template <typename Part> backend::Ticket operator()(const std::vector<Part> &parts) const {
    backend::Ticket last = 0;
    for (const Part &part : parts)
      last = (*this)(part);
    return last;
  }
};

} // namespace

backend::Ticket Operation::issue(Device &device, backend::Stream &stream) const {
  return std::visit(Issuer{device, stream, payload}, action);
}

} // namespace scythe::runtime
