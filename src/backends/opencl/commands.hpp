#pragma once

#include "backends/opencl/context.hpp"

namespace scythe::backend::opencl {

/// Puts commands on a queue so that they run in order, even if the queue is out of order.
class Commands {
public:
  Commands(const Context &context, Queue queue)
      : context(context), queue_(std::move(queue)),
        is_in_order_(!(ask<cl_command_queue_properties>(api().clGetCommandQueueInfo, queue_.get(),
                                                        CL_QUEUE_PROPERTIES) &
                       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {}

  /// Calls `enqueue` with the queue, the arguments, the wait list and the event.
  cl_int try_add(auto enqueue, auto... arguments) {
    cl_event previous = is_in_order_ ? nullptr : last_.get();
    cl_event event = nullptr;
    const cl_int status = enqueue(queue_.get(), arguments..., previous ? 1 : 0,
                                  previous ? &previous : nullptr, &event);
    if (status == CL_SUCCESS)
      last_ = Event(event);
    return status;
  }

  void add(std::string_view action, auto enqueue, auto... arguments) {
    check(try_add(enqueue, arguments...), action);
  }

  /// A command that does nothing, after all that is on the queue, whoever put it there.
  void add_marker() {
    last_ = {};
    add("mark a place in a queue", api().clEnqueueMarkerWithWaitList);
  }

  cl_command_queue queue() const { return queue_.get(); }
  const Event &last() const { return last_; }

  const Context &context;
  /// Host memory that the latest commands read. Its taker keeps it until they have completed.
  std::vector<std::byte> staged;

private:
  Queue queue_;
  bool is_in_order_;
  Event last_;
};

} // namespace scythe::backend::opencl
