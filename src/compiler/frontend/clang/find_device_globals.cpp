#include "compiler/frontend/clang/find_device_globals.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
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

// A precompiled header's declarations are read only on demand, and no consumer is told. So the
// header keeps its list of symbols, as annotations on a typedef of this name.
IdentifierInfo *list_name(ASTContext &context) {
  return &context.Idents.get("__scythe_device_globals");
}

void read_lists(ASTContext &context, llvm::StringSet<> &symbols) {
  for (const Decl *list : context.getTranslationUnitDecl()->lookup(list_name(context)))
    for (const AnnotateAttr *entry : list->specific_attrs<AnnotateAttr>())
      symbols.insert(entry->getAnnotation());
}

void write_list(ASTContext &context, const llvm::StringSet<> &symbols) {
  TranslationUnitDecl *unit = context.getTranslationUnitDecl();
  TypedefDecl *list = context.buildImplicitTypedef(context.VoidTy, list_name(context)->getName());
  for (const StringRef symbol : symbols.keys())
    list->addAttr(AnnotateAttr::CreateImplicit(context, symbol, nullptr, 0));
  unit->addDecl(list);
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

  void HandleTranslationUnit(ASTContext &context) override {
    read_lists(context, symbols_);
    if (context.getLangOpts().CompilingPCH)
      write_list(context, symbols_);
  }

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
