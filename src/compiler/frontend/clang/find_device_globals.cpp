#include "compiler/frontend/clang/find_device_globals.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/Mangle.h>

using namespace clang;

namespace scythe::frontend {
namespace {

bool is_device_global(const VarDecl &variable) {
  const CXXRecordDecl *type = variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return type && type->getIdentifier() && type->getName() == "device_global" &&
         StringRef(type->getQualifiedNameAsString()).starts_with("sycl::");
}

class Finder : public ASTConsumer {
public:
  explicit Finder(llvm::StringSet<> &symbols) : symbols_(symbols) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (const Decl *declaration : group)
      visit(*declaration);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { visit(*variable); }

private:
  void visit(const Decl &declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated())
      return;
    if (const auto *variable = dyn_cast<VarDecl>(&declaration)) {
      if (is_device_global(*variable))
        symbols_.insert(ASTNameGenerator(variable->getASTContext()).getName(variable));
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration)) {
      for (const Decl *member : cast<DeclContext>(declaration).decls())
        visit(*member);
    }
  }

  llvm::StringSet<> &symbols_;
};

} // namespace

std::unique_ptr<ASTConsumer> find_device_globals(llvm::StringSet<> &symbols) {
  return std::make_unique<Finder>(symbols);
}

} // namespace scythe::frontend
