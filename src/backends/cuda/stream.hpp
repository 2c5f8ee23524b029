#pragma once

#include "backends/cuda/clock.hpp"

namespace scythe::backend::cuda {

std::unique_ptr<Stream> make_stream(Context &context, Clock &clock);

} // namespace scythe::backend::cuda
