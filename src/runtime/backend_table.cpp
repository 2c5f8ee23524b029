// The only place where the runtime names its back ends.
#include "runtime/backend.hpp"

#ifdef SCYTHE_BACKEND_CPU
#include "backends/cpu/discover.hpp"
#endif
#ifdef SCYTHE_BACKEND_CUDA
#include "backends/cuda/discover.hpp"
#endif
#ifdef SCYTHE_BACKEND_LEVEL_ZERO
#include "backends/level_zero/discover.hpp"
#endif
#ifdef SCYTHE_BACKEND_OPENCL
#include "backends/common/gpu_nodes.hpp"
#include "backends/opencl/discover.hpp"
#endif

namespace scythe::backend {

std::span<const Backend> all_backends() {
  // Of two devices of one type, the default selector prefers the earlier.
  static const auto &table = *new std::vector<Backend>{
#ifdef SCYTHE_BACKEND_CUDA
      {.name = "cuda", .discover = only<discover_cuda>, .finds_cpus = false, .finds_gpus = true},
#endif
#ifdef SCYTHE_BACKEND_CPU
      {.name = "native_cpu",
       .discover = only<discover_cpu>,
       .finds_cpus = true,
       .finds_gpus = false},
#endif
#ifdef SCYTHE_BACKEND_LEVEL_ZERO
      {.name = "level_zero",
       .discover = discover_level_zero,
       .finds_cpus = true,
       .finds_gpus = true},
#endif
#ifdef SCYTHE_BACKEND_OPENCL
      {.name = "opencl",
       .discover = discover_opencl,
       .finds_cpus = true,
       .finds_gpus = has_gpu_node()},
#endif
  };
  return table;
}

} // namespace scythe::backend
