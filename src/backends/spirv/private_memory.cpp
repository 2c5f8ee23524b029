#include "backends/spirv/private_memory.hpp"

#include <spirv/unified1/spirv.hpp>

#include <unordered_map>

namespace scythe::backend::spirv {

// Each variable is an array of integers.
std::uint64_t private_bytes_in(std::span<const std::uint32_t> module) {
  constexpr std::size_t header_words = 5;
  // By id: a constant's value, a type's size, or the size of what a pointer type points to.
  std::unordered_map<std::uint32_t, std::uint64_t> number;
  std::uint64_t total = 0;
  for (std::size_t at = header_words; at < module.size();) {
    const std::size_t length = module[at] >> spv::WordCountShift;
    if (length == 0 || length > module.size() - at)
      break;
    const std::uint32_t operation = length >= 4 ? module[at] & spv::OpCodeMask : 0;
    const std::span operands = module.subspan(at + 1, length - 1);
    if (operation == spv::OpTypeInt)
      number[operands[0]] = operands[1] / 8;
    else if (operation == spv::OpConstant)
      number[operands[1]] = operands[2] | (length > 4 ? std::uint64_t{operands[3]} << 32 : 0);
    else if (operation == spv::OpTypeArray)
      number[operands[0]] = number[operands[1]] * number[operands[2]];
    else if (operation == spv::OpTypePointer)
      number[operands[0]] = number[operands[2]];
    else if (operation == spv::OpVariable && operands[2] == spv::StorageClassFunction)
      total += number[operands[0]];
    at += length;
  }
  return total;
}

} // namespace scythe::backend::spirv
