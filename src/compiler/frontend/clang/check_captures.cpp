#include "compiler/frontend/clang/check_captures.hpp"

#include "compiler/frontend/clang/kernel_types.hpp"

#include <clang/AST/ASTConsumer.h>
#include <llvm/ADT/SmallPtrSet.h>

using namespace clang;

namespace scythe::frontend {
namespace {

bool copies_or_destroys_by_hand(const CXXRecordDecl &type) {
  const auto copies = [](const CXXConstructorDecl *each) {
    return each->isCopyConstructor() && each->isUserProvided();
  };
  return llvm::any_of(type.ctors(), copies) ||
         (type.getDestructor() && type.getDestructor()->isUserProvided());
}

class Checker {
public:
  explicit Checker(ASTContext &context)
      : context_(context), trait_(find_template(context, {"sycl", "is_device_copyable"})) {}

  /// Looks through SYCL's own wrappers for the user's function object.
  void check(QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (!record || !record->hasDefinition() || is_vouched_for(type) || !seen_.insert(record).second)
      return;
    for (const CXXBaseSpecifier &base : record->bases())
      check(base.getType());
    if (record->isLambda())
      for (const LambdaCapture &capture : record->captures())
        if (capture.capturesThis() && capture.isImplicit())
          warn(capture.getLocation(), "kernel captures 'this', which points into host memory; "
                                      "copy the members that it needs to local variables");
    for (const FieldDecl *field : record->fields())
      check(*field, is_in_sycl(*record));
  }

private:
  void check(const FieldDecl &field, bool is_wrapper) {
    const QualType type = field.getType();
    if (is_wrapper || (type->isRecordType() && type->getAsCXXRecordDecl()->isLambda()))
      check(type);
    else if (type->isReferenceType())
      warn(field.getLocation(), "kernel holds a reference to a host variable; capture by value");
    else if (!is_copyable(type))
      warn(field.getLocation(), "kernel holds a %0, which is not device copyable; pass its data in "
                                "USM or a buffer, or specialise sycl::is_device_copyable")
          << type.getUnqualifiedType();
  }

  bool is_copyable(QualType type) const {
    type = context_.getBaseElementType(type);
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    if (!record || record->isTriviallyCopyable() || is_vouched_for(type))
      return true;
    // Accessors count their copies on the host, and are plain data in a kernel.
    if (!is_in_sycl(*record) && copies_or_destroys_by_hand(*record))
      return false;
    const auto has_copyable_type = [&](const auto &part) { return is_copyable(part.getType()); };
    return llvm::all_of(record->bases(), has_copyable_type) &&
           llvm::all_of(llvm::make_pointee_range(record->fields()), has_copyable_type);
  }

  /// Whether `is_device_copyable` is specialised for the type, or partially for its template.
  bool is_vouched_for(QualType type) const {
    if (!trait_)
      return false;
    const auto argument = [](const auto *trait) { return trait->getTemplateArgs()[0].getAsType(); };
    for (const ClassTemplateSpecializationDecl *trait : trait_->specializations())
      if (trait->isExplicitSpecialization() &&
          context_.hasSameUnqualifiedType(argument(trait), type))
        return true;

    const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    SmallVector<ClassTemplatePartialSpecializationDecl *> partials;
    trait_->getPartialSpecializations(partials);
    return instance && llvm::any_of(partials, [&](const auto *trait) {
             const auto *pattern = argument(trait)->template getAs<TemplateSpecializationType>();
             return pattern && declaresSameEntity(pattern->getTemplateName().getAsTemplateDecl(),
                                                  instance->getSpecializedTemplate());
           });
  }

  template <unsigned N> DiagnosticBuilder warn(SourceLocation place, const char (&text)[N]) const {
    DiagnosticsEngine &engine = context_.getDiagnostics();
    return engine.Report(place, engine.getCustomDiagID(DiagnosticsEngine::Warning, text));
  }

  ASTContext &context_;
  ClassTemplateDecl *trait_;
  llvm::SmallPtrSet<const CXXRecordDecl *, 32> seen_;
};

struct Consumer : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    Checker checker(context);
    for (const ClassTemplateSpecializationDecl *kernel : kernel_types(context))
      checker.check(closure_of(*kernel));
  }
};

} // namespace

std::unique_ptr<ASTConsumer> check_captures() { return std::make_unique<Consumer>(); }

} // namespace scythe::frontend
