#include "runtime/graph/queue.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/host_hold.hpp"
#include "runtime/graph/workers.hpp"

#include <sycl/properties.hpp>

namespace scythe::runtime {

namespace property = sycl::property::queue;

Queue::Queue(std::shared_ptr<Context> context, Device &device, const sycl::async_handler &on_error,
             const sycl::property_list &properties)
    : context_(std::move(context)), properties_(properties),
      sequence_(properties.has_property<property::in_order>() ? Sequence::barrier
                                                              : Sequence::independent),
      lane_(Lane::create(device, properties.has_property<property::enable_profiling>(),
                         on_error ? on_error : context_->on_error())),
      scratch_(*lane_) {}

Queue::~Queue() {
  print_errors_of("while destroying a queue", [this] {
    if (on_worker_thread() || HostHold::any())
      lane_->issued().wait();
    else
      lane_->wait_for_all();
    lane_->abandon();
  });
}

} // namespace scythe::runtime
