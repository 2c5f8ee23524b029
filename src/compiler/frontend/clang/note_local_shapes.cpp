#include "compiler/frontend/clang/note_local_shapes.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/frontend/clang/kernel_types.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>

using namespace clang;

namespace scythe::frontend {
namespace {

using Shape = SmallVector<std::uint64_t, 3>;

const CXXRecordDecl *sycl_class(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record && record->getIdentifier() && is_in_sycl(*record) ? record : nullptr;
}

bool is_sycl(QualType type, StringRef name) {
  return sycl_class(type) && sycl_class(type)->getName() == name;
}

bool names(const Stmt *code, const VarDecl &variable) {
  const auto *expression = dyn_cast_or_null<Expr>(code);
  const auto *name =
      expression ? dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts()) : nullptr;
  return name && name->getDecl() == &variable;
}

/// Whether `code` has the variable other than as `const`.
bool may_change(const Stmt *code, const VarDecl &variable) {
  if (names(code, variable))
    return !cast<Expr>(code)->getType().isConstQualified();
  // Its captures only name the variable, and its body shows what becomes of them.
  if (const auto *lambda = dyn_cast_or_null<LambdaExpr>(code))
    return may_change(lambda->getBody(), variable) ||
           llvm::any_of(lambda->capture_inits(), [&](const Expr *start) {
             return may_change(start, variable) &&
                    (!names(start, variable) || llvm::any_of(lambda->captures(), [&](auto &each) {
                      return lambda->isInitCapture(&each);
                    }));
           });
  return code && llvm::any_of(code->children(),
                              [&](const Stmt *part) { return may_change(part, variable); });
}

/// How a local variable was made, if it stays as it was.
const CXXConstructExpr *lasting_construction(const ValueDecl *declaration) {
  const auto *variable = dyn_cast<VarDecl>(declaration);
  if (!variable || !variable->isLocalVarDecl() || !variable->hasLocalStorage() ||
      variable->isInitCapture() || !variable->hasInit() || !variable->getType()->isRecordType())
    return nullptr;
  const auto *function = dyn_cast<FunctionDecl>(variable->getDeclContext());
  if (!function || !function->hasBody() || may_change(function->getBody(), *variable))
    return nullptr;
  return dyn_cast<CXXConstructExpr>(variable->getInit()->IgnoreImplicit());
}

/// Empty unless it is a constant.
Shape shape_of_range(const CXXConstructExpr *range, const ASTContext &context) {
  if (!range || !is_sycl(range->getType(), "range"))
    return {};
  if (range->getConstructor()->isCopyOrMoveConstructor()) {
    const auto *name = dyn_cast<DeclRefExpr>(range->getArg(0)->IgnoreParenImpCasts());
    const CXXConstructExpr *source = name ? lasting_construction(name->getDecl()) : nullptr;
    return source != range ? shape_of_range(source, context) : Shape();
  }
  Shape shape;
  for (const Expr *argument : range->arguments()) {
    Expr::EvalResult size;
    if (!argument->EvaluateAsInt(size, context) || !size.Val.getInt().isIntN(32))
      return {};
    shape.push_back(size.Val.getInt().getZExtValue());
  }
  return shape;
}

Shape shape_of_capture(const LambdaCapture &capture, const ASTContext &context) {
  if (capture.getCaptureKind() != LCK_ByCopy)
    return {};
  const QualType type = capture.getCapturedVar()->getType();
  if (!is_sycl(type, "local_accessor") && !is_sycl(type, "accessor"))
    return {};
  const CXXConstructExpr *accessor = lasting_construction(capture.getCapturedVar());
  if (!accessor || accessor->getNumArgs() == 0)
    return {};
  return shape_of_range(dyn_cast<CXXConstructExpr>(accessor->getArg(0)->IgnoreImplicit()), context);
}

class Walker {
public:
  explicit Walker(ASTContext &context) : context_(context) {}

  /// `shape` is that of the accessor which `type` is, or is a base of.
  void walk(QualType type, std::uint64_t offset, const Shape &shape = {}) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const bool is_fixed_lambda =
        record && record->isLambda() && record->getLambdaCallOperator()->isConst();
    if (!(is_fixed_lambda || sycl_class(type)) || !record->hasDefinition() || record->isUnion() ||
        record->getNumVBases() != 0)
      return;
    const ASTRecordLayout &layout = context_.getASTRecordLayout(record);
    for (const CXXBaseSpecifier &base : record->bases())
      walk(base.getType(),
           offset + layout.getBaseClassOffset(base.getType()->getAsCXXRecordDecl()).getQuantity(),
           shape);
    for (const auto [index, field] : llvm::enumerate(record->fields())) {
      const std::uint64_t place = offset + layout.getFieldOffset(index) / CHAR_BIT;
      if (is_fixed_lambda)
        walk(field->getType(), place, shape_of_capture(record->captures_begin()[index], context_));
      else if (is_sycl(type, "LocalAccessor") && is_sycl(field->getType(), "range"))
        note(place, shape);
      else
        walk(field->getType(), place);
    }
  }

  void annotate(Decl &entry) {
    if (!arguments_.empty())
      entry.addAttr(AnnotateAttr::CreateImplicit(context_, known_words_annotation,
                                                 arguments_.data(), arguments_.size()));
  }

private:
  void note(std::uint64_t place, const Shape &shape) {
    if (shape.size() > 1)
      for (const auto [dimension, size] : llvm::enumerate(shape))
        arguments_.append({constant(place + dimension * sizeof(std::size_t)), constant(size)});
  }

  Expr *constant(std::uint64_t number) const {
    const llvm::APSInt value = context_.MakeIntValue(number, context_.UnsignedLongTy);
    return ConstantExpr::Create(
        context_, IntegerLiteral::Create(context_, value, context_.UnsignedLongTy, {}),
        APValue(value));
  }

  ASTContext &context_;
  SmallVector<Expr *> arguments_;
};

/// Clang generates templates' code after this, so the annotation is not too late.
struct Consumer : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    for (const ClassTemplateSpecializationDecl *kernel : kernel_types(context))
      for (NamedDecl *entry : kernel->lookup(&context.Idents.get("entry"))) {
        Walker walker(context);
        walker.walk(closure_of(*kernel), 0);
        walker.annotate(*entry);
      }
  }
};

} // namespace

std::unique_ptr<ASTConsumer> note_local_shapes() { return std::make_unique<Consumer>(); }

} // namespace scythe::frontend
