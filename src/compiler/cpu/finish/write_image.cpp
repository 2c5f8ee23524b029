#include "compiler/cpu/finish/write_image.hpp"

#include "compiler/cpu/finish/line_program.hpp"

#include <scythe/abi/cpu_image.hpp>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// The private variables on the deepest chain of calls, with every inlined body counted.
std::uint64_t stack_bytes(const Function &function) {
  std::uint64_t own = 0;
  std::uint64_t deepest = 0;
  SmallPtrSet<const Function *, 8> seen;
  for (const Instruction &instruction : instructions(function)) {
    if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
      own += variable->getAllocationSize(function.getDataLayout()).value();
    const auto *call = dyn_cast<CallInst>(&instruction);
    const Function *callee = call ? call->getCalledFunction() : nullptr;
    if (!callee || !seen.insert(callee).second)
      continue;
    if (callee->hasFnAttribute(Attribute::AlwaysInline))
      own += stack_bytes(*callee);
    else
      deepest = std::max(deepest, stack_bytes(*callee));
  }
  return own + deepest;
}

/// Gives the assembler's temporary labels a prefix of the image's own, and drops the directives
/// that speak for a whole file.
std::string make_embeddable(StringRef assembly, StringRef image_symbol) {
  const std::string prefix = (".L" + image_symbol + ".").str();
  std::string result = "\t.att_syntax\n\t.pushsection .text\n";
  for (StringRef line : split(assembly, '\n')) {
    if (line.starts_with("\t.file") || line.starts_with("\t.ident"))
      continue;
    const bool is_text = line.starts_with("\t.asci");
    for (std::size_t label = 0; !is_text && (label = line.find(".L")) != StringRef::npos;) {
      const bool starts_name = label == 0 || !(isAlnum(line[label - 1]) || line[label - 1] == '_');
      result += line.take_front(label);
      result += starts_name ? prefix : ".L";
      line = line.drop_front(label + 2);
    }
    result += line;
    result += '\n';
  }
  return result + "\t.popsection\n";
}

} // namespace

void add_kernel_table(Module &module, const StringMap<Runner> &runners,
                      const LowerOptions &options) {
  Type *size = Type::getInt64Ty(module.getContext());
  StructType *row_type = StructType::get(PointerType::getUnqual(module.getContext()), size, size);
  static_assert(sizeof(abi::CpuKernel) == 24);

  SmallVector<Constant *> rows;
  for (const std::string &symbol : options.kernel_order) {
    const Runner runner = runners.lookup(symbol);
    rows.push_back(runner.function
                       ? ConstantStruct::get(row_type, runner.function,
                                             ConstantInt::get(size, runner.scratch_bytes_per_item),
                                             ConstantInt::get(size, stack_bytes(*runner.function)))
                       : Constant::getNullValue(row_type));
  }
  Constant *table = ConstantArray::get(ArrayType::get(row_type, rows.size()), rows);
  auto *image =
      cast<GlobalVariable>(module.getOrInsertGlobal(options.image_symbol, table->getType()));
  image->setInitializer(table);
  image->setConstant(true);
  image->setLinkage(GlobalValue::WeakAnyLinkage);
  image->setVisibility(GlobalValue::HiddenVisibility);
}

std::string write_image(Module &module, TargetMachine &machine, const LowerOptions &options) {
  for (GlobalValue &global : module.global_values())
    if (global.hasInternalLinkage())
      global.setName(global.getName() + "." + options.image_symbol);
  machine.Options.MCOptions.DwarfVersion = 4;
  machine.Options.MCOptions.MCUseDwarfDirectory = MCTargetOptions::DisableDwarfDirectory;
  const std::string assembly = emit_assembly(module, machine);
  return make_embeddable(options.line_tables ? spell_out_lines(assembly) : assembly,
                         options.image_symbol);
}

} // namespace scythe::cpu
