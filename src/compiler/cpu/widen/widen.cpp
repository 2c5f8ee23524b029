#include "compiler/cpu/widen/widen.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/arithmetic.hpp"
#include "compiler/cpu/widen/atomics.hpp"
#include "compiler/cpu/widen/calls.hpp"
#include "compiler/cpu/widen/collectives.hpp"
#include "compiler/cpu/widen/memory.hpp"
#include "compiler/cpu/widen/strides.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

Leaves widen_lanes(Emitter &out, Instruction &instruction) {
  if (isa<LoadInst, StoreInst>(instruction))
    return widen_access(out, instruction);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return widen_atomic(out, instruction);
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return widen_call(out, *call);
  return widen_arithmetic(out, instruction);
}

Wide widen_instruction(Emitter &out, Instruction &instruction) {
  const auto once = [&] {
    return Wide{.first = out.copy(instruction, [&](Value *operand) { return out.first(operand); })};
  };
  if (const std::optional<Builtin> builtin = called_builtin(instruction)) {
    if (class_of(*builtin) == BuiltinClass::collective)
      return widen_collective(out, cast<CallInst>(instruction));
    // The lanes of a vector are always in step, so a sub-group barrier is nothing.
    return is_group_barrier(instruction) ? once() : Wide{};
  }

  const Shape shape = out.shapes.of(&instruction);
  const bool same_for_all = all_of(
      instruction.operands(), [&](Value *operand) { return out.shapes.of(operand).is_uniform(); });
  if (same_for_all && (shape.is_uniform() || isa<StoreInst>(instruction)))
    return once();
  Wide result = shape.is_varying() ? Wide{} : emit_stride(out, instruction);
  // Any other operation is cheaper than the branch that would spare it.
  if (!shape.is_varying() && !shape.exact && instruction.isIntDivRem() &&
      !isa<Constant>(instruction.getOperand(1)))
    result.lanes = {emit_if(
        out.builder, result.holds, [&] { return out.spread(result.first, *shape.stride); },
        [&] { return widen_lanes(out, instruction).front(); })};
  else if (!shape.exact)
    result.lanes = widen_lanes(out, instruction);
  return result;
}

/// For a test such as `id < n`, which passes in lane 0 if in any: that lane's result, when it is
/// taken as `outcome`. Null for any other.
Value *decided_by_first_lane(Emitter &out, Value *condition, bool outcome) {
  const auto *test = dyn_cast<ICmpInst>(condition);
  if (!test || !out.all_lanes_active())
    return nullptr;
  Value *rising = test->getOperand(0);
  Value *bound = test->getOperand(1);
  CmpInst::Predicate predicate = outcome ? test->getPredicate() : test->getInversePredicate();
  if (out.shapes.of(rising).is_uniform()) {
    std::swap(rising, bound);
    predicate = CmpInst::getSwappedPredicate(predicate);
  }
  if (predicate == CmpInst::ICMP_EQ && PatternMatch::match(bound, PatternMatch::m_Zero()))
    predicate = CmpInst::ICMP_ULE;
  const Shape shape = out.shapes.of(rising);
  const bool never_wraps =
      shape.varying_bits(out.width) || (CmpInst::isSigned(predicate) && shape.no_signed_wrap);
  if (!shape.exact || shape.stride <= 0 || !never_wraps || !out.shapes.of(bound).is_uniform() ||
      !(ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate)))
    return nullptr;
  return out.builder.CreateICmp(predicate, out.first(rising), out.first(bound));
}

/// Masks and phis travel in variables, which an edge writes and its target reads and clears.
class Linearisation {
public:
  Linearisation(Emitter &out, Function &vector_body)
      : out_(out), builder_(out.builder), schedule_(out.shapes.schedule()),
        places_(schedule_.stops().size()) {
    for (auto [place, stop] : zip(places_, schedule_.stops()))
      place.start = BasicBlock::Create(builder_.getContext(),
                                       stop.block ? stop.block->getName() : "", &vector_body);
    builder_.SetInsertPoint(places_.front().start);
    Type *mask_type = out.vector_of(builder_.getInt1Ty());
    for (auto [place, stop] : drop_begin(zip(places_, schedule_.stops()))) {
      if (!stop.mask_source)
        place.arrivals = add_variable(Constant::getNullValue(mask_type));
      if (stop.block)
        for (const PHINode &phi : stop.block->phis())
          for (Type *type : part_types(phi))
            phi_parts_[&phi].push_back(add_variable(PoisonValue::get(type)));
    }
    places_.front().mask = Constant::getAllOnesValue(mask_type);
  }

  void emit() {
    for (auto [place, stop] : drop_end(zip(places_, schedule_.stops()))) {
      builder_.SetInsertPoint(place.start);
      enter(stop, place);
      if (stop.block)
        for (Instruction &instruction :
             make_range(stop.block->getFirstNonPHIIt(), std::prev(stop.block->end()))) {
          builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
          out_.define(instruction, widen_instruction(out_, instruction));
        }
      leave(stop);
    }
    builder_.SetInsertPoint(places_.back().start);
    builder_.CreateRetVoid();

    DominatorTree dominators(*places_.front().start->getParent());
    PromoteMemToReg(variables_, dominators);
  }

private:
  struct Place {
    BasicBlock *start = nullptr;
    /// The lanes that wait here, unless the stop has a mask source.
    AllocaInst *arrivals = nullptr;
    Value *mask = nullptr;
    /// Whether any lanes wait here, if a scalar can tell.
    AllocaInst *has_lanes = nullptr;
  };

  AllocaInst *add_variable(Constant *initial) {
    variables_.push_back(out_.variable(initial->getType()));
    builder_.CreateStore(initial, variables_.back());
    return variables_.back();
  }

  Value *read(AllocaInst *variable) {
    return builder_.CreateLoad(variable->getAllocatedType(), variable);
  }

  /// Clearing it stops the value from seeming to live on to the next round of an enclosing loop.
  Value *take(AllocaInst *variable, Constant *cleared) {
    Value *value = read(variable);
    builder_.CreateStore(cleared, variable);
    return value;
  }

  // The parts of a `Wide` are always listed as: first, holds, lanes.

  SmallVector<Type *> part_types(const PHINode &phi) const {
    const Shape shape = out_.shapes.of(&phi);
    SmallVector<Type *> types;
    if (!shape.is_varying())
      types.push_back(phi.getType());
    if (shape.exact)
      return types;
    if (!shape.is_varying())
      types.push_back(builder_.getInt1Ty());
    for (const Leaf &leaf : leaves_of(phi.getType(), phi.getDataLayout()))
      types.push_back(out_.vector_of(leaf.type));
    return types;
  }

  Leaves parts_of(Value *incoming, const Shape &shape) {
    if (shape.exact)
      return {out_.first(incoming)};
    Leaves parts;
    if (!shape.is_varying())
      parts = {out_.first(incoming), out_.holds(incoming)};
    parts.append(out_.leaves(incoming));
    return parts;
  }

  void read_phi(const PHINode &phi) {
    Leaves values;
    for (AllocaInst *variable : phi_parts_[&phi])
      values.push_back(take(variable, PoisonValue::get(variable->getAllocatedType())));
    const Shape shape = out_.shapes.of(&phi);
    ArrayRef<Value *> parts = values;
    Wide wide;
    wide.first = shape.is_varying() ? nullptr : parts.consume_front();
    wide.holds = shape.is_varying() || shape.exact ? nullptr : parts.consume_front();
    wide.lanes = Leaves(parts);
    out_.define(phi, wide);
  }

  void enter(const Stop &stop, Place &place) {
    if (stop.mask_source)
      place.mask = places_[*stop.mask_source].mask;
    else if (place.arrivals)
      place.mask = take(place.arrivals, Constant::getNullValue(place.arrivals->getAllocatedType()));
    out_.mask = place.mask;
    if (stop.block)
      for (const PHINode &phi : stop.block->phis())
        read_phi(phi);
    if (!stop.skippable)
      return;
    BasicBlock *work = add_block(builder_, place.start->getName() + ".active");
    builder_.CreateCondBr(place.has_lanes ? take(place.has_lanes, builder_.getFalse())
                                          : out_.any(place.mask),
                          work, places_[schedule_.after_skipping(stop)].start);
    builder_.SetInsertPoint(work);
  }

  /// Sends the lanes of `mask` along an edge.
  void send(const Stop &stop, unsigned edge, Value *mask) {
    const unsigned target = stop.targets[edge];
    const bool joins = schedule_.stops()[target].joins;
    if (AllocaInst *arrivals = places_[target].arrivals)
      builder_.CreateStore(joins ? builder_.CreateOr(read(arrivals), mask) : mask, arrivals);
    if (!stop.block || succ_empty(stop.block))
      return;
    for (const PHINode &phi : stop.block->getTerminator()->getSuccessor(edge)->phis())
      for (auto [variable, value] :
           zip(phi_parts_[&phi],
               parts_of(phi.getIncomingValueForBlock(stop.block), out_.shapes.of(&phi))))
        builder_.CreateStore(joins ? builder_.CreateSelect(mask, value, read(variable)) : value,
                             variable);
  }

  void note_lanes(const Stop &stop, unsigned edge, Value *condition) {
    const unsigned target = stop.targets[edge];
    const Stop &destination = schedule_.stops()[target];
    if (!destination.skippable || destination.joins || !destination.block ||
        destination.block->getSinglePredecessor() != stop.block)
      return;
    Value *any = decided_by_first_lane(out_, condition, /*outcome=*/edge == 0);
    if (!any)
      return;
    AllocaInst *&has_lanes = places_[target].has_lanes;
    has_lanes = variables_.emplace_back(out_.variable(any->getType()));
    IRBuilder<>(has_lanes->getParent(), std::next(has_lanes->getIterator()))
        .CreateStore(builder_.getFalse(), has_lanes);
    builder_.CreateStore(any, has_lanes);
  }

  void leave(const Stop &stop) {
    const auto go_on = [&](unsigned edge) {
      builder_.CreateBr(places_[schedule_.next(stop, edge)].start);
    };
    if (stop.targets.size() == 1) {
      send(stop, 0, out_.mask);
      go_on(0);
      return;
    }
    auto &branch = *cast<BranchInst>(stop.block->getTerminator());
    if (stop.diverges) {
      Value *condition = out_.lanes(branch.getCondition());
      if (!out_.all_lanes_active())
        condition = builder_.CreateFreeze(condition);
      for (const unsigned edge : {0, 1})
        note_lanes(stop, edge, branch.getCondition());
      // As plain conjunctions, the masks of a `switch` simplify to its cases.
      send(stop, 0, builder_.CreateAnd(condition, out_.mask));
      send(stop, 1, builder_.CreateAnd(builder_.CreateNot(condition), out_.mask));
      go_on(0);
      return;
    }
    const std::array edges{add_block(builder_, "yes"), add_block(builder_, "no")};
    builder_.CreateCondBr(out_.first(branch.getCondition()), edges[0], edges[1])
        ->copyMetadata(branch, LLVMContext::MD_prof);
    for (auto [edge, block] : enumerate(edges)) {
      builder_.SetInsertPoint(block);
      send(stop, edge, out_.mask);
      go_on(edge);
    }
  }

  Emitter &out_;
  IRBuilderBase &builder_;
  const Schedule &schedule_;
  std::vector<Place> places_;
  DenseMap<const PHINode *, SmallVector<AllocaInst *, 1>> phi_parts_;
  std::vector<AllocaInst *> variables_;
};

} // namespace

Widened widen(Function &body, Variant variant, const Isa &isa, FormFinder find_form) {
  Function *vector_body =
      Function::Create(body.getFunctionType(), body.getLinkage(), "", body.getParent());
  vector_body->copyAttributesFrom(&body);
  vector_body->setSubprogram(body.getSubprogram());
  vector_body->takeName(&body);

  Widened result{vector_body, {}};
  {
    const Shapes shapes(body, variant);
    Emitter out(*vector_body, shapes, isa, find_form);
    for (auto [scalar, wide] : zip(body.args(), vector_body->args()))
      out.define(scalar, {.first = &wide});
    out.define(*input(body, Input::lane), {.first = out.builder.getInt32(0)});
    Linearisation(out, *vector_body).emit();
    result.serial_work = std::move(out.serial_work);
  }
  body.eraseFromParent();
  return result;
}

} // namespace scythe::cpu
