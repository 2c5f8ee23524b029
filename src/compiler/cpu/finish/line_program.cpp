#include "compiler/cpu/finish/line_program.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// It has a sequence for each function, and leaves the distances to the assembler.
class LineTable {
public:
  /// Files come in the order of their numbers.
  void add_file(StringRef quoted_path) {
    files_ += ("\t.asciz " + quoted_path + "\n\t.byte 0, 0, 0\n").str();
  }

  /// Returns the label to put in the code, if one is needed.
  std::string add_row(unsigned file, int line) {
    // Line 0 marks code that was merged from several. A profile is clearer if the last line goes
    // on.
    if (line == 0 || (is_in_sequence_ && file == file_ && line == line_))
      return {};
    std::string label = advance();
    add(dwarf::DW_LNS_set_file, ".uleb128 " + Twine(file));
    add(dwarf::DW_LNS_advance_line, ".sleb128 " + Twine(line - line_));
    add(dwarf::DW_LNS_copy);
    file_ = file;
    line_ = line;
    return label;
  }

  /// Likewise.
  std::string end_function() {
    if (!is_in_sequence_)
      return {};
    std::string label = advance();
    add(dwarf::DW_LNS_extended_op, ".byte 1, " + Twine(dwarf::DW_LNE_end_sequence));
    is_in_sequence_ = false;
    line_ = 1;
    return label;
  }

  std::string text() const {
    return "\t.long .Llines_end-.Llines_version\n"
           ".Llines_version:\n\t.short 4\n"
           "\t.long .Llines_program-.Llines_header\n"
           // Instructions of any length, all of them statements; LLVM's special opcodes, which go
           // unused; the operands of each standard opcode; and no folders.
           ".Llines_header:\n\t.byte 1, 1, 1, -5, 14, 13\n"
           "\t.byte 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1\n\t.byte 0\n" +
           files_ + "\t.byte 0\n.Llines_program:\n" + program_ + ".Llines_end:\n";
  }

private:
  void add(unsigned opcode, const Twine &operands = "") {
    program_ += ("\t.byte " + Twine(opcode) + "; " + operands + "\n").str();
  }

  std::string advance() {
    const std::string last = ".Lrow" + utostr(rows_);
    const std::string next = ".Lrow" + utostr(++rows_);
    if (is_in_sequence_)
      add(dwarf::DW_LNS_advance_pc, ".uleb128 " + next + "-" + last);
    else
      add(dwarf::DW_LNS_extended_op,
          ".byte 9, " + Twine(dwarf::DW_LNE_set_address) + "; .quad " + next);
    is_in_sequence_ = true;
    return next + ":\n";
  }

  std::string files_;
  std::string program_;
  unsigned rows_ = 0;
  bool is_in_sequence_ = false;
  unsigned file_ = 1;
  int line_ = 1;
};

template <typename Number> Number take_number(StringRef &text) {
  Number number = 0;
  text = text.ltrim();
  text.consumeInteger(10, number);
  return number;
}

} // namespace

std::string spell_out_lines(StringRef assembly) {
  LineTable table;
  std::string result;
  for (StringRef line : split(assembly, '\n')) {
    if (line.consume_front("\t.file\t")) {
      if (take_number<unsigned>(line) != 0)
        table.add_file(line.trim());
    } else if (line.consume_front("\t.loc\t")) {
      const auto file = take_number<unsigned>(line);
      result += table.add_row(file, take_number<int>(line));
    } else if (line == "\t.long\t.debug_abbrev") {
      result += "\t.long .Labbreviations\n";
    } else {
      result.append(line).append("\n");
      if (line.starts_with(".Lfunc_end"))
        result += table.end_function();
      // The host's debug information takes itself to be at the start of each section.
      if (line.starts_with("\t.section\t.debug_"))
        result += "\t.subsection 1\n";
      if (line.starts_with("\t.section\t.debug_abbrev"))
        result += ".Labbreviations:\n";
      if (line == ".Lline_table_start0:")
        result += table.text();
    }
  }
  return result;
}

} // namespace scythe::cpu
