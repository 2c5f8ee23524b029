#include "compiler/frontend/clang/kernel_types.hpp"

using namespace clang;

namespace scythe::frontend {

ClassTemplateDecl *find_template(ASTContext &context, ArrayRef<StringRef> path) {
  Decl *found = context.getTranslationUnitDecl();
  for (const StringRef name : path) {
    const auto *scope = dyn_cast<DeclContext>(found);
    if (!scope || scope->lookup(&context.Idents.get(name)).empty())
      return nullptr;
    found = scope->lookup(&context.Idents.get(name)).front();
  }
  return dyn_cast<ClassTemplateDecl>(found);
}

bool is_in_sycl(const Decl &declaration) {
  const NamespaceDecl *outermost = nullptr;
  for (const DeclContext *scope = declaration.getDeclContext(); scope; scope = scope->getParent())
    if (const auto *space = dyn_cast<NamespaceDecl>(scope))
      outermost = space;
  return outermost && outermost->getName() == "sycl";
}

SmallVector<ClassTemplateSpecializationDecl *> kernel_types(ASTContext &context) {
  const ClassTemplateDecl *kernels = find_template(context, {"scythe", "abi", "KernelOf"});
  if (!kernels || context.getDiagnostics().hasErrorOccurred())
    return {};
  return llvm::to_vector(kernels->specializations());
}

QualType closure_of(const ClassTemplateSpecializationDecl &kernel) {
  return kernel.getTemplateArgs()[1].getAsType();
}

} // namespace scythe::frontend
