#include "compiler/frontend/extract/map_maths.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

struct Maths {
  /// Of the `double` function.
  StringLiteral name;
  /// Result, then parameters: `f` for the floating-point type, `i` an integer, `p` a pointer.
  StringLiteral signature;
  Intrinsic::ID intrinsic = Intrinsic::not_intrinsic;
};

// clang-format off
constexpr Maths table[] = {
    {"acos", "ff", Intrinsic::acos},       {"asin", "ff", Intrinsic::asin},
    {"atan", "ff", Intrinsic::atan},       {"atan2", "fff", Intrinsic::atan2},
    {"ceil", "ff", Intrinsic::ceil},       {"copysign", "fff", Intrinsic::copysign},
    {"cos", "ff", Intrinsic::cos},         {"cosh", "ff", Intrinsic::cosh},
    {"exp", "ff", Intrinsic::exp},         {"exp10", "ff", Intrinsic::exp10},
    {"exp2", "ff", Intrinsic::exp2},       {"fabs", "ff", Intrinsic::fabs},
    {"floor", "ff", Intrinsic::floor},     {"fma", "ffff", Intrinsic::fma},
    {"fmax", "fff", Intrinsic::maxnum},    {"fmin", "fff", Intrinsic::minnum},
    {"ldexp", "ffi", Intrinsic::ldexp},    {"llrint", "if", Intrinsic::llrint},
    {"llround", "if", Intrinsic::llround}, {"log", "ff", Intrinsic::log},
    {"log10", "ff", Intrinsic::log10},     {"log2", "ff", Intrinsic::log2},
    {"lrint", "if", Intrinsic::lrint},     {"lround", "if", Intrinsic::lround},
    {"pow", "fff", Intrinsic::pow},        {"nearbyint", "ff", Intrinsic::nearbyint},
    {"rint", "ff", Intrinsic::rint},       {"roundeven", "ff", Intrinsic::roundeven},
    {"round", "ff", Intrinsic::round},     {"scalbn", "ffi", Intrinsic::ldexp},
    {"sin", "ff", Intrinsic::sin},         {"sinh", "ff", Intrinsic::sinh},
    {"sqrt", "ff", Intrinsic::sqrt},       {"tan", "ff", Intrinsic::tan},
    {"tanh", "ff", Intrinsic::tanh},       {"trunc", "ff", Intrinsic::trunc},

    {"acosh", "ff"},  {"asinh", "ff"},  {"atanh", "ff"},      {"cbrt", "ff"},
    {"erf", "ff"},    {"erfc", "ff"},   {"expm1", "ff"},
    {"fmod", "fff"},  {"hypot", "fff"}, {"ilogb", "if"},      {"j0", "ff"},
    {"j1", "ff"},     {"jn", "fif"},    {"lgamma", "ff"},     {"log1p", "ff"},
    {"logb", "ff"},   {"tgamma", "ff"}, {"nextafter", "fff"}, {"remainder", "fff"},
    {"y0", "ff"},     {"y1", "ff"},     {"yn", "fif"},

    {"frexp", "ffp"}, {"modf", "ffp"},  {"remquo", "fffp"},   {"sincos", "vfpp"},
    {"lgamma_r", "ffp"},
};
// clang-format on

std::string signature_of(const Function &function) {
  std::string signature;
  for (const Type *type : function.getFunctionType()->subtypes())
    signature += type->isFloatingPointTy() ? 'f'
                 : type->isIntegerTy()     ? 'i'
                 : type->isPointerTy()     ? 'p'
                                           : 'v';
  return signature;
}

/// Whether `name` is `base` for one of the three types. The type's letter goes before any "_r".
bool is_form_of(StringRef name, StringRef base) {
  if (base.consume_back("_r") && !name.consume_back("_r"))
    return false;
  return name.consume_front(base) && (name.empty() || name == "f" || name == "l");
}

const Maths *row_for(const Function &function) {
  if (function.isDeclaration())
    for (const Maths &row : table)
      if (is_form_of(function.getName(), row.name) && signature_of(function) == row.signature)
        return &row;
  return nullptr;
}

void call_intrinsic(CallBase &call, Intrinsic::ID intrinsic) {
  const SmallVector<Value *> arguments(call.args());
  Instruction *flags = isa<FPMathOperator>(call) ? &call : nullptr;
  replace_call(call,
               IRBuilder<>(&call).CreateIntrinsic(call.getType(), intrinsic, arguments, flags));
}

/// Clang writes `fmod` as an instruction when it may ignore `errno`.
void call_fmod_for_frem(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    Type *type = instruction.getType();
    if (instruction.getOpcode() != Instruction::FRem || !(type->isFloatTy() || type->isDoubleTy()))
      continue;
    const FunctionCallee fmod = function.getParent()->getOrInsertFunction(
        type->isFloatTy() ? "fmodf" : "fmod", type, type, type);
    instruction.replaceAllUsesWith(
        IRBuilder<>(&instruction)
            .CreateCall(fmod, {instruction.getOperand(0), instruction.getOperand(1)}));
    instruction.eraseFromParent();
  }
}

} // namespace

void map_maths(Module &module) {
  for_each(module, call_fmod_for_frem);
  for (Function &function : module) {
    const Maths *row = row_for(function);
    if (!row)
      continue;
    function.setDoesNotThrow();
    function.setWillReturn();
    function.setMemoryEffects(row->signature.contains('p')
                                  ? MemoryEffects::argMemOnly(ModRefInfo::Mod)
                                  : MemoryEffects::none());
    for (CallBase *call : calls_of(&function)) {
      call->removeFnAttr(Attribute::Memory);
      call->setMetadata(LLVMContext::MD_tbaa, nullptr); // It described errno.
      if (row->intrinsic != Intrinsic::not_intrinsic)
        call_intrinsic(*call, row->intrinsic);
    }
  }
}

bool is_maths(const Function &function) { return row_for(function) != nullptr; }

} // namespace scythe::frontend
