#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

constexpr StringLiteral kind_attribute = "scythe-kernel";
/// Followed by the offset.
constexpr StringLiteral word_attribute = "scythe-word-";
constexpr StringLiteral kind_names[] = {"single_task", "range", "nd_range"};

template <typename Info, typename Visit> void for_each_number(Info &info, Visit visit) {
  visit("scythe-dimensions", info.dimensions);
  visit("scythe-closure-size", info.closure_size);
  visit("scythe-closure-alignment", info.closure_alignment);
  visit("scythe-sub-group-size", info.sub_group_size);
  visit("scythe-work-group-size-0", info.work_group_size[0]);
  visit("scythe-work-group-size-1", info.work_group_size[1]);
  visit("scythe-work-group-size-2", info.work_group_size[2]);
  visit("scythe-aspects-0", info.aspects.words[0]);
  visit("scythe-aspects-1", info.aspects.words[1]);
  visit("scythe-global-count", info.global_count);
  visit("scythe-flags", info.flags);
}

} // namespace

void set_kernel_info(Function &function, const KernelInfo &info) {
  function.addFnAttr(kind_attribute, kind_names[static_cast<int>(info.kind)]);
  for_each_number(
      info, [&](StringRef name, std::uint64_t value) { function.addFnAttr(name, utostr(value)); });
  for (const auto [offset, value] : info.known_words)
    function.addFnAttr((word_attribute + Twine(offset)).str(), utostr(value));
}

KernelInfo kernel_info(const Function &kernel) {
  KernelInfo info;
  const StringRef kind = kernel.getFnAttribute(kind_attribute).getValueAsString();
  info.kind = static_cast<abi::KernelKind>(find(kind_names, kind) - kind_names);
  for_each_number(info, [&](StringRef name, auto &value) {
    value = kernel.getFnAttributeAsParsedInteger(name, value);
  });
  for (const Attribute &attribute : kernel.getAttributes().getFnAttrs()) {
    StringRef name = attribute.isStringAttribute() ? attribute.getKindAsString() : "";
    if (std::int64_t offset = 0; name.consume_front(word_attribute) && to_integer(name, offset))
      info.known_words[offset] = kernel.getFnAttributeAsParsedInteger(attribute.getKindAsString());
  }
  return info;
}

bool is_kernel(const Function &function) { return function.hasFnAttribute(kind_attribute); }

SmallVector<Function *> kernels_of(Module &module) {
  SmallVector<Function *> kernels;
  for (Function &function : module)
    if (is_kernel(function))
      kernels.push_back(&function);
  return kernels;
}

} // namespace scythe
