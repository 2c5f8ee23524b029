#pragma once

#include "backends/opencl/commands.hpp"

namespace scythe::backend::opencl {

// Each adds at least one command.
void enqueue_copy(Commands &commands, const RowCopy &copy);
void enqueue_fill(Commands &commands, const RowFill &fill);

} // namespace scythe::backend::opencl
