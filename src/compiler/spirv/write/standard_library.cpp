#include "compiler/spirv/write/standard_library.hpp"

#include "compiler/spirv/legalise/split_integers.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

using namespace OpenCLLIB;

constexpr struct {
  Intrinsic::ID intrinsic;
  Entrypoints exact;
  /// For a `float` call that allows an approximation.
  std::optional<Entrypoints> rough = std::nullopt;
} intrinsics[] = {
    {Intrinsic::acos, Acos},
    {Intrinsic::asin, Asin},
    {Intrinsic::atan, Atan},
    {Intrinsic::atan2, Atan2},
    {Intrinsic::ceil, Ceil},
    {Intrinsic::copysign, Copysign},
    {Intrinsic::cos, Cos, Native_cos},
    {Intrinsic::cosh, Cosh},
    {Intrinsic::ctlz, Clz},
    {Intrinsic::ctpop, Popcount},
    {Intrinsic::cttz, Ctz},
    {Intrinsic::exp, Exp, Native_exp},
    {Intrinsic::exp10, Exp10, Native_exp10},
    {Intrinsic::exp2, Exp2, Native_exp2},
    {Intrinsic::fabs, Fabs},
    {Intrinsic::floor, Floor},
    {Intrinsic::fma, Fma},
    {Intrinsic::fmuladd, Fma},
    {Intrinsic::ldexp, Ldexp},
    {Intrinsic::log, Log, Native_log},
    {Intrinsic::log10, Log10, Native_log10},
    {Intrinsic::log2, OpenCLLIB::Log2, Native_log2},
    {Intrinsic::maxnum, Fmax},
    {Intrinsic::minnum, Fmin},
    {Intrinsic::nearbyint, Rint},
    {Intrinsic::pow, Pow},
    {Intrinsic::powi, Pown},
    {Intrinsic::rint, Rint},
    {Intrinsic::round, Round},
    {Intrinsic::roundeven, Rint},
    {Intrinsic::sin, Sin, Native_sin},
    {Intrinsic::sinh, Sinh},
    {Intrinsic::sqrt, Sqrt, Native_sqrt},
    {Intrinsic::tan, Tan, Native_tan},
    {Intrinsic::tanh, Tanh},
    {Intrinsic::trunc, OpenCLLIB::Trunc},
};

/// By the name of the `double` function.
constexpr std::pair<StringLiteral, Entrypoints> functions[] = {
    {"acosh", Acosh},
    {"asinh", Asinh},
    {"atanh", Atanh},
    {"cbrt", Cbrt},
    {"erf", Erf},
    {"erfc", Erfc},
    {"expm1", Expm1},
    {"fmod", Fmod},
    {"frexp", Frexp},
    {"hypot", Hypot},
    {"ilogb", Ilogb},
    {"lgamma", Lgamma},
    {"lgamma_r", Lgamma_r},
    {"log1p", Log1p},
    {"logb", Logb},
    {"modf", Modf},
    {"nextafter", Nextafter},
    {"remainder", Remainder},
    {"remquo", Remquo},
    {"tgamma", Tgamma},
    {multiply_high_function, UMul_hi},
};

} // namespace

std::optional<Entrypoints> standard_instruction(const CallInst &call) {
  const Function &callee = *call.getCalledFunction();
  if (!callee.isDeclaration() || call.arg_empty())
    return std::nullopt;
  const bool is_float = call.getArgOperand(0)->getType()->isFloatTy();
  for (const auto &[intrinsic, exact, rough] : intrinsics)
    if (intrinsic == callee.getIntrinsicID())
      return rough && is_float && call.hasApproxFunc() ? rough : exact;

  StringRef name = callee.getName();
  if (is_float)
    name = name == "lgammaf_r" ? "lgamma_r" : name.drop_back();
  for (const auto &[known, instruction] : functions)
    if (known == name)
      return instruction;
  return std::nullopt;
}

} // namespace scythe::spirv
