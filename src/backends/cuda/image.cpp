#include "backends/cuda/image.hpp"

#include <algorithm>
#include <cstring>

namespace scythe::backend::cuda {
namespace {

template <typename Record> Record read(const char *records, std::size_t index = 0) {
  Record record{};
  std::memcpy(&record, records + index * sizeof record, sizeof record);
  return record;
}

/// Reads a count and that many records, and moves past them.
template <typename Record> std::vector<Record> take_list(const char *&position) {
  std::vector<Record> list(read<std::uint32_t>(position));
  position += sizeof(std::uint32_t);
  for (Record &record : list) {
    record = read<Record>(position);
    position += sizeof record;
  }
  return list;
}

Code variant_of(const Code &general, const char *image, unsigned architecture) {
  const char *record = general.entry + std::strlen(general.entry) + 1;
  const auto row = read<abi::PtxKernel>(record);
  Code variant = general;
  for (const abi::PtxText &text : row.texts)
    if (text.architecture != 0 && text.architecture <= architecture)
      variant.ptx = image + text.offset;
  variant.entry = image + row.name_offset;
  variant.words = row.words;
  variant.items_per_thread = row.items_per_thread;
  record += offsetof(abi::PtxVariant, pointer_count);
  variant.pointers_apart = take_list<abi::PtxPointer>(record);
  if (general.words & abi::ptx_has_aligned_variant)
    variant.aligned_pointers = take_list<std::uint32_t>(record);
  variant.general = std::make_shared<Code>(general);
  return variant;
}

} // namespace

const char *Code::small_launch_ptx() const {
  return words & abi::ptx_has_small_launch_text ? ptx + std::strlen(ptx) + 1 : nullptr;
}

bool Code::finds_pointers_aligned(const void *closure) const {
  return std::ranges::all_of(aligned_pointers, [&](std::uint32_t offset) {
    const auto pointer = read<std::uintptr_t>(static_cast<const char *>(closure) + offset);
    return pointer % abi::ptx_vector_alignment == 0;
  });
}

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
      const char *start = static_cast<const char *>(image.data);
      const auto row = read<abi::PtxKernel>(start, registration.index);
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
          if (row.words & (abi::ptx_has_variant | abi::ptx_has_aligned_variant))
            best = variant_of(best, start, architecture);
        }
    }
  if (!best.ptx)
    throw Error(Error::Kind::kernel_not_supported, "kernel '" + std::string(name) + "' " + why_not);
  return best;
}

} // namespace scythe::backend::cuda
