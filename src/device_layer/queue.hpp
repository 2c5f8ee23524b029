#pragma once

#include "device_layer/devices.hpp"
#include "device_layer/handles.hpp"

#include <sycl/queue.hpp>

namespace scythe::layer {

struct Queue {
  static constexpr const char *noun = "queue";

  explicit Queue(const Device &device);

  const Device &device;
  /// In order. `wait_and_throw` throws its asynchronous errors as one `Failure`.
  sycl::queue commands;
};

using Queues = HandleTable<scythe_queue, Queue>;

} // namespace scythe::layer
