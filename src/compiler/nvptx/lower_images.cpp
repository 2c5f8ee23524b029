#include "compiler/nvptx/lower_images.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <scythe/abi/texture_units.hpp>

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

using abi::ImageShape;
using abi::TextureRead;

/// Beyond any image, and small enough for the units: they take a surface's x in bytes, and only
/// 16 bits of a layer.
constexpr std::uint32_t outside_x = 1U << 24;
constexpr std::uint32_t outside_layer = 0xffff;

/// One call of a builtin, on its way to being a call of an intrinsic.
class ImageCall {
public:
  explicit ImageCall(CallInst &call)
      : call_(call), builder_(&call), shape_(constant_argument<ImageShape>(call, 1)) {}

  void read_texture() {
    const auto how = constant_argument<TextureRead>(call_, 2);
    constexpr StringLiteral forms[] = {"", "", "level.", "grad.", "r.", "g.", "b.", "a."};
    const StringRef form = forms[static_cast<int>(how)];
    const std::string prefix = how >= TextureRead::gather_red
                                   ? ("tld4.unified." + form + shape_name()).str()
                                   : ("tex.unified." + shape_name() + form).str();
    // The units write a register in the same way whatever type the instruction names.
    Function &read = intrinsic(prefix + "v4u32." + (how == TextureRead::fetch ? "s32" : "f32"));
    finish(read, operands(read, read.arg_size()));
  }

  void load_surface() {
    Function &load = intrinsic("suld." + surface_suffix());
    finish(load, surface_operands(load));
  }

  void store_surface() {
    Function &store = intrinsic("sust.b." + surface_suffix());
    SmallVector<Value *> arguments = surface_operands(store);
    for (unsigned index = 0; arguments.size() < store.arg_size(); ++index)
      arguments.push_back(builder_.CreateZExt(builder_.CreateLoad(unit_type(), unit(index)),
                                              store.getArg(arguments.size())->getType()));
    finish(store, arguments);
  }

private:
  StringRef shape_name() const {
    constexpr StringLiteral names[] = {"1d.", "2d.", "3d.", "1d.array.", "2d.array.", "cube."};
    return names[static_cast<int>(shape_)];
  }

  unsigned texel_bytes() const { return constant_argument<unsigned>(call_, 2); }

  std::string surface_suffix() const {
    constexpr StringLiteral types[] = {"i8", "i16", "i32", "v2i32", "v4i32"};
    return (shape_name() + types[Log2_32(texel_bytes())] + ".zero").str();
  }

  Function &intrinsic(const std::string &name) const {
    return *Intrinsic::getOrInsertDeclaration(call_.getModule(),
                                              Intrinsic::lookupIntrinsicID("llvm.nvvm." + name));
  }

  /// The first `count` arguments: the object, and then the builtin's operands.
  SmallVector<Value *> operands(const Function &callee, unsigned count) {
    SmallVector<Value *> arguments{
        builder_.CreateZExt(call_.getArgOperand(0), builder_.getInt64Ty())};
    for (unsigned index = 1; index < count; ++index)
      arguments.push_back(builder_.CreateLoad(
          callee.getArg(index)->getType(),
          builder_.CreateConstGEP1_32(builder_.getInt32Ty(), call_.getArgOperand(3), index - 1)));
    return arguments;
  }

  SmallVector<Value *> surface_operands(const Function &callee) {
    const unsigned x = is_layered(shape_) ? 2 : 1;
    SmallVector<Value *> arguments = operands(callee, x + coordinate_count(shape_));
    const auto limited = [&](Value *value, std::uint32_t most) {
      return builder_.CreateBinaryIntrinsic(Intrinsic::umin, value, builder_.getInt32(most));
    };
    if (is_layered(shape_))
      arguments[1] = limited(arguments[1], outside_layer);
    arguments[x] =
        builder_.CreateMul(limited(arguments[x], outside_x), builder_.getInt32(texel_bytes()));
    return arguments;
  }

  /// What each register moves to or from memory.
  Type *unit_type() {
    const bool is_texture = called_builtin(call_) == Builtin::read_texture;
    return builder_.getIntNTy(8 * (is_texture ? 4 : std::min(texel_bytes(), 4U)));
  }

  Value *unit(unsigned index) {
    return builder_.CreateConstGEP1_32(unit_type(), call_.getArgOperand(4), index);
  }

  void finish(Function &callee, ArrayRef<Value *> arguments) {
    CallInst *result = builder_.CreateCall(&callee, arguments);
    Type *type = result->getType();
    if (type->isStructTy())
      for (unsigned index = 0; index < type->getStructNumElements(); ++index)
        builder_.CreateStore(builder_.CreateExtractValue(result, index), unit(index));
    else if (!type->isVoidTy())
      builder_.CreateStore(builder_.CreateTrunc(result, unit_type()), unit(0));
    call_.eraseFromParent();
  }

  CallInst &call_;
  IRBuilder<> builder_;
  ImageShape shape_;
};

} // namespace

bool lower_images(Module &module) {
  bool found = false;
  for (const auto &[builtin, lower] :
       {std::pair(Builtin::read_texture, &ImageCall::read_texture),
        std::pair(Builtin::load_surface, &ImageCall::load_surface),
        std::pair(Builtin::store_surface, &ImageCall::store_surface)})
    for (CallInst *call : calls_to(builtin, module)) {
      (ImageCall(*call).*lower)();
      found = true;
    }
  return found;
}

} // namespace scythe::nvptx
