#include "compiler/cpu/analysis/address.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/KnownBits.h>

#include <numeric>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned max_address_sources = 64;

/// A number of bytes that divides the distance between any two lanes' addresses.
std::uint64_t grain_of(const Shapes &shapes, const Address &address, const DataLayout &layout) {
  if (!shapes.of(address.base).is_uniform())
    return 1;
  std::uint64_t grain = 0;
  for (const auto &[index, scale] : address.scales)
    if (!shapes.of(index).is_uniform()) {
      const unsigned zeros = computeKnownBits(index, layout).countMinTrailingZeros();
      grain = std::gcd(grain, scale.abs().shl(zeros).getZExtValue());
    }
  return grain;
}

bool comes_from_ids(const Shapes &shapes, const Value *address) {
  SmallSetVector<const Value *, 16> sources;
  sources.insert(address);
  for (unsigned index = 0; index < sources.size(); ++index) {
    if (!shapes.of(sources[index]).is_varying())
      continue;
    const auto &source = *cast<Instruction>(sources[index]);
    const bool scales_lanes = source.getOpcode() == Instruction::Mul &&
                              any_of(source.operands(), [&](const Value *factor) {
                                return shapes.of(factor).stride.value_or(0) != 0;
                              });
    if (source.mayReadFromMemory() || scales_lanes || sources.size() > max_address_sources)
      return false;
    sources.insert(source.op_begin(), source.op_end());
  }
  return true;
}

} // namespace

Address address_of(const Shapes &shapes, const Instruction &access) {
  const bool is_store = isa<StoreInst>(access);
  Address address{access.getOperand(is_store ? StoreInst::getPointerOperandIndex()
                                             : LoadInst::getPointerOperandIndex())};
  while (!shapes.of(address.base).is_uniform()) {
    auto *step = dyn_cast<GEPOperator>(address.base);
    if (!step)
      break;
    // This fails only for scalable vectors, which kernels cannot have.
    step->collectOffset(access.getDataLayout(), 64, address.scales, address.constant);
    address.base = step->getPointerOperand();
  }
  return address;
}

bool may_be_adjacent(const Shapes &shapes, const Instruction &access) {
  const DataLayout &layout = access.getDataLayout();
  return comes_from_ids(shapes, getLoadStorePointerOperand(&access)) &&
         grain_of(shapes, address_of(shapes, access), layout) <=
             layout.getTypeStoreSize(getLoadStoreType(&access));
}

} // namespace scythe::cpu
