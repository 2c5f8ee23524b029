#include "compiler/nvptx/entry.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/target.hpp"

#include <scythe/abi/descriptor.hpp>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>

#include <algorithm>
#include <bit>

using namespace llvm;

namespace scythe::nvptx {
namespace {

std::uint32_t words_used(Function &kernel, const KernelInfo &info) {
  std::uint32_t words = 0;
  for (CallInst *call : calls_to(Builtin::global_offset, kernel))
    words |= 1U << (abi::ptx_global_offset + constant_argument<unsigned>(*call, 0));
  if (info.kind == abi::KernelKind::range)
    for (unsigned axis = 0; axis < info.dimensions; ++axis)
      words |= 1U << (abi::ptx_global_size + axis) | 1U << (abi::ptx_first_id + axis);
  if (!calls_to(Builtin::raise, kernel).empty())
    words |= 1U << abi::ptx_error;
  return words;
}

std::string ptx_identifier(StringRef symbol) {
  std::string name = symbol.str();
  std::ranges::replace_if(name, [](char letter) { return !isAlnum(letter); }, '_');
  return name;
}

unsigned closure_bytes(const KernelInfo &info) { return std::max(info.closure_size, 1U); }

void declare_closure(Argument &closure, const KernelInfo &info) {
  LLVMContext &context = closure.getContext();
  closure.setName("closure");
  closure.addAttr(Attribute::getWithByValType(
      context, ArrayType::get(Type::getInt8Ty(context), closure_bytes(info))));
  closure.addAttr(Attribute::getWithAlignment(context, Align(info.closure_alignment)));
}

/// The host made the closure, so no pointer in it leads to shared or private memory.
void make_captured_pointers_global(Function &entry) {
  for (Instruction &instruction : make_early_inc_range(instructions(entry))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->getType()->isPointerTy() || !load->isSimple() ||
        getUnderlyingObject(load->getPointerOperand(), 0) != entry.getArg(0))
      continue;
    IRBuilder<> builder(load);
    Value *global = builder.CreateAlignedLoad(builder.getPtrTy(global_space),
                                              load->getPointerOperand(), load->getAlign());
    load->replaceAllUsesWith(builder.CreateAddrSpaceCast(global, load->getType()));
    load->eraseFromParent();
  }
}

void set_launch_bounds(Function &entry, const KernelInfo &info) {
  const auto [x, y, z] = info.work_group_size;
  if (info.kind == abi::KernelKind::single_task)
    entry.addFnAttr("nvvm.maxntid", "1");
  else if (info.kind == abi::KernelKind::range)
    entry.addFnAttr("nvvm.maxntid", utostr(abi::ptx_range_block_size));
  else if (x != 0)
    entry.addFnAttr("nvvm.reqntid",
                    formatv("{0},{1},{2}", x, std::max(y, 1U), std::max(z, 1U)).str());
}

} // namespace

Value *Entry::word(unsigned index) const {
  assert(words >> index & 1);
  return function->getArg(1 + std::popcount(words & ((1U << index) - 1)));
}

Value *Entry::global_address(unsigned index) const {
  return function->getArg(1 + std::popcount(words) + index);
}

std::uint64_t Entry::parameter_bytes() const {
  return alignTo(closure_bytes(info), 8) + 8 * (std::popcount(words) + info.global_count);
}

Entry make_entry(Function &kernel) {
  LLVMContext &context = kernel.getContext();
  Entry entry{.symbol = kernel.getName().str(), .info = kernel_info(kernel)};
  entry.words = words_used(kernel, entry.info);

  Type *global_pointer = PointerType::get(context, global_space);
  SmallVector<Type *> parameters{PointerType::get(context, generic_space)};
  for (unsigned word = 0; word < abi::ptx_word_count; ++word)
    if (entry.words >> word & 1)
      parameters.push_back(word == abi::ptx_error ? global_pointer : Type::getInt64Ty(context));
  parameters.append(entry.info.global_count, global_pointer);

  kernel.setName("");
  Function *function =
      Function::Create(FunctionType::get(kernel.getReturnType(), parameters, false),
                       Function::ExternalLinkage, ptx_identifier(entry.symbol), kernel.getParent());
  entry.function = function;
  function->setCallingConv(CallingConv::PTX_Kernel);
  function->addFnAttrs(AttrBuilder(context, kernel.getAttributes().getFnAttrs()));
  function->removeFnAttr(Attribute::Memory);
  function->setConvergent();
  function->setSubprogram(kernel.getSubprogram());
  function->splice(function->end(), &kernel);
  kernel.getArg(0)->replaceAllUsesWith(function->getArg(0));
  kernel.eraseFromParent();

  declare_closure(*function->getArg(0), entry.info);
  for (unsigned index = 0; index < entry.info.global_count; ++index)
    cast<Argument>(entry.global_address(index))
        ->addAttr(Attribute::getWithAlignment(context, Align(abi::device_global_alignment)));
  make_captured_pointers_global(*function);
  set_launch_bounds(*function, entry.info);
  return entry;
}

} // namespace scythe::nvptx
