#include "runtime/graph/queue.hpp"

#include "runtime/backend_interop.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/host_hold.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/process/fork.hpp"
#include "support/text.hpp"

#include <sycl/properties.hpp>

#include <cstdio>
#include <cstdlib>

namespace scythe::runtime {
namespace {

namespace property = sycl::property::queue;

void finish_abandoned_work() {
  if (on_worker_thread() || HostHold::any() || is_forked_child())
    return;
  print_errors_of("while exiting", [] {
    for (const auto &lane : Lane::all())
      if (lane->is_abandoned()) {
        lane->wait_for_all();
        lane->abandon();
      }
  });
}

backend::Priority priority_in(const sycl::property_list &properties) {
  using namespace sycl::ext::oneapi::property::queue;
  const bool is_low = properties.has_property<priority_low>();
  const bool is_high = properties.has_property<priority_high>();
  if (is_low + is_high + properties.has_property<priority_normal>() > 1)
    fail(errc::invalid, "a queue can have only one of priority_low, priority_normal and "
                        "priority_high");
  return is_low    ? backend::Priority::low
         : is_high ? backend::Priority::high
                   : backend::Priority::normal;
}

/// Silence would be taken for a pass.
void warn_if_unchecked(const Device &device) {
  static std::atomic<bool> is_due = trimmed(environment_variable("SCYTHE_CHECK")) == "1";
  if (device.platform().backend() != sycl::backend::ext_oneapi_native_cpu && is_due.exchange(false))
    std::fprintf(stderr,
                 "scythe: SCYTHE_CHECK does not check kernels on %s; set "
                 "ONEAPI_DEVICE_SELECTOR='native_cpu:*'\n",
                 device.info().name.c_str());
}

/// Null if an ordinary stream will do.
std::unique_ptr<backend::Stream> special_stream(Device &device,
                                                const sycl::property_list &properties) {
  using sycl::ext::intel::property::queue::no_immediate_command_list;
  backend::Interop *interop = device.driver().interop();
  if (interop == nullptr || !properties.has_property<no_immediate_command_list>())
    return nullptr;
  return call_backend([&] { return interop->create_batching_stream(priority_in(properties)); });
}

} // namespace

Queue::Queue(std::shared_ptr<Context> context, Device &device, const sycl::async_handler &on_error,
             const sycl::property_list &properties, std::unique_ptr<backend::Stream> adopted)
    : context_(std::move(context)), properties_(properties),
      sequence_(properties.has_property<property::in_order>() ? Sequence::barrier
                                                              : Sequence::independent),
      lane_(Lane::create(device, properties.has_property<property::enable_profiling>(),
                         on_error ? on_error : context_->on_error(),
                         adopted ? std::move(adopted) : special_stream(device, properties),
                         priority_in(properties))),
      scratch_(*lane_) {
  warn_if_unchecked(device);
}

Queue::~Queue() {
  if (is_forked_child())
    return;
  print_errors_of("while destroying a queue", [this] {
    if (lane_->is_holding_back()) [[maybe_unused]]
      static const int hooked = std::atexit(finish_abandoned_work);
    lane_->issued().wait();
    if (native_)
      call_backend([this] { device().driver().interop()->let_go(lane_->share_stream()); });
    lane_->abandon();
  });
}

std::shared_ptr<ModifiableGraph> Queue::find_recorder() {
  const std::lock_guard lock(recorder_mutex_);
  std::shared_ptr<ModifiableGraph> graph = recorder_.lock();
  may_record_ = graph != nullptr;
  return graph;
}

bool Queue::begin_recording(std::weak_ptr<ModifiableGraph> graph) {
  const std::lock_guard lock(recorder_mutex_);
  if (!recorder_.expired())
    return false;
  recorder_ = std::move(graph);
  may_record_ = true;
  return true;
}

void Queue::end_recording() {
  const std::lock_guard lock(recorder_mutex_);
  recorder_.reset();
}

} // namespace scythe::runtime
