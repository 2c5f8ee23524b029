#include "compiler/frontend/host/key_calls.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Copies rather than inlines, so that `restrict`, `noinline` and stack frames stay as written.
class Keys {
public:
  explicit Keys(Function &builtin) : builtin_(builtin), leading_(functions_reaching(&builtin)) {}

  /// One root may call another, so nothing changes until all copies are made.
  void give_to(ArrayRef<Function *> roots) {
    for (Function *root : roots)
      if (leading_.contains(root))
        visit(*root, *root);
    for (auto [call, copy] : redirections_)
      call->setCalledOperand(copy);
    for (CallBase *request : requests_)
      replace_call(*request, make_key());
  }

private:
  void visit(Function &function, const Function &original) {
    active_.insert(&original);
    for (Instruction &instruction : instructions(function)) {
      Function *callee = callee_of(instruction);
      if (callee == &builtin_) {
        requests_.insert(cast<CallBase>(&instruction));
      } else if (leading_.contains(callee) && !active_.contains(callee)) {
        redirections_.emplace_back(cast<CallBase>(&instruction), &copy_of(*callee));
        visit(*redirections_.back().second, *callee);
      }
    }
    active_.erase(&original);
  }

  /// It is internal even for a single call, or the linker could swap in another file's chain.
  static Function &copy_of(Function &function) {
    ValueToValueMapTy copies;
    Function &copy = *CloneFunction(&function, copies);
    copy.setLinkage(GlobalValue::InternalLinkage);
    copy.setComdat(nullptr);
    return copy;
  }

  GlobalVariable *make_key() const {
    Type *byte = Type::getInt8Ty(builtin_.getContext());
    return new GlobalVariable(*builtin_.getParent(), byte, /*isConstant=*/true,
                              GlobalValue::InternalLinkage, Constant::getNullValue(byte),
                              "call_key");
  }

  Function &builtin_;
  FunctionSet leading_;
  SmallPtrSet<const Function *, 8> active_;
  SmallVector<std::pair<CallBase *, Function *>> redirections_;
  SetVector<CallBase *> requests_;
};

} // namespace

void key_calls(Module &host, ArrayRef<Function *> roots) {
  Function *builtin = host.getFunction("__scythe_call_key");
  if (!builtin)
    return;
  Keys(*builtin).give_to(roots);
  for (CallBase *call : calls_of(builtin))
    replace_call(*call, call->getArgOperand(0));
}

} // namespace scythe::frontend
