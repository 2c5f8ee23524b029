#include "compiler/nvptx/emit_ptx.hpp"

#include "compiler/nvptx/device_library.hpp"
#include "compiler/nvptx/lower_tiles.hpp"
#include "compiler/nvptx/narrow_to_bfloat16.hpp"
#include "compiler/nvptx/target.hpp"
#include "compiler/nvptx/unroll_for_small_launches.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// The first with warp reductions, `bfloat16`, and tensor cores for every type.
constexpr unsigned ampere = 80;

using Constants = SetVector<const Constant *>;

Constants reached_from(const Function &kernel) {
  Constants reached;
  reached.insert(&kernel);
  const auto add_operands = [&](const User &user) {
    for (const Value *operand : user.operand_values())
      if (const auto *constant = dyn_cast_or_null<Constant>(operand))
        reached.insert(constant);
  };
  for (std::size_t next = 0; next < reached.size(); ++next) {
    add_operands(*reached[next]);
    if (const auto *function = dyn_cast<Function>(reached[next]))
      for_each(instructions(*function), add_operands);
  }
  return reached;
}

void answer_has_redux(Module &module, bool answer) {
  if (Function *question = module.getFunction(has_redux_function))
    for (User *call : make_early_inc_range(question->users())) {
      call->replaceAllUsesWith(ConstantInt::getBool(module.getContext(), answer));
      cast<Instruction>(call)->eraseFromParent();
    }
}

/// Comments and indentation are a fifth of the text.
std::string compacted(StringRef ptx) {
  std::string result;
  for (StringRef line : split(ptx, '\n')) {
    if (!line.contains('"'))
      line = line.split("//").first;
    if (!line.trim().empty())
      result += (line.trim() + "\n").str();
  }
  return result;
}

/// LLVM writes a quote in a file's name as `\"`, and NVIDIA's parser ends the name there.
std::string with_octal_quotes(std::string ptx) {
  for (std::size_t at = 0; (at = ptx.find('\\', at)) != std::string::npos; at += 2)
    if (ptx[at + 1] == '"')
      ptx.replace(at + 1, 1, "042");
  return ptx;
}

enum class Launches : std::uint8_t { any, small };

std::string emit_text(unsigned architecture, Launches launches, const Entry &entry,
                      const Constants &reached, const LowerOptions &options) {
  ValueToValueMapTy copies;
  const std::unique_ptr<Module> module =
      CloneModule(*entry.function->getParent(), copies,
                  [&](const GlobalValue *value) { return reached.contains(value); });
  answer_has_redux(*module, architecture >= ampere);
  define_tile_products(*module, architecture);
  if (architecture < ampere)
    emulate_bfloat16_narrowing(*module);
  const std::unique_ptr<TargetMachine> machine =
      create_machine(architecture, entry.parameter_bytes());
  const Steps steps(options, *machine);
  if (launches == Launches::small)
    steps.run("unroll-for-small-launches", *module,
              [&] { unroll_for_small_launches(*cast<Function>(copies[entry.function])); });
  steps.run("separate", *module, [&] {
    steps.optimise(*module, "always-inline,function(early-cse,simplifycfg,adce),globaldce");
  });
  return with_octal_quotes(compacted(emit_assembly(*module, *machine)));
}

Ptx emit_for(unsigned architecture, const Entry &entry, const Constants &reached,
             const LowerOptions &options) {
  const auto text_for = [&](Launches launches) {
    return emit_text(architecture, launches, entry, reached, options);
  };
  return {architecture, text_for(Launches::any),
          entry.has_small_launch_text ? text_for(Launches::small) : ""};
}

} // namespace

CompiledKernel emit_ptx(const Entry &entry, unsigned architecture, const LowerOptions &options) {
  const Constants reached = reached_from(*entry.function);
  CompiledKernel kernel{&entry, {emit_for(architecture, entry, reached, options)}};
  if (architecture < ampere && any_of(make_pointee_range(reached), depends_on_architecture))
    kernel.versions.push_back(emit_for(ampere, entry, reached, options));
  return kernel;
}

} // namespace scythe::nvptx
