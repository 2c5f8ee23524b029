#include "compiler/nvptx/variant.hpp"

#include <scythe/abi/descriptor.hpp>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// A copy doubles the time of the lowering, which must stay small.
constexpr unsigned max_instructions = 3000;

} // namespace

bool may_have_variant(const Entry &entry) {
  // A cooperative grid is sized for one function.
  return !(entry.info.flags & abi::synchronises_groups) &&
         entry.function->getInstructionCount() <= max_instructions;
}

StringSet<> symbols_with_variants(ArrayRef<Entry> entries) {
  StringSet<> symbols;
  for (const Entry &entry : entries)
    if (entry.is_variant())
      symbols.insert(entry.symbol);
  return symbols;
}

Entry copy_entry(const Entry &entry, StringRef suffix) {
  Entry copy = entry;
  ValueToValueMapTy copies;
  copy.function = CloneFunction(entry.function, copies);
  copy.function->setName(entry.function->getName() + suffix);
  return copy;
}

std::optional<std::uint32_t> closure_offset_of(const Value &pointer, const Function &kernel) {
  const auto *load = dyn_cast<LoadInst>(&pointer);
  const Argument *closure = kernel.getArg(0);
  const DataLayout &layout = kernel.getDataLayout();
  std::int64_t offset = 0;
  if (!load ||
      GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, layout) != closure ||
      offset < 0 || offset + sizeof(void *) > closure->getPassPointeeByValueCopySize(layout))
    return std::nullopt;
  return offset;
}

} // namespace scythe::nvptx
