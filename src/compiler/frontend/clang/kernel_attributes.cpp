// Clang never shows a plugin an attribute that follows a parameter list, which is where lambdas
// have theirs. So the parser is told to ignore SYCL's attributes, while a watcher of the token
// stream repeats the ones that matter in a form that Clang keeps, and instantiates:
//
//   [[sycl::reqd_sub_group_size(N)]] { body }   becomes   { { ANNOTATION auto v = ...; } { body } }
//   [[sycl::reqd_sub_group_size(N)]] ;          becomes   ANNOTATION ;

#include "compiler/frontend/clang/kernel_attributes.hpp"

#include "compiler/frontend/annotations.hpp"

#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace scythe::frontend {
namespace {

constexpr const char *attribute_names[] = {
    "sycl::reqd_sub_group_size",
    "sycl::reqd_work_group_size",
    "sycl::work_group_size_hint",
    "sycl::vec_type_hint",
    "sycl::device_has",
    "cl::reqd_work_group_size",
    "cl::intel_reqd_sub_group_size",
    "intel::reqd_sub_group_size",
    "intel::reqd_work_group_size",
    "intel::kernel_args_restrict",
    "intel::max_work_group_size",
    "intel::max_global_work_dim",
    "intel::min_work_groups_per_cu",
    "intel::max_work_groups_per_mp",
    "intel::no_global_work_offset",
    "intel::num_simd_work_items",
    "intel::device_indirectly_callable",
    "intel::ivdep",
};

struct IgnoredAttributes : ParsedAttrInfo {
  IgnoredAttributes() {
    for (const char *name : attribute_names)
      spellings.push_back({AttributeCommonInfo::AS_CXX11, name});
    Spellings = spellings;
    AttrKind = AttributeCommonInfo::IgnoredAttribute;
  }

  std::vector<Spelling> spellings;
};

const ParsedAttrInfoRegistry::Add<IgnoredAttributes> registration("scythe", "SYCL's attributes");

StringRef annotation_for(StringRef attribute) {
  if (attribute == "reqd_sub_group_size" || attribute == "intel_reqd_sub_group_size")
    return sub_group_size_annotation;
  if (attribute == "device_has")
    return aspects_annotation;
  return attribute == "reqd_work_group_size" ? StringRef(work_group_size_annotation) : "";
}

/// Tokens to insert, which all seem to be at one place in the source.
class Insertion {
public:
  Insertion(Preprocessor &preprocessor, SourceLocation place)
      : preprocessor_(preprocessor), place_(place) {}

  template <typename... Parts> Insertion &add(const Parts &...parts) {
    (append(parts), ...);
    return *this;
  }

  Token string(StringRef text) {
    Token token = make(tok::string_literal);
    preprocessor_.CreateString(("\"" + text + "\"").str(), token, place_, place_);
    return token;
  }

  /// Makes them the next tokens that the parser reads.
  void enter() {
    auto copy = std::make_unique<Token[]>(tokens.size());
    llvm::copy(tokens, copy.get());
    preprocessor_.EnterTokenStream(std::move(copy), tokens.size(), /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/true);
  }

  SmallVector<Token> tokens;

private:
  Token make(tok::TokenKind kind) const {
    Token token;
    token.startToken();
    token.setKind(kind);
    token.setLocation(place_);
    return token;
  }

  void append(tok::TokenKind kind) { tokens.push_back(make(kind)); }
  void append(ArrayRef<Token> more) { llvm::append_range(tokens, more); }
  void append(const char *word) {
    IdentifierInfo *identifier = preprocessor_.getIdentifierInfo(word);
    append(identifier->getTokenID());
    tokens.back().setIdentifierInfo(identifier);
  }

  Preprocessor &preprocessor_;
  SourceLocation place_;
};

class Watcher {
public:
  explicit Watcher(Preprocessor &preprocessor) : preprocessor_(preprocessor) {}

  void operator()(const Token &token) {
    const tok::TokenKind kind = token.getKind();
    if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace))
      --depth_;
    if (list_depth_)
      read_attribute_list(token);
    else if (kind == tok::l_square && previous_ == tok::l_square)
      list_depth_ = depth_ - 1;
    else if (!annotations_.empty())
      seek_subject(token);
    if (kind == tok::r_brace && !open_bodies_.empty() && open_bodies_.back() == depth_) {
      open_bodies_.pop_back();
      insertion(token).add(tok::r_brace).enter();
    }
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
      ++depth_;
    previous_ = kind;
  }

private:
  Insertion insertion(const Token &token) { return {preprocessor_, token.getLocation()}; }

  void read_attribute_list(const Token &token) {
    const int nesting = depth_ - *list_depth_;
    if (nesting <= 0) {
      list_depth_.reset();
    } else if (nesting > 2) {
      arguments_.push_back(token);
      if (nesting == 3 && token.is(tok::comma) && !lists_aspects() &&
          count(tok::less) <= count(tok::greater))
        start_argument(token);
    } else if (token.is(tok::identifier)) {
      attribute_ = token.getIdentifierInfo()->getName();
    } else if (token.is(tok::l_paren)) {
      open_arguments(token);
    } else if (token.is(tok::r_paren)) {
      close_arguments(token);
      note_attribute(token);
      attribute_ = {};
    }
  }

  /// Such a list may be empty or hold packs, so a function of the headers makes one value of it.
  bool lists_aspects() const { return annotation_for(attribute_) == aspects_annotation; }

  void open_arguments(const Token &bracket) {
    Insertion call = insertion(bracket);
    if (lists_aspects())
      call.add(tok::coloncolon, "scythe", tok::coloncolon, "abi", tok::coloncolon, "aspect_bits",
               tok::l_paren);
    if (needs_sizeof())
      insertion(bracket).add("sizeof", tok::l_paren, call.tokens).enter();
    arguments_ = call.tokens;
    if (!lists_aspects())
      start_argument(bracket);
  }

  void close_arguments(const Token &bracket) {
    Insertion call = insertion(bracket);
    if (lists_aspects())
      call.add(tok::r_paren);
    if (needs_sizeof())
      insertion(bracket).add(call.tokens, tok::r_paren).enter();
    llvm::append_range(arguments_, call.tokens);
  }

  std::size_t count(tok::TokenKind kind) const {
    return llvm::count_if(arguments_, [&](const Token &token) { return token.is(kind); });
  }

  /// A lambda must capture a constant that it names, unless it only reads its value, as `+` does.
  void start_argument(const Token &before) {
    llvm::append_range(arguments_, insertion(before).add(tok::plus).tokens);
  }

  /// Even an ignored attribute's arguments are parsed. Within `sizeof` they may be types, or
  /// constants that the lambda does not capture.
  bool needs_sizeof() const {
    return !annotation_for(attribute_).empty() ||
           llvm::is_contained({"vec_type_hint", "work_group_size_hint", "max_work_group_size"},
                              attribute_);
  }

  void note_attribute(const Token &end) {
    const StringRef annotation = annotation_for(attribute_);
    if (annotation.empty())
      return;
    Insertion text = insertion(end);
    text.add("__attribute__", tok::l_paren, tok::l_paren, "annotate", tok::l_paren,
             text.string(annotation), tok::comma, arguments_, tok::r_paren, tok::r_paren,
             tok::r_paren);
    llvm::append_range(annotations_, text.tokens);
    // Unless the initialiser is as dependent as the arguments, Clang tries to capture them.
    llvm::append_range(variables_,
                       insertion(end)
                           .add(tok::l_brace, text.tokens, "__attribute__", tok::l_paren,
                                tok::l_paren, "unused", tok::r_paren, tok::r_paren, "auto",
                                "__scythe_attribute", tok::equal, "sizeof", tok::l_paren,
                                arguments_, tok::r_paren, tok::semi, tok::r_brace)
                           .tokens);
    subject_depth_ = *list_depth_;
  }

  void seek_subject(const Token &token) {
    if (depth_ > subject_depth_)
      return;
    if (depth_ == subject_depth_) {
      if (token.is(tok::l_brace) && previous_ != tok::kw_requires)
        annotate_body(token);
      else if (token.is(tok::semi))
        annotate_declaration(token);
      else
        return;
    }
    annotations_.clear();
    variables_.clear();
  }

  /// The body gets braces of its own, as some pragmas must come first in theirs.
  void annotate_body(const Token &brace) {
    insertion(brace).add(variables_, tok::l_brace).enter();
    open_bodies_.push_back(depth_);
  }

  void annotate_declaration(const Token &semicolon) {
    const bool has_no_body =
        llvm::is_contained({tok::kw_delete, tok::kw_default, tok::numeric_constant}, previous_);
    if (has_no_body || preprocessor_.isBacktrackEnabled())
      return;
    // The parser has yet to read this token, so it can give its place to the annotations.
    insertion(semicolon).add(ArrayRef(annotations_).drop_front(), semicolon).enter();
    const_cast<Token &>(semicolon) = annotations_.front();
  }

  Preprocessor &preprocessor_;
  tok::TokenKind previous_ = tok::unknown;
  /// How many brackets of any kind are open.
  int depth_ = 0;
  /// Set inside `[[ ]]`, to the depth outside it.
  std::optional<int> list_depth_;
  StringRef attribute_;
  SmallVector<Token> arguments_;
  /// These wait for the next `;` or `{` at `subject_depth_`.
  SmallVector<Token> annotations_, variables_;
  int subject_depth_ = 0;
  /// The depths of the bodies that are owed a closing brace.
  SmallVector<int> open_bodies_;
};

} // namespace

void watch_kernel_attributes(Preprocessor &preprocessor) {
  preprocessor.setTokenWatcher(Watcher(preprocessor));
}

} // namespace scythe::frontend
