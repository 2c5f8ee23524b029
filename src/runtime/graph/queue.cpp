#include "runtime/graph/queue.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/host_hold.hpp"
#include "runtime/graph/workers.hpp"

#include <sycl/properties.hpp>

#include <cstdlib>

namespace scythe::runtime {
namespace {

namespace property = sycl::property::queue;

void finish_abandoned_work() {
  if (on_worker_thread() || HostHold::any())
    return;
  print_errors_of("while exiting", [] {
    for (const auto &lane : Lane::all())
      if (lane->is_abandoned())
        lane->wait_for_all();
  });
}

} // namespace

Queue::Queue(std::shared_ptr<Context> context, Device &device, const sycl::async_handler &on_error,
             const sycl::property_list &properties, std::unique_ptr<backend::Stream> adopted)
    : context_(std::move(context)), properties_(properties),
      sequence_(properties.has_property<property::in_order>() ? Sequence::barrier
                                                              : Sequence::independent),
      lane_(Lane::create(device, properties.has_property<property::enable_profiling>(),
                         on_error ? on_error : context_->on_error(), std::move(adopted))),
      scratch_(*lane_) {}

Queue::~Queue() {
  print_errors_of("while destroying a queue", [this] {
    if (!lane_->held_back().empty()) [[maybe_unused]]
      static const int hooked = std::atexit(finish_abandoned_work);
    lane_->issued().wait();
    lane_->abandon();
  });
}

} // namespace scythe::runtime
