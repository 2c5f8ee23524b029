#include "backends/cuda/image.hpp"

#include <cstring>

namespace scythe::backend::cuda {
namespace {

abi::PtxKernel row_of(const abi::Image &image, std::uint32_t index) {
  abi::PtxKernel row{};
  std::memcpy(&row, static_cast<const char *>(image.data) + index * sizeof row, sizeof row);
  return row;
}

} // namespace

Code choose_code(std::string_view name, std::span<const KernelRegistration> registrations,
                 unsigned architecture) {
  Code best;
  unsigned best_architecture = 0;
  std::string why_not = "has no code for NVIDIA GPUs; compile it with scythe++, and if you give "
                        "-fsycl-targets, include nvptx64-nvidia-cuda";
  for (const KernelRegistration &registration : registrations)
    for (std::uint32_t index = 0; index < registration.module->image_count; ++index) {
      const abi::Image &image = registration.module->images[index];
      const abi::KernelCode &code = registration.descriptor().code[index];
      if (!std::string_view(image.target).starts_with("sm_"))
        continue;
      if (code.unsupported) {
        why_not = std::string("cannot run on NVIDIA GPUs: ") + code.unsupported;
        continue;
      }
      const abi::PtxKernel row = row_of(image, registration.index);
      const char *start = static_cast<const char *>(image.data);
      if (row.texts[0].architecture > architecture)
        why_not = "needs sm_" + std::to_string(row.texts[0].architecture) +
                  " or later, and this GPU is sm_" + std::to_string(architecture) +
                  "; from sm_70 on, name it with --cuda-gpu-arch";
      for (const abi::PtxText &text : row.texts)
        if (text.architecture > best_architecture && text.architecture <= architecture) {
          best_architecture = text.architecture;
          best = {&registration.descriptor(), start + text.offset,
                  start + row.name_offset,    row.words,
                  row.items_per_thread,       code.static_local_bytes};
        }
    }
  if (!best.ptx)
    throw Error(Error::Kind::kernel_not_supported, "kernel '" + std::string(name) + "' " + why_not);
  return best;
}

} // namespace scythe::backend::cuda
