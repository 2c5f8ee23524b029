#include "compiler/kernel_ir/report.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace scythe {
namespace {

/// JSON holds only UTF-8, and a path may be any bytes.
std::string text(const std::string &bytes) {
  return json::isUTF8(bytes) ? bytes : json::fixUTF8(bytes);
}

} // namespace

// LLVM's JSON library finds these by argument-dependent lookup.

static json::Value toJSON(const Frame &frame) {
  return json::Object{{"function", text(frame.function)},
                      {"file", text(frame.file)},
                      {"line", frame.line},
                      {"column", frame.column}};
}

static json::Value toJSON(const Finding &finding) {
  return json::Object{{"message", text(finding.message)}, {"frames", finding.frames}};
}

static json::Value toJSON(const KernelReport &report) {
  return json::Object{{"unsupported", report.unsupported},
                      {"remarks", report.remarks},
                      {"static_local_bytes", report.static_local_bytes}};
}

static bool fromJSON(const json::Value &value, Frame &frame, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("function", frame.function) && object.map("file", frame.file) &&
         object.map("line", frame.line) && object.map("column", frame.column);
}

static bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("message", finding.message) && object.map("frames", finding.frames);
}

static bool fromJSON(const json::Value &value, KernelReport &report, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("unsupported", report.unsupported) &&
         object.map("remarks", report.remarks) &&
         object.map("static_local_bytes", report.static_local_bytes);
}

static bool fromJSON(const json::Value &value, Report &report, json::Path path) {
  json::ObjectMapper object(value, path);
  bool is_assembly = false;
  if (!object || !object.map("assembly", is_assembly) || !object.map("kernels", report.kernels))
    return false;
  report.form = is_assembly ? ImageForm::assembly : ImageForm::bytes;
  return true;
}

std::string path_of(const DIScope &scope) {
  SmallString<128> path(scope.getFilename());
  if (!scope.getDirectory().empty())
    sys::path::make_absolute(scope.getDirectory(), path);
  return std::string(path);
}

std::vector<Frame> frames_of(const DILocation *location) {
  std::vector<Frame> frames;
  for (; location; location = location->getInlinedAt()) {
    const DISubprogram *function = location->getScope()->getSubprogram();
    const StringRef symbol = function->getLinkageName();
    frames.push_back({symbol.empty() ? function->getName().str() : demangle(symbol),
                      path_of(*location->getScope()), location->getLine(), location->getColumn()});
  }
  return frames;
}

std::string to_json(const Report &report) {
  json::Object kernels;
  for (const auto &[symbol, kernel] : report.kernels)
    kernels[symbol] = kernel;
  return formatv("{0:2}\n",
                 json::Value(json::Object{{"assembly", report.form == ImageForm::assembly},
                                          {"kernels", std::move(kernels)}}));
}

Expected<Report> parse_report(StringRef json) { return json::parse<Report>(json, "report"); }

} // namespace scythe
