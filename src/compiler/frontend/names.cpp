#include "compiler/frontend/names.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

constexpr std::size_t longest_identifier = 80;

bool is_word_character(char c) { return isAlnum(c) || c == '_' || c == '$' || !isASCII(c); }

/// The length of the word, operator name, bracketed group or character that starts `text`.
std::size_t piece_length(StringRef text) {
  if (is_word_character(text.front())) {
    const StringRef word = text.take_while(is_word_character);
    const StringRef rest = text.drop_front(word.size());
    if (word == "operator")
      for (const StringRef sign : {"()", "[]", "<=>", "<<", ">>", "->", "<", ">", " "})
        if (rest.starts_with(sign))
          return word.size() + sign.size();
    return word.size();
  }
  const std::size_t bracket = StringRef("<([{").find(text.front());
  if (bracket == StringRef::npos)
    return text.starts_with("->") ? 2 : 1;
  std::size_t length = 1;
  while (length < text.size() && text[length] != ">)]}"[bracket])
    length += piece_length(text.drop_front(length));
  return std::min(length + 1, text.size());
}

StringRef take_piece(StringRef &text) {
  const StringRef piece = text.take_front(piece_length(text));
  text = text.drop_front(piece.size());
  return piece;
}

/// Not the start of a name, as in "void construct()".
bool consume_qualifier(StringRef &text, StringRef qualifier) {
  return text.starts_with(" ") && text.drop_front().take_while(is_word_character) == qualifier &&
         text.consume_front((" " + qualifier).str());
}

std::string without_types(StringRef text) {
  std::string name;
  while (!text.empty()) {
    if (consume_qualifier(text, "const") || consume_qualifier(text, "volatile") ||
        text.consume_front(" &&") || text.consume_front(" &"))
      continue;
    const StringRef piece = take_piece(text);
    if (piece == " ")
      name.clear(); // What came before was a return type.
    else if (!StringRef("<([{").contains(piece.front()))
      name += piece;
  }
  return name;
}

bool starts_with_any(StringRef text, ArrayRef<StringRef> prefixes) {
  return any_of(prefixes, [&](StringRef prefix) { return text.starts_with(prefix); });
}

bool is_lambda(StringRef scope) { return starts_with_any(scope, {"'lambda", "$_"}); }

} // namespace

std::string plain_name(StringRef symbol) {
  // Cloning and linking add suffixes.
  if (symbol.starts_with("_Z"))
    symbol = symbol.split('.').first;
  const std::string name = without_types(demangle(symbol));
  SmallVector<StringRef> scopes;
  for (const StringRef scope : split(name, "::")) {
    if (scope.empty() || scope == "operator()" || scope.starts_with("scythe_v"))
      continue;
    // That something is inside a command group's lambda says nothing about it.
    if (!scopes.empty() && scopes.back() == "lambda")
      scopes.pop_back();
    scopes.push_back(is_lambda(scope) ? "lambda" : scope);
  }
  return join(scopes, "::");
}

std::string first_template_argument(StringRef symbol) {
  const std::string demangled = demangle(symbol);
  StringRef text = StringRef(demangled).split('<').second;
  std::string argument;
  while (!text.empty() && text.front() != ',' && text.front() != '>')
    argument += take_piece(text);
  return argument;
}

bool is_library_name(StringRef symbol) {
  // A mangled name starts with its outermost namespace, after any marks of nesting and qualifiers.
  if (symbol.consume_front("_Z")) {
    const StringRef outermost = symbol.ltrim("ZNVKRO");
    return starts_with_any(outermost, {"4sycl", "6scythe", "S", "9__gnu_cxx"});
  }
  return starts_with_any(plain_name(symbol), {"sycl::", "scythe::", "std::", "__gnu_cxx::"});
}

std::string identifier_like(StringRef name) {
  std::string identifier;
  for (const char c : name.take_back(longest_identifier)) {
    if (isAlpha(c) || (isDigit(c) && !identifier.empty()))
      identifier += c;
    else if (!identifier.empty() && identifier.back() != '_')
      identifier += '_';
  }
  return identifier.empty() ? "unnamed" : StringRef(identifier).rtrim('_').str();
}

std::string KernelSymbols::make(StringRef name, unsigned line) {
  const std::string stem =
      name.consume_back("::lambda") ? (name + "_line" + Twine(line)).str() : name.str();
  const std::string symbol = identifier_like(stem) + "_kernel";
  const unsigned count = ++namesakes_[symbol];
  return count == 1 ? symbol : symbol + "_" + utostr(count);
}

} // namespace scythe::frontend
