#include "obj_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <vector>

namespace tracer {
namespace {

namespace fs = std::filesystem;

constexpr char space_in_name = '\x1f';

std::string replaced(std::string text, char from, char to) {
  std::replace(text.begin(), text.end(), from, to);
  return text;
}

std::string trimmed(const std::string &text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string::npos ? ""
                                    : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::vector<std::string> words_of(const std::string &text) {
  std::vector<std::string> words;
  for (std::size_t end = 0, at; (at = text.find_first_not_of(' ', end)) != std::string::npos;) {
    end = text.find(' ', at);
    words.push_back(text.substr(at, end - at));
  }
  return words;
}

struct Statement {
  std::string keyword, rest;
};

/// One for each line. That of a line which the one before continues is empty.
std::vector<Statement> read_statements(const fs::path &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path))
    throw std::runtime_error("cannot read '" + path.string() +
                             "': " + std::strerror(file ? EISDIR : errno));
  std::ostringstream contents;
  contents << file.rdbuf();
  std::string text = replaced(contents.str(), '\t', ' ');
  if (text.find('\0') != std::string::npos)
    throw std::runtime_error("'" + path.string() + "' is binary or UTF-16; save it as UTF-8 text");
  if (text.compare(0, 3, "\xef\xbb\xbf") == 0)
    text.erase(0, 3);
  text = replaced(text, '\r', text.find('\n') == std::string::npos ? '\n' : ' ');

  std::vector<Statement> statements;
  std::istringstream lines(text);
  for (std::string line, more; std::getline(lines, line);) {
    std::size_t joined = 0;
    line = trimmed(line);
    for (; !line.empty() && line[0] != '#' && line.back() == '\\' && std::getline(lines, more);
         ++joined)
      line = trimmed(line.replace(line.size() - 1, 1, " ").append(more));
    const std::string keyword = line.substr(0, line.find(' '));
    statements.push_back({keyword, trimmed(line.substr(keyword.size()))});
    statements.resize(statements.size() + joined);
  }
  return statements;
}

template <typename Number> bool parse(std::string_view word, Number &number) {
  word.remove_prefix(word.substr(0, 1) == "+" ? 1 : 0);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size();
}

// Each of these returns what is wrong, or nothing.

std::string check_numbers(const std::string &text, std::size_t least) {
  const std::vector<std::string> words = words_of(text);
  for (const std::string &word : words)
    if (double number = 0; !parse(word, number) || !std::isfinite(static_cast<float>(number)))
      return "'" + word + "' is not a number like -1.5";
  return words.size() < least ? "it needs " + std::to_string(least) + " numbers" : "";
}

/// `counts` says how many positions, texture coordinates and normals have been given.
std::string check_face(const std::string &text, const long (&counts)[3]) {
  for (const std::string &corner : words_of(text)) {
    std::string_view rest = corner;
    for (int kind = 0; kind < 3 && !rest.empty(); ++kind) {
      const std::string_view part = rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      long index = 0;
      if ((kind == 0 || !part.empty()) &&
          (!parse(part, index) || index == 0 || index > counts[kind] || index < -counts[kind]))
        return "the corner '" + corner + "' names a vertex that the lines above do not give";
    }
  }
  return "";
}

void refuse_if(const std::string &fault, const fs::path &path, std::size_t line) {
  if (!fault.empty())
    throw std::runtime_error(path.string() + ':' + std::to_string(line + 1) + ": " + fault);
}

/// Windows writes backslashes, and some programs quotes.
fs::path beside(const fs::path &file, std::string name) {
  if (name.size() > 1 && name.front() == '"' && name.back() == '"')
    name = name.substr(1, name.size() - 2);
  return file.parent_path() / replaced(name, '\\', '/');
}

bool is_file(const fs::path &path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// Options may come before a texture's name, which may hold spaces.
std::string texture_statement(const fs::path &library, const std::string &rest) {
  for (std::size_t at = 0; at < rest.size(); at = std::min(rest.find(' ', at), rest.size()) + 1)
    if (const fs::path path = beside(library, rest.substr(at)); is_file(path))
      return "map_Kd " + rest.substr(0, at) + fs::absolute(path).string();
  warn("there is no texture '" + rest + "' beside '" + library.string() + "'");
  return "";
}

std::string read_materials(const fs::path &path) {
  if (!is_file(path)) {
    warn("there is no file of materials '" + path.string() + "'");
    return "";
  }
  std::string text;
  const std::vector<Statement> statements = read_statements(path);
  for (std::size_t line = 0; line < statements.size(); ++line) {
    auto [keyword, rest] = statements[line];
    if (keyword == "Kd" || keyword == "Ks" || keyword == "Ke") {
      rest = rest.substr(0, rest.find('#'));
      refuse_if(check_numbers(rest, 1), path, line);
      if (const std::string grey = ' ' + rest; words_of(rest).size() == 1)
        rest.append(grey).append(grey);
    }
    text += keyword == "map_Kd"   ? texture_statement(path, rest)
            : keyword == "newmtl" ? "newmtl " + replaced(rest, ' ', space_in_name)
                                  : keyword.append(" ").append(rest);
    text += '\n';
  }
  return text;
}

} // namespace

ObjText read_obj_text(const fs::path &path) {
  ObjText text;
  long counts[3] = {};
  const std::vector<Statement> statements = read_statements(path);
  for (std::size_t line = 0; line < statements.size(); ++line) {
    const auto &[keyword, rest] = statements[line];
    const std::string values = rest.substr(0, rest.find('#'));
    if (keyword == "v" || keyword == "vt" || keyword == "vn") {
      refuse_if(check_numbers(values, keyword == "vt" ? 1 : 3), path, line);
      ++counts[keyword == "v" ? 0 : keyword == "vt" ? 1 : 2];
      text.geometry.append(keyword).append(" ").append(values);
    } else if (keyword == "f") {
      refuse_if(check_face(values, counts), path, line);
      text.geometry += "f " + values;
    } else if (keyword == "usemtl") {
      text.geometry += "usemtl " + replaced(rest, ' ', space_in_name);
    } else if (keyword == "mtllib") {
      // It is one name with spaces, unless its first word is a file.
      const std::vector<std::string> words = words_of(rest);
      const bool is_list = !words.empty() && is_file(beside(path, words[0]));
      for (const std::string &name : is_list ? words : std::vector{rest})
        text.materials += read_materials(beside(path, name));
    }
    text.geometry += '\n';
  }
  return text;
}

std::string restore_spaces(std::string name) {
  return replaced(std::move(name), space_in_name, ' ');
}

void warn(const std::string &message) { std::cerr << "path_tracer: warning: " << message << '\n'; }

} // namespace tracer
