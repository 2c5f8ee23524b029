#include "compiler/cpu/widen/call_forms.hpp"

#include "compiler/common/limit_growth.hpp"
#include "compiler/cpu/prepare/specialise.hpp"
#include "compiler/cpu/widen/emitter.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned max_instructions = 4000;
/// For each lane.
constexpr std::uint64_t max_private_bytes = 4096;
constexpr unsigned slot_lane_bytes = 8;

bool fits_slots(Type *type, const DataLayout &layout) {
  return all_of(leaves_of(type, layout), [&](const Leaf &leaf) {
    return layout.getTypeStoreSize(leaf.type) <= slot_lane_bytes;
  });
}

/// A slot of the frame holds one vector. The first is the mask, and the next ones the leaves of the
/// varying arguments on the way in and those of the result on the way out.
class Frame {
public:
  /// With a `lane`, it moves that lane's scalars. Without one, it moves vectors.
  Frame(IRBuilderBase &builder, Value *start, unsigned width, Value *lane = nullptr)
      : builder_(builder), start_(start), width_(width), lane_(lane) {}

  void put(unsigned slot, Value *value) const {
    Type *stored = stored_type(value->getType()->getScalarType());
    StoreInst *store = builder_.CreateAlignedStore(
        builder_.CreateZExt(builder_.CreateFreeze(value), shaped(stored)), address(slot, stored),
        alignment(stored));
    if (lane_)
      store->setMetadata(interleaved_mark, MDNode::get(builder_.getContext(), {}));
  }

  Value *get(unsigned slot, Type *type) const {
    Type *stored = stored_type(type);
    return builder_.CreateTrunc(
        builder_.CreateAlignedLoad(shaped(stored), address(slot, stored), alignment(stored)),
        shaped(type));
  }

private:
  /// Vectors of other sizes are packed bit by bit.
  Type *stored_type(Type *type) const {
    if (!type->isIntegerTy())
      return type;
    return builder_.getIntNTy(std::max<unsigned>(32, PowerOf2Ceil(type->getIntegerBitWidth())));
  }

  Type *shaped(Type *type) const { return lane_ ? type : FixedVectorType::get(type, width_); }

  Align alignment(Type *stored) const {
    return builder_.GetInsertBlock()->getDataLayout().getABITypeAlign(stored);
  }

  Value *address(unsigned slot, Type *stored) const {
    Value *vector = builder_.CreateConstInBoundsGEP1_32(builder_.getInt8Ty(), start_,
                                                        slot * width_ * slot_lane_bytes);
    return lane_ ? builder_.CreateInBoundsGEP(stored, vector, lane_) : vector;
  }

  IRBuilderBase &builder_;
  Value *start_;
  unsigned width_;
  Value *lane_;
};

/// After a body's inputs, of which it uses `lane` and, for the frame, `scratch`, it takes lane 0's
/// value of each argument that has a stride.
FunctionType *form_type(const CallForm &form) {
  const FunctionType &body = *body_type(form.callee->getContext());
  SmallVector<Type *> parameters(body.params());
  for (auto [argument, stride] : zip(form.callee->args(), form.strides))
    if (stride)
      parameters.push_back(argument.getType());
  return FunctionType::get(body.getReturnType(), parameters, false);
}

} // namespace

bool can_have_forms(Function &callee) {
  if (callee.isDeclaration() || callee.isVarArg() || callee.hasFnAttribute(Attribute::Cold) ||
      stays_out_of_line(callee) || callee.getInstructionCount() > max_instructions)
    return false;
  const DataLayout &layout = callee.getDataLayout();
  if (!all_of(callee.getFunctionType()->subtypes(),
              [&](Type *type) { return fits_slots(type, layout); }))
    return false;
  std::uint64_t private_bytes = 0;
  for (const Function *function : functions_reached(&callee))
    for (const Instruction &instruction : instructions(*function)) {
      // Lanes that took a lock together would wait for each other for ever.
      if (instruction.isAtomic() || instruction.isVolatile())
        return false;
      if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
        private_bytes += variable->getAllocationSize(layout).value();
    }
  return private_bytes <= max_private_bytes;
}

Function &make_form_body(const CallForm &form) {
  Function &callee = *form.callee;
  Function &body =
      *Function::Create(form_type(form), GlobalValue::InternalLinkage,
                        callee.getName() + ".wide" + Twine(form.width), callee.getParent());
  body.setDoesNotThrow();
  body.addFnAttr(Attribute::NoInline);
  input(body, Input::scratch)->addAttr(Attribute::NoAlias);
  IRBuilder<> builder(BasicBlock::Create(callee.getContext(), "", &body));
  Value *lane = builder.CreateZExt(input(body, Input::lane), builder.getInt64Ty());
  const Frame frame(builder, input(body, Input::scratch), form.width, lane);

  SmallVector<Value *> arguments;
  unsigned slot = 1;
  unsigned parameter = input_count;
  for (auto [argument, stride] : zip(callee.args(), form.strides)) {
    Type *type = argument.getType();
    if (!stride) {
      Leaves leaves;
      for (const Leaf &leaf : leaves_of(type, callee.getDataLayout()))
        leaves.push_back(frame.get(slot++, leaf.type));
      arguments.push_back(join_leaves(builder, type, leaves));
      continue;
    }
    Value *value = body.getArg(parameter++);
    if (*stride != 0) {
      Value *distance = builder.CreateMul(lane, builder.getInt64(*stride));
      value = type->isPointerTy() ? builder.CreatePtrAdd(value, distance)
                                  : builder.CreateAdd(value, builder.CreateTrunc(distance, type));
    }
    arguments.push_back(value);
  }

  BasicBlock *work = BasicBlock::Create(callee.getContext(), "active", &body);
  BasicBlock *end = BasicBlock::Create(callee.getContext(), "end", &body);
  builder.CreateCondBr(frame.get(0, builder.getInt1Ty()), work, end);
  ReturnInst::Create(callee.getContext(), end);
  builder.SetInsertPoint(work);
  CallInst *call = builder.CreateCall(&callee, arguments);
  call->setCallingConv(callee.getCallingConv());
  for (auto [index, leaf] : enumerate(split_leaves(builder, call)))
    frame.put(1 + index, leaf);
  builder.CreateBr(end);
  InlineFunctionInfo unused;
  InlineFunction(*call, unused);
  return body;
}

std::optional<Leaves> call_form(Emitter &out, CallInst &call) {
  if (call.getCalledFunction()->isDeclaration())
    return std::nullopt;
  CallForm form{call.getCalledFunction(), out.width, {}};
  for (const Value *argument : call.args()) {
    const Shape shape = out.shapes.of(argument);
    form.strides.push_back(shape.exact ? shape.stride : std::nullopt);
  }
  Function *wide = out.find_form(form);
  if (!wide) {
    fill(form.strides, std::nullopt);
    wide = out.find_form(form);
  }
  if (!wide)
    return std::nullopt;

  SmallVector<Value *> arguments;
  for (Type *type : body_type(call.getContext())->params())
    arguments.push_back(PoisonValue::get(type));
  Leaves vectors{out.mask};
  for (auto [argument, stride] : zip(call.args(), form.strides))
    if (stride)
      arguments.push_back(out.first(argument));
    else
      vectors.append(out.leaves(argument));

  const auto results = leaves_of(call.getType(), call.getDataLayout());
  const std::size_t slots = std::max(vectors.size(), 1 + results.size());
  AllocaInst *room = out.temporary(
      ArrayType::get(out.builder.getInt8Ty(), slots * out.width * slot_lane_bytes), 0);
  const Frame frame(out.builder, room, out.width);
  for (auto [slot, vector] : enumerate(vectors))
    frame.put(slot, vector);
  arguments[index_of(Input::scratch)] = room;
  out.builder.CreateCall(wide, arguments);

  Leaves leaves;
  for (auto [index, leaf] : enumerate(results))
    leaves.push_back(frame.get(1 + index, leaf.type));
  return leaves;
}

} // namespace scythe::cpu
