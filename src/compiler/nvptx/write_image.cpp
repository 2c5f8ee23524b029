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

/// The entry's name comes last.
abi::PtxKernel append_strings(std::string &image, const CompiledKernel &kernel) {
  const Entry &entry = *kernel.entry;
  abi::PtxKernel row{};
  for (const auto [index, ptx] : enumerate(kernel.versions))
    row.texts[index] = {ptx.architecture, append(image, ptx.text)};
  row.name_offset = append(image, entry.function->getName());
  row.words = entry.words | (entry.loads_in_loop ? abi::ptx_loads_in_loop : 0);
  row.items_per_thread = entry.items_per_thread;
  return row;
}

} // namespace

std::string write_image(ArrayRef<CompiledKernel> kernels, ArrayRef<std::string> order) {
  StringMap<const CompiledKernel *> generals;
  StringMap<const CompiledKernel *> variants;
  for (const CompiledKernel &kernel : kernels)
    (kernel.entry->pointers_apart.empty() ? generals : variants)[kernel.entry->symbol] = &kernel;

  std::string image(order.size() * sizeof(abi::PtxKernel), '\0');
  for (const auto [index, symbol] : enumerate(order)) {
    const CompiledKernel *general = generals.lookup(symbol);
    const CompiledKernel *variant = variants.lookup(symbol);
    if (!general)
      continue;
    const abi::PtxKernel variant_row = variant ? append_strings(image, *variant) : abi::PtxKernel{};
    abi::PtxKernel row = append_strings(image, *general);
    if (variant) {
      row.words |= abi::ptx_has_variant;
      const std::vector<abi::PtxPointer> &pointers = variant->entry->pointers_apart;
      append_record(image,
                    abi::PtxVariant{variant_row, static_cast<std::uint32_t>(pointers.size())});
      for (const abi::PtxPointer &pointer : pointers)
        append_record(image, pointer);
    }
    std::memcpy(&image[index * sizeof row], &row, sizeof row);
  }
  return image;
}

} // namespace scythe::nvptx
