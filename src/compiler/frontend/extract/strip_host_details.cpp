#include "compiler/frontend/extract/strip_host_details.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

bool is_kept(Attribute attribute, AttributeSet all, const Options &options) {
  if (attribute.isStringAttribute())
    return attribute.getKindAsString().starts_with("scythe-");
  switch (attribute.getKindAsEnum()) {
  case Attribute::NoInline:
    return options.noinline_is_deliberate || all.hasAttribute(Attribute::Cold);
  case Attribute::AlwaysInline:
  case Attribute::Cold:
  case Attribute::Convergent:
  case Attribute::InlineHint:
  case Attribute::Memory:
  case Attribute::MustProgress:
  case Attribute::NoReturn:
  case Attribute::WillReturn:
    return true;
  default:
    return false;
  }
}

template <typename Holder> void filter_attributes(Holder &holder, const Options &options) {
  LLVMContext &context = holder.getContext();
  const AttributeList attributes = holder.getAttributes();
  AttrBuilder kept(context);
  for (const Attribute attribute : attributes.getFnAttrs())
    if (is_kept(attribute, attributes.getFnAttrs(), options))
      kept.addAttribute(attribute);
  holder.setAttributes(attributes.removeFnAttributes(context).addFnAttributes(context, kept));
}

void strip_function(Function &function, const Options &options) {
  filter_attributes(function, options);
  function.setDoesNotThrow();
  if (builtin_of(function))
    set_builtin_attributes(function);
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      filter_attributes(*call, options);

  DISubprogram *source = function.isDeclaration() ? nullptr : function.getSubprogram();
  function.clearMetadata();
  function.setSubprogram(source);
  // Line tables hold only bare names, and a call chain needs qualified ones.
  if (source && source->isDistinct())
    source->replaceLinkageName(MDString::get(
        function.getContext(), is_kernel(function) ? "scythe::abi::KernelOf" : function.getName()));
}

void strip_linkage(GlobalObject &global) {

  global.setComdat(nullptr);
  global.setSection("");
  global.setVisibility(GlobalValue::DefaultVisibility);
  if (global.isDeclaration())
    global.setLinkage(GlobalValue::ExternalLinkage);
  global.setDSOLocal(global.hasLocalLinkage());
}

} // namespace

void strip_host_details(Module &module, const Options &options) {
  module.setModuleInlineAsm("");
  for (NamedMDNode &node : make_early_inc_range(module.named_metadata()))
    if (node.getName() != "llvm.dbg.cu")
      module.eraseNamedMetadata(&node);
  stripNonLineTableDebugInfo(module);
  module.addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);

  for (Function &function : module)
    if (!function.isIntrinsic())
      strip_function(function, options);
  for (GlobalVariable &variable : module.globals()) {
    variable.clearMetadata();
    variable.removeSanitizerMetadata();
  }
  for_each(module.global_objects(), strip_linkage);
  module.getComdatSymbolTable().clear();
}

} // namespace scythe::frontend
