#include "device_layer/queue.hpp"

#include "support/text.hpp"

namespace scythe::layer {
namespace {

/// SYCL's default handler would end the process.
void throw_together(const sycl::exception_list &errors) {
  std::vector<std::string> messages;
  for (const std::exception_ptr &error : errors) {
    try {
      std::rethrow_exception(error);
    } catch (const std::exception &exception) {
      messages.emplace_back(exception.what());
    }
  }
  refuse(SCYTHE_ERROR_DEVICE, joined(messages, "\n"));
}

} // namespace

Queue::Queue(const Device &device)
    : device(device), commands(device.device, throw_together, sycl::property::queue::in_order()) {}

} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_queue_create(uint32_t device, scythe_queue *queue) {
  return guarded(__func__, [&] {
    required(queue, "queue");
    *queue = Queues::add(std::make_unique<Queue>(device_at(device)));
  });
}

scythe_status scythe_queue_wait(scythe_queue queue) {
  return guarded(__func__, [&] { Queues::at(queue).commands.wait_and_throw(); });
}

scythe_status scythe_queue_destroy(scythe_queue queue) {
  return guarded(__func__, [&] { Queues::take(queue)->commands.wait_and_throw(); });
}
