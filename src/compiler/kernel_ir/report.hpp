// What a lowering tells the plugin. It crosses the process boundary as JSON.
#pragma once

#include <llvm/Support/Error.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class DILocation;
class DIScope;
} // namespace llvm

namespace scythe {

struct Frame {
  /// Demangled.
  std::string function;
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

/// A sentence about a place in a kernel.
struct Finding {
  std::string message;
  /// From the place itself out to the kernel. May be empty.
  std::vector<Frame> frames;
};

/// The whole path of the file that holds `scope`.
std::string path_of(const llvm::DIScope &scope);

/// The frames of `location`, which may be null, through every call that it was inlined at.
std::vector<Frame> frames_of(const llvm::DILocation *location);

struct KernelReport {
  /// Why the image lacks the kernel, to follow "kernel ": "uses 'long double', which ...".
  std::optional<Finding> unsupported;
  /// For `-Rpass=scythe`.
  std::vector<Finding> remarks;
  std::uint64_t static_local_bytes = 0;
};

enum class ImageForm {
  /// Data for a driver to load.
  bytes,
  /// Host assembly that defines one symbol, whose address is the image.
  assembly,
};

struct Report {
  ImageForm form = ImageForm::bytes;
  /// By the kernel's symbol.
  std::map<std::string, KernelReport> kernels;
};

std::string to_json(const Report &report);
llvm::Expected<Report> parse_report(llvm::StringRef json);

} // namespace scythe
