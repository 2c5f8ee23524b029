#pragma once

#include "backends/cpu/threads/pool.hpp"
#include "runtime/backend.hpp"

namespace scythe::backend::cpu {

std::unique_ptr<Stream> make_stream(Pool &pool);

} // namespace scythe::backend::cpu
