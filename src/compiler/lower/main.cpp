// scythe-lower: kernel IR in, one target's image out. It is a program of its own because LLVM's
// code generators abort on what they cannot do.

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"
#include "compiler/kernel_ir/run_passes.hpp"
#include "compiler/lower/targets.hpp"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

using namespace llvm;
using namespace scythe;

namespace {

cl::OptionCategory category("scythe-lower");
cl::opt<std::string> input(cl::Positional, cl::desc("<kernel IR>"), cl::init("-"),
                           cl::cat(category));
cl::opt<std::string> output("o", cl::desc("Where to write the image"), cl::init("-"),
                            cl::cat(category));
cl::opt<std::string> report_file("report", cl::desc("Where to write the report, as JSON"),
                                 cl::cat(category));
cl::opt<std::string> target("target", cl::desc("x86-64-v3, x86-64-v4, sm_75, spirv, ..."),
                            cl::Required, cl::cat(category));
cl::opt<std::string> image_symbol("image-symbol", cl::desc("What an assembly image defines"),
                                  cl::init("__scythe_image"), cl::cat(category));
cl::list<std::string> skipped("skip", cl::desc("Kernels to leave out"), cl::CommaSeparated,
                              cl::cat(category));
cl::opt<bool> line_tables("line-tables", cl::desc("Keep source lines in the image"),
                          cl::cat(category));
cl::opt<bool> verify_each("verify-steps", cl::desc("Verify the IR after every step"),
                          cl::cat(category));
cl::list<std::string> print_after("print-step", cl::desc("Print the IR after these steps"),
                                  cl::CommaSeparated, cl::cat(category));

const ExitOnError check("scythe-lower: ");

std::unique_ptr<Module> read_kernels(LLVMContext &context) {
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseIRFile(input, problem, context);
  if (!module)
    check(createStringError(input + ": " + problem.getMessage()));
  if (verifyModule(*module, &errs()))
    check(createStringError(input + ": invalid IR"));
  for (Function &function : *module)
    if (builtin_of(function))
      set_builtin_attributes(function);
  return module;
}

void write(StringRef path, StringRef contents) {
  check(writeToOutput(path, [&](raw_ostream &stream) {
    stream << contents;
    return Error::success();
  }));
}

} // namespace

int main(int argc, char **argv) {
  const InitLLVM llvm(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Lowers Scythe's kernel IR for one target\n");
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();

  const Lowering lower = lowering_for(target);
  if (!lower)
    check(createStringError("no target is named '" + target + "'"));

  LLVMContext context;
  const std::unique_ptr<Module> module = read_kernels(context);

  const std::string program = sys::fs::getMainExecutable(argv[0], &input);
  LowerOptions options{.target = target,
                       .image_symbol = image_symbol,
                       .kernel_order = {},
                       .library_directory = sys::path::parent_path(program).str(),
                       .line_tables = line_tables,
                       .verify_each = verify_each,
                       .print_after = {print_after.begin(), print_after.end()}};
  for (Function *kernel : kernels_of(*module)) {
    options.kernel_order.push_back(kernel->getName().str());
    if (is_contained(skipped, kernel->getName()))
      kernel->eraseFromParent();
  }
  // Nothing would limit the growth of what only those kernels called.
  if (!skipped.empty())
    run_passes(*module, "globaldce");

  const Lowered lowered = lower(*module, options);
  write(output, lowered.image);
  if (!report_file.empty())
    write(report_file, to_json(lowered.report));
}
