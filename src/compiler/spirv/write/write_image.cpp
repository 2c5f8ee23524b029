#include "compiler/spirv/write/write_image.hpp"

#include "compiler/spirv/write/write_module.hpp"

#include <cstring>

using namespace llvm;

namespace scythe::spirv {

std::string write_image(MutableArrayRef<Entry> entries, const ConstantPool &constants,
                        ArrayRef<std::string> order) {
  std::vector<abi::SpirvKernel> rows(order.size());
  const std::size_t rows_bytes = rows.size() * sizeof(abi::SpirvKernel);
  std::string image(sizeof(abi::SpirvImage) + rows_bytes, '\0');
  const auto append = [&](const auto &part) {
    const std::size_t start = image.size();
    image.append(reinterpret_cast<const char *>(part.data()), part.size() * sizeof part[0]);
    return abi::SpirvSpan{static_cast<std::uint32_t>(start),
                          static_cast<std::uint32_t>(image.size() - start)};
  };

  for (Entry &entry : entries) {
    entry.module.code = append(write_module(entry));
    abi::SpirvKernel &row = rows[find(order, entry.symbol) - order.begin()];
    (entry.module.sub_group_size != 0 ? row.with_sub_groups : row.portable) = entry.module;
  }
  const abi::SpirvImage header{abi::spirv_image_version, append(constants.bytes),
                               append(constants.relocations)};
  std::memcpy(image.data(), &header, sizeof header);
  std::memcpy(image.data() + sizeof header, rows.data(), rows_bytes);
  return image;
}

} // namespace scythe::spirv
