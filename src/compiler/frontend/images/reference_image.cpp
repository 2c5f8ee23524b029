#include "compiler/frontend/images/reference_image.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <scythe/abi/reference_image.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// A recursive call counts for nothing, and so does an array whose length is not constant.
std::uint64_t chain_bytes(const Function &function,
                          DenseMap<const Function *, std::uint64_t> &known) {
  if (const auto [entry, is_new] = known.try_emplace(&function, 0); !is_new)
    return entry->second;
  std::uint64_t own = 0;
  std::uint64_t deepest = 0;
  for (const Instruction &instruction : instructions(function)) {
    if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
      own += variable->getAllocationSize(function.getDataLayout()).value_or(TypeSize::getZero());
    else if (const Function *callee = callee_of(instruction))
      deepest = std::max(deepest, chain_bytes(*callee, known));
  }
  return known[&function] = own + deepest;
}

} // namespace

StringMap<std::uint64_t> measure_private_memory(Module &module) {
  StringMap<std::uint64_t> private_bytes;
  DenseMap<const Function *, std::uint64_t> known;
  for (const Function *kernel : kernels_of(module))
    private_bytes[kernel->getName()] = chain_bytes(*kernel, known);
  return private_bytes;
}

void add_reference_image(std::vector<TargetImage> &images, ArrayRef<SourceKernel> kernels,
                         const StringMap<std::uint64_t> &private_bytes) {
  TargetImage image;
  image.target.name = abi::reference_target;
  bool is_needed = false;
  for (const SourceKernel &kernel : kernels) {
    const std::uint64_t bytes = private_bytes.lookup(kernel.symbol);
    is_needed |= bytes > abi::unlisted_private_bytes;
    image.contents.append(reinterpret_cast<const char *>(&bytes), sizeof bytes);
    image.report.kernels.try_emplace(kernel.symbol);
  }
  if (is_needed)
    images.push_back(std::move(image));
}

} // namespace scythe::frontend
