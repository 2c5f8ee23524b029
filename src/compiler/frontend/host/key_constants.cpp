#include "compiler/frontend/host/key_constants.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/stamp.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

using Keys = SmallVector<std::uint64_t, 1>;

bool may_hide_reads(Function &function) {
  if (function.isDeclaration())
    return function.hasFnAttribute(external_attribute);
  return any_of(instructions(function), [](const Instruction &instruction) {
    return isa<CallBase>(instruction) && cast<CallBase>(instruction).isIndirectCall();
  });
}

Constant *table_for(Function &entry, const DenseMap<Function *, Keys> &read_directly) {
  Keys keys;
  for (Function *function : functions_reached(&entry)) {
    if (may_hide_reads(*function))
      return Constant::getNullValue(entry.getType());
    append_range(keys, read_directly.lookup(function));
  }
  keys.push_back(0);
  Constant *table = ConstantDataArray::get(entry.getContext(), keys);
  return new GlobalVariable(*entry.getParent(), table->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, table, "scythe.constants");
}

} // namespace

void key_constants(Module &host, const Options &options) {
  const auto key_queries = calls_of(host.getFunction("__scythe_constant_key"));
  const std::string stamp = key_queries.empty() ? "" : stamp_of(host, options);
  DenseMap<Function *, Keys> read_directly;
  for (CallBase *query : key_queries) {
    // Two files' static constants of one name are two constants.
    const auto &id = *cast<GlobalValue>(query->getArgOperand(0)->stripInBoundsConstantOffsets());
    const std::uint64_t key =
        xxh3_64bits(id.getName().str() + (id.hasLocalLinkage() ? stamp : "")) | 1;
    read_directly[query->getFunction()].push_back(key);
    replace_call(*query, ConstantInt::get(query->getType(), key));
  }
  for (CallBase *query : calls_of(host.getFunction("__scythe_constants_read_by")))
    replace_call(*query, table_for(*cast<Function>(query->getArgOperand(0)), read_directly));
}

} // namespace scythe::frontend
