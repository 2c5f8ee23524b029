#include "runtime/graph/operation.hpp"

#include "runtime/backend_facets.hpp"
#include "runtime/graph/batch.hpp"
#include "runtime/kernels/blame.hpp"
#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {
namespace {

/// Calls `take` with each piece of the operation's work.
template <typename Take> void divide(const Operation &operation, Device &device, const Take &take) {
  const Action &action = operation.action;
  if (const auto *request = std::get_if<KernelLaunch>(&action)) {
    backend::Launch launch = request->launch;
    // Looked up afresh, because an unloaded library may have supplied it while the launch waited.
    launch.kernel = &prepared_kernel(request->kernel, device);
    launch.closure = operation.payload.data();
    take(launch);
  } else if (const auto *copy = std::get_if<Copy>(&action)) {
    take(*copy);
  } else if (const auto *copies = std::get_if<std::vector<Copy>>(&action)) {
    std::ranges::for_each(*copies, take);
  } else if (const auto *fill = std::get_if<Fill>(&action)) {
    take(backend::RowFill{fill->destination, operation.payload, fill->count, fill->rows});
  } else if (const auto *prefetch = std::get_if<Prefetch>(&action)) {
    take(*prefetch);
  } else if (const auto *command = std::get_if<backend::FacetWork>(&action)) {
    take(*command);
  } else {
    take(backend::Work());
  }
}

} // namespace

backend::Ticket Operation::issue(Device &device, backend::Stream &stream) const {
  if (const auto *replay = std::get_if<Replay>(&action))
    return replay->batch->issue(stream);
  if (const auto *native = std::get_if<NativeCommand>(&action)) {
    native->enqueue();
    return device.driver().interop()->count_native_work(stream);
  }
  backend::Ticket last = 0;
  const auto run_all = [&] {
    divide(*this, device, [&](const backend::Work &work) { last = stream.run(work); });
  };
  if (const auto *request = std::get_if<KernelLaunch>(&action))
    on_behalf_of(request->kernel, run_all);
  else
    run_all();
  return last;
}

std::vector<backend::Work> Operation::as_work(Device &device) const {
  std::vector<backend::Work> all;
  divide(*this, device, [&](const backend::Work &work) { all.push_back(work); });
  return all;
}

} // namespace scythe::runtime
