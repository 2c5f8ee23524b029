#include "compiler/frontend/host/take_annotations.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

SmallVector<APInt, 3> arguments_of(const User &annotation) {
  SmallVector<APInt, 3> values;
  if (const auto *arguments = dyn_cast<GlobalVariable>(annotation.getOperand(4)))
    while (const auto *value = dyn_cast_or_null<ConstantInt>(
               arguments->getInitializer()->getAggregateElement(values.size())))
      values.push_back(value->getValue());
  return values;
}

SmallVector<unsigned, 3> sizes_in(const User &annotation) {
  return map_to_vector<3>(arguments_of(annotation), [](const APInt &size) -> unsigned {
    return size.getLimitedValue(UINT_MAX);
  });
}

abi::AspectSet aspects_in(const User &annotation) {
  abi::AspectSet aspects{};
  for (const APInt &bits : arguments_of(annotation))
    std::copy_n(bits.getRawData(), std::size(aspects.words), aspects.words);
  return aspects;
}

/// Annotation calls and entries of the module's table both hold: subject, text, file, line and
/// arguments. Returns whether the annotation is one of ours.
bool read(const User &annotation, Function *function, Annotations &annotations) {
  StringRef text;
  getConstantStringInfo(annotation.getOperand(1), text);
  if (!text.starts_with(annotation_prefix))
    return false;
  if (!function)
    return true;
  if (text == external_annotation)
    function->addFnAttr(external_attribute);
  else if (text == sub_group_size_annotation)
    annotations[function].sub_group_size = sizes_in(annotation);
  else if (text == work_group_size_annotation)
    annotations[function].work_group_size = sizes_in(annotation);
  else if (text == aspects_annotation)
    annotations[function].aspects = aspects_in(annotation);
  else if (text == known_words_annotation)
    annotations[function].known_words = sizes_in(annotation);
  return true;
}

void take_from_bodies(Module &host, Annotations &annotations) {
  for (Function &function : host)
    if (function.getIntrinsicID() == Intrinsic::var_annotation)
      for (CallBase *call : calls_of(&function))
        if (read(*call, call->getFunction(), annotations))
          call->eraseFromParent();
}

void take_from_declarations(Module &host, Annotations &annotations) {
  GlobalVariable *table = host.getNamedGlobal("llvm.global.annotations");
  if (!table)
    return;
  SmallVector<Constant *> others;
  for (Value *value : table->getInitializer()->operand_values()) {
    auto *entry = cast<Constant>(value);
    if (!read(*entry, dyn_cast<Function>(entry->getOperand(0)), annotations))
      others.push_back(entry);
  }
  if (others.empty())
    table->eraseFromParent();
  else
    table->replaceInitializer(
        ConstantArray::get(ArrayType::get(others.front()->getType(), others.size()), others));
}

} // namespace

Annotations take_annotations(Module &host) {
  Annotations annotations;
  take_from_bodies(host, annotations);
  take_from_declarations(host, annotations);
  return annotations;
}

} // namespace scythe::frontend
