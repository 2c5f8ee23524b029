#include "compiler/frontend/linking/bundle.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/names.hpp"
#include "compiler/frontend/stamp.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#include <scythe/abi/descriptor.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

// What a kernel's `SourceKernel` holds, as attributes of its function.
constexpr StringLiteral key_attribute = "scythe-key";
constexpr StringLiteral name_attribute = "scythe-name";
constexpr StringLiteral file_attribute = "scythe-file";
constexpr StringLiteral line_attribute = "scythe-line";

constexpr StringLiteral arguments_metadata = "scythe.arguments";

/// A symbol by which another object can refer to `global`.
std::string linkable_name(GlobalValue &global, StringRef stamp) {
  if (!global.hasLocalLinkage()) {
    if (global.hasLinkOnceLinkage())
      global.setLinkage(GlobalValue::WeakODRLinkage);
    return global.getName().str();
  }
  GlobalAlias *alias =
      GlobalAlias::create(GlobalValue::ExternalLinkage, global.getName() + "." + stamp, &global);
  alias->setVisibility(GlobalValue::HiddenVisibility);
  return alias->getName().str();
}

/// Two files' static variables of one name must stay two variables.
void name_variables(Module &bundle, Module &host, StringRef stamp) {
  for (GlobalVariable &variable : bundle.globals()) {
    GlobalVariable *original = host.getNamedGlobal(variable.getName());
    if (!variable.isDeclaration() || !original)
      continue;
    if (variable.hasAttribute(device_global_attribute))
      variable.setName(linkable_name(*original, stamp));
    else if (original->hasLocalLinkage())
      variable.setName(original->getName() + "." + stamp);
  }
}

void store(const Module &bundle, Module &host) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(bundle, stream);

  // IR cannot ask for a section that is linked but not loaded.
  std::string assembly;
  raw_string_ostream text(assembly);
  text << "\t.pushsection " << bundle_section << ",\"\",@progbits\n"
       << "\t.long " << abi::format_magic << ", " << abi::format_version << ", " << bitcode.size()
       << "\n\t.ascii \"";
  text.write_escaped(bitcode) << "\"\n\t.popsection";
  host.appendModuleInlineAsm(assembly);
}

/// Reads the bundle that starts `section`, and drops it from there.
Expected<std::unique_ptr<Module>> take_bundle(StringRef &section, LLVMContext &context) {
  DataExtractor data(section, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  DataExtractor::Cursor cursor(0);
  const std::uint32_t magic = data.getU32(cursor);
  const std::uint32_t version = data.getU32(cursor);
  const StringRef bitcode = data.getBytes(cursor, data.getU32(cursor));
  section = section.drop_front(cursor.tell());
  if (errorToBool(cursor.takeError()) || magic != abi::format_magic ||
      version > abi::format_version)
    return createStringError("an object's device code is damaged, or is from a later version of "
                             "Scythe; compile it again");
  return parseBitcodeFile(*MemoryBuffer::getMemBufferCopy(bitcode), context);
}

Error apply_stored_arguments(Module &bundle, Options &options) {
  NamedMDNode *arguments = bundle.getOrInsertNamedMetadata(arguments_metadata);
  for (const MDNode *argument : arguments->operands())
    if (Error error = apply_argument(cast<MDString>(argument->getOperand(0))->getString(), options))
      return error;
  bundle.eraseNamedMetadata(arguments);
  return Error::success();
}

/// Several objects may hold one kernel, and two different kernels may have had one symbol.
void adopt_kernels(Module &bundle, JoinedBundles &joined, KernelSymbols &symbols) {
  const SmallVector<Function *> functions = kernels_of(bundle);
  for (Function *function : functions)
    function->setName("");
  for (Function *function : functions) {
    const auto stored = [&](StringRef name) {
      return function->getFnAttribute(name).getValueAsString().str();
    };
    if (joined.host->getNamedValue(stored(key_attribute))) {
      function->eraseFromParent();
      continue;
    }
    SourceKernel &kernel = joined.kernels.emplace_back();
    kernel.key =
        joined.host->getOrInsertGlobal(stored(key_attribute), Type::getInt8Ty(bundle.getContext()));
    kernel.info = kernel_info(*function);
    kernel.name = stored(name_attribute);

    kernel.place = {kernel.name, stored(file_attribute),
                    static_cast<unsigned>(function->getFnAttributeAsParsedInteger(line_attribute)),
                    1};
    kernel.symbol = symbols.make(kernel.name, kernel.place.line);
    function->setName(kernel.symbol);
  }
}

void close(JoinedBundles &joined) {
  Module &code = *joined.code;
  for (GlobalAlias &alias : make_early_inc_range(code.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (Function &function : code)
    if (!function.isDeclaration() && !is_kernel(function))
      function.setLinkage(GlobalValue::InternalLinkage);
  for (const GlobalVariable &variable : code.globals())
    if (variable.hasAttribute(device_global_attribute))
      joined.host->getOrInsertGlobal(variable.getName(), variable.getValueType());
  joined.host->setTargetTriple(code.getTargetTriple());
  joined.host->setDataLayout(code.getDataLayout());
}

} // namespace

void attach_bundle(Module &host, Module &bundle, ArrayRef<SourceKernel> kernels,
                   const Options &options) {
  const std::string stamp = stamp_of(host, options);
  name_variables(bundle, host, stamp);
  for (const SourceKernel &kernel : kernels) {
    Function &function = *bundle.getFunction(kernel.symbol);
    function.addFnAttr(key_attribute, linkable_name(*kernel.key, stamp));
    function.addFnAttr(name_attribute, kernel.name);
    function.addFnAttr(file_attribute, kernel.place.file);
    function.addFnAttr(line_attribute, utostr(kernel.place.line));
    // Even if the launch proves dead, its calls must make the linker search archives.
    appendToCompilerUsed(host, kernel.entry);
  }
  LLVMContext &context = bundle.getContext();
  if (!kernels.empty())
    for (const std::string &argument : lowering_arguments(options))
      bundle.getOrInsertNamedMetadata(arguments_metadata)
          ->addOperand(MDNode::get(context, MDString::get(context, argument)));
  store(bundle, host);
}

Expected<JoinedBundles> join_bundles(StringRef section, LLVMContext &context, Options &options) {
  JoinedBundles joined{
      std::make_unique<Module>("linked", context), std::make_unique<Module>("linked", context), {}};
  KernelSymbols symbols;
  Linker linker(*joined.code);
  while (!section.empty()) {
    Expected<std::unique_ptr<Module>> bundle = take_bundle(section, context);
    if (!bundle)
      return bundle.takeError();
    if (Error error = apply_stored_arguments(**bundle, options))
      return error;
    adopt_kernels(**bundle, joined, symbols);
    if (linker.linkInModule(std::move(*bundle)))
      return createStringError("the objects' device code cannot be linked together");
  }
  close(joined);
  return joined;
}

} // namespace scythe::frontend
