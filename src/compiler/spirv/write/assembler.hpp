#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/raw_ostream.h>
#include <spirv/unified1/spirv.hpp>

#include <map>
#include <set>
#include <vector>

namespace llvm {
class APInt;
class Constant;
class Type;
} // namespace llvm

namespace scythe::spirv {

using Words = std::vector<std::uint32_t>;
using Operands = llvm::ArrayRef<std::uint32_t>;

void append(Words &section, spv::Op opcode, Operands operands);
/// Appends a string operand.
void append(Words &operands, llvm::StringRef text);

/// Ends the lowering, because an earlier step left what it should not have.
[[noreturn]] void refuse(const auto &subject) {
  std::string text;
  llvm::raw_string_ostream(text) << subject;
  llvm::reportFatalInternalError("SPIR-V has nothing for '" + llvm::Twine(text) + "'");
}

/// The parts of a SPIR-V module that its functions share: ids, types, constants and capabilities.
/// Every pointer points to bytes, and is cast for each access.
class Assembler {
public:
  spv::Id new_id() { return bound_++; }
  void require(spv::Capability capability) { capabilities_.insert(capability); }
  bool has(spv::Capability capability) const { return capabilities_.contains(capability); }
  void name(spv::Id target, llvm::StringRef text);
  void decorate(spv::Id target, spv::Decoration decoration, std::uint32_t value);

  spv::Id type(spv::Op opcode, Operands operands = {});
  /// A pointer is generic, and a 16-bit floating-point type is its bits.
  spv::Id type(const llvm::Type *of);
  spv::Id integer_type(unsigned bits);
  spv::Id array_type(spv::Id element, std::uint64_t count);
  spv::Id pointer_type(spv::StorageClass space, spv::Id pointee);
  spv::Id pointer_type(spv::StorageClass space) { return pointer_type(space, integer_type(8)); }

  /// What is undefined becomes zero.
  spv::Id constant(const llvm::Constant &value);
  spv::Id null(spv::Id type) { return intern(spv::OpConstantNull, type, {}); }
  spv::Id number(std::uint32_t value) { return intern(spv::OpConstant, integer_type(32), value); }

  /// A vector of three i64.
  spv::Id built_in_variable(spv::BuiltIn which);
  spv::Id standard_library() const { return standard_library_; }

  /// The whole module. `modes` are the entry's execution modes, each with its operands.
  Words finish(std::uint32_t version, spv::Id entry, llvm::ArrayRef<Words> modes,
               const Words &functions) const;

private:
  /// The one declaration with these operands. `type` is zero if it has none.
  spv::Id intern(spv::Op opcode, spv::Id type, Operands operands);
  spv::Id bits(const llvm::APInt &value, spv::Id type);

  spv::Id bound_ = 1;
  spv::Id standard_library_ = new_id();
  std::set<spv::Capability> capabilities_{spv::CapabilityAddresses, spv::CapabilityKernel,
                                          spv::CapabilityInt64};
  Words names_, decorations_, declarations_;
  std::map<Words, spv::Id> declared_;
  llvm::DenseMap<const llvm::Type *, spv::Id> types_;
  std::map<spv::BuiltIn, spv::Id> built_ins_;
};

} // namespace scythe::spirv
