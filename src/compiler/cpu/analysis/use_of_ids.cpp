#include "compiler/cpu/analysis/use_of_ids.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/isa.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Whether `term` is added into `value`, with no larger factor than an element's size.
bool has_term(const Value *value, const Value *term, unsigned depth = 8) {
  const auto *step = dyn_cast<Instruction>(value);
  if (value == term || !step || depth == 0)
    return value == term;
  const auto *index = dyn_cast<GetElementPtrInst>(step);
  if (index &&
      index->getDataLayout().getTypeAllocSize(index->getResultElementType()) >= cache_line_bytes)
    return has_term(index->getPointerOperand(), term, depth - 1);
  const bool adds =
      index || (isa<CastInst>(step) && step->getType()->getScalarSizeInBits() >= 32) ||
      is_contained({Instruction::Add, Instruction::Sub, Instruction::Or}, step->getOpcode());
  return adds && any_of(step->operands(),
                        [&](const Value *operand) { return has_term(operand, term, depth - 1); });
}

/// Whether `condition` comes out as `outcome` for no more than one value of `id`.
bool picks_one(const Value *condition, bool outcome, const Value *id) {
  using namespace PatternMatch;
  const Value *a = nullptr;
  const Value *b = nullptr;
  if (outcome ? match(condition, m_LogicalAnd(m_Value(a), m_Value(b)))
              : match(condition, m_LogicalOr(m_Value(a), m_Value(b))))
    return picks_one(a, outcome, id) || picks_one(b, outcome, id);
  return match(condition, m_SpecificICmp(outcome ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, m_Value(a),
                                         m_Value(b))) &&
         has_term(a, id) != has_term(b, id);
}

bool lies_apart(const Value *address, const Shapes &shapes) {
  return address &&
         std::abs(shapes.of(address).stride.value_or(cache_line_bytes)) >= cache_line_bytes;
}

/// Whether `counter` moves on by a few elements or bytes on each trip of `loop`.
bool creeps(const PHINode &counter, const Loop &loop) {
  using namespace PatternMatch;
  const APInt *step = nullptr;
  return match(counter.getIncomingValueForBlock(loop.getLoopLatch()),
               m_CombineOr(m_Add(m_Specific(&counter), m_APInt(step)),
                           m_PtrAdd(m_Specific(&counter), m_APInt(step)))) &&
         step->abs().ule(counter.getType()->isPointerTy() ? cache_line_bytes / 2 : 8);
}

} // namespace

bool walks_own_row(const Instruction &access, const Shapes &shapes) {
  const Value *address = getLoadStorePointerOperand(&access);
  const Loop *loop = shapes.schedule().loops().getLoopFor(access.getParent());
  return loop && lies_apart(address, shapes) &&
         (shapes.of(address).stride || !may_be_adjacent(shapes, access)) &&
         any_of(loop->getHeader()->phis(), [&](const PHINode &counter) {
           return (counter.getType()->isPointerTy() || shapes.of(&counter).is_uniform()) &&
                  creeps(counter, *loop) && has_term(address, &counter);
         });
}

bool walks_own_rows(const Function &body, const Shapes &shapes) {
  return any_of(instructions(body), [&](const Instruction &access) {
    // Nothing waits for a store, and an inner loop leaves it time to miss the cache.
    return walks_own_row(access, shapes) &&
           (isa<LoadInst>(access) ||
            shapes.schedule().loops().getLoopFor(access.getParent())->isInnermost());
  });
}

bool walks_columns(const Function &body, const Shapes &shapes, unsigned axis) {
  return any_of(instructions(body), [&](const Instruction &access) {
    const Value *address = getLoadStorePointerOperand(&access);
    return lies_apart(address, shapes) && (has_term(address, input(body, Input::global_x, axis)) ||
                                           has_term(address, input(body, Input::local_x, axis)));
  });
}

bool cuts_vectors(const Function &body, const Shapes &shapes) {
  return any_of(instructions(body), [&](const Instruction &step) {
    const bool splits = step.isIntDivRem() || step.getOpcode() == Instruction::And ||
                        isa<LShrOperator, AShrOperator>(step);
    return splits && isa<ConstantInt>(step.getOperand(1)) &&
           shapes.of(step.getOperand(0)).stride == 1 && shapes.of(&step).is_varying();
  });
}

bool may_start_anywhere(Function &body, const Shapes &shapes) {
  if (none_of(instructions(body),
              [](const Instruction &step) { return step.hasMetadata(output_mark); }))
    return false;
  const Shapes shifted(body, {shapes.width(), Layout::rows, /*starts_anywhere=*/true});
  return all_of(instructions(body), [&](const Instruction &step) {
    const Shape before = shapes.of(&step);
    const Shape after = shifted.of(&step);
    return before.stride == after.stride && before.exact == after.exact;
  });
}

bool leaves_work_to_one(const Function &body) {
  const BasicBlock &entry = body.getEntryBlock();
  const auto *branch = dyn_cast<BranchInst>(entry.getTerminator());
  if (!branch || !branch->isConditional() ||
      any_of(entry, [](const Instruction &step) { return step.mayWriteToMemory(); }))
    return false;
  return any_of(std::array{true, false}, [&](bool outcome) {
    return isa<ReturnInst>(branch->getSuccessor(outcome ? 1 : 0)->front()) &&
           (picks_one(branch->getCondition(), outcome, input(body, Input::local_x)) ||
            picks_one(branch->getCondition(), outcome, input(body, Input::global_x)));
  });
}

} // namespace scythe::cpu
