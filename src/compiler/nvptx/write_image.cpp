#include "compiler/nvptx/write_image.hpp"

#include <llvm/IR/Function.h>

#include <cstring>

using namespace llvm;

namespace scythe::nvptx {

std::string write_image(ArrayRef<CompiledKernel> kernels, ArrayRef<std::string> order) {
  std::string image(order.size() * sizeof(abi::PtxKernel), '\0');
  const auto append = [&](StringRef text) {
    const auto offset = static_cast<std::uint32_t>(image.size());
    image.append(text).push_back('\0');
    return offset;
  };
  for (const auto &[entry, versions] : kernels) {
    abi::PtxKernel row{.texts = {},
                       .name_offset = append(entry->function->getName()),
                       .words = entry->words,
                       .items_per_thread = entry->items_per_thread};
    for (const auto [index, ptx] : enumerate(versions))
      row.texts[index] = {ptx.architecture, append(ptx.text)};
    const std::size_t index = find(order, entry->symbol) - order.begin();
    std::memcpy(&image[index * sizeof row], &row, sizeof row);
  }
  return image;
}

} // namespace scythe::nvptx
