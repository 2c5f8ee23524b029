#pragma once

#include "device_layer/queue.hpp"

namespace scythe::layer {

/// Throws if the device gives a wrong value. `library` is the file of self_test/kernels.cpp.
void self_test(Queue &queue, const std::string &library);

} // namespace scythe::layer
