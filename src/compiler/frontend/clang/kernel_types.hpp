// What the consumers of the syntax tree ask about SYCL's headers.
#pragma once

#include <clang/AST/DeclTemplate.h>

namespace scythe::frontend {

/// Null if the file has none. `path` starts with its namespaces.
clang::ClassTemplateDecl *find_template(clang::ASTContext &context,
                                        llvm::ArrayRef<llvm::StringRef> path);

bool is_in_sycl(const clang::Decl &declaration);

/// The instances of `abi::KernelOf`, or none after an error.
llvm::SmallVector<clang::ClassTemplateSpecializationDecl *>
kernel_types(clang::ASTContext &context);

clang::QualType closure_of(const clang::ClassTemplateSpecializationDecl &kernel);

} // namespace scythe::frontend
