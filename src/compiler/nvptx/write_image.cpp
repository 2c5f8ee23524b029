#include "compiler/nvptx/write_image.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Function.h>

#include <cstring>

using namespace llvm;

namespace scythe::nvptx {
namespace {

std::uint32_t append(std::string &image, StringRef text) {
  const auto offset = static_cast<std::uint32_t>(image.size());
  image.append(text).push_back('\0');
  return offset;
}

template <typename Record> void append_record(std::string &image, const Record &record) {
  image.append(reinterpret_cast<const char *>(&record), sizeof record);
}

template <typename Record> void append_list(std::string &image, const std::vector<Record> &list) {
  append_record(image, static_cast<std::uint32_t>(list.size()));
  for (const Record &record : list)
    append_record(image, record);
}

/// The entry's name comes last.
abi::PtxKernel append_strings(std::string &image, const CompiledKernel &kernel) {
  const Entry &entry = *kernel.entry;
  abi::PtxKernel row{};
  for (const auto [index, ptx] : enumerate(kernel.versions)) {
    row.texts[index] = {ptx.architecture, append(image, ptx.text)};
    if (entry.has_small_launch_text)
      append(image, ptx.small_launch_text);
  }
  row.name_offset = append(image, entry.function->getName());
  row.words = entry.words | (entry.loads_in_loop ? abi::ptx_loads_in_loop : 0) |
              (entry.has_small_launch_text ? abi::ptx_has_small_launch_text : 0);
  row.items_per_thread = entry.items_per_thread;
  return row;
}

/// Returns the bit that announces it.
std::uint32_t append_variant(std::string &image, const abi::PtxKernel &row, const Entry &variant) {
  append_record(image, row);
  append_list(image, variant.pointers_apart);
  if (variant.aligned_pointers.empty())
    return abi::ptx_has_variant;
  append_list(image, variant.aligned_pointers);
  return abi::ptx_has_aligned_variant;
}

} // namespace

std::string write_image(ArrayRef<CompiledKernel> kernels, ArrayRef<std::string> order) {
  StringMap<const CompiledKernel *> generals;
  StringMap<const CompiledKernel *> variants;
  for (const CompiledKernel &kernel : kernels)
    (kernel.entry->is_variant() ? variants : generals)[kernel.entry->symbol] = &kernel;

  std::string image(order.size() * sizeof(abi::PtxKernel), '\0');
  for (const auto [index, symbol] : enumerate(order)) {
    const CompiledKernel *general = generals.lookup(symbol);
    const CompiledKernel *variant = variants.lookup(symbol);
    if (!general)
      continue;
    const abi::PtxKernel variant_row = variant ? append_strings(image, *variant) : abi::PtxKernel{};
    abi::PtxKernel row = append_strings(image, *general);
    if (variant)
      row.words |= append_variant(image, variant_row, *variant->entry);
    std::memcpy(&image[index * sizeof row], &row, sizeof row);
  }
  return image;
}

} // namespace scythe::nvptx
