#include "compiler/frontend/diagnostics.hpp"

#include "compiler/frontend/names.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

struct Message {
  Frame place;
  std::string text;
};

/// The message, at the innermost line that the user wrote, and then its notes. The calls that lead
/// from the kernel's entry to the user's code, and those within the libraries, are left out.
std::vector<Message> explain(const Finding &finding, const SourceKernel &kernel) {
  std::vector<Message> messages = {{kernel.place, "kernel " + finding.message}};
  const std::string verb = StringRef(finding.message).starts_with("calls") ? "called" : "reached";
  const Frame *inner = nullptr;
  bool is_placed = false;
  for (const Frame &frame : finding.frames) {
    if (is_library_name(frame.function)) {
      if (!is_placed)
        inner = &frame;
      continue;
    }
    if (!std::exchange(is_placed, true) && frame.line != 0)
      messages.front().place = frame;
    if (inner)
      messages.push_back({frame, verb + " from '" + plain_name(inner->function) + "', "});
    inner = &frame;
  }
  for (Message &note : drop_begin(messages))
    note.text += &note == &messages.back() ? "in the kernel launched here" : "which is called here";
  return messages;
}

std::string short_place(const Frame &place) {
  if (place.file.empty())
    return "";
  return (sys::path::filename(place.file) + ":" + Twine(place.line) + ":" + Twine(place.column) +
          ": ")
      .str();
}

/// One reason, and the targets that give it.
struct Refusal {
  Finding finding;
  std::vector<std::string> targets;
  bool is_required = false;
};

void report_refusal(const Refusal &refusal, const SourceKernel &kernel, const Options &options,
                    const Reporter &report) {
  if (!refusal.is_required && options.fallback == Fallback::ignore)
    return;
  std::vector<Message> messages = explain(refusal.finding, kernel);
  std::string &text = messages.front().text;
  if (!kernel.obstacle)
    text += " (for " + join(refusal.targets, ", ") + ")";
  const bool is_error = refusal.is_required || options.fallback == Fallback::error;
  if (!refusal.is_required)
    text += is_error ? " [-Werror,-Wscythe-fallback]" : " [-Wscythe-fallback]";
  report(is_error ? Severity::error : Severity::warning, messages.front().place, text);
  for (const Message &note : drop_begin(messages))
    report(Severity::note, note.place, note.text);
}

void report_remark(const Finding &remark, const SourceKernel &kernel, const Target &target,
                   const Reporter &report) {
  report(Severity::remark, explain(remark, kernel).front().place,
         "kernel '" + kernel.name + "' for " + target.name + ": " + remark.message +
             " [-Rpass=scythe]");
}

} // namespace

KernelReport outcome(const SourceKernel &kernel, const TargetImage &image) {
  if (!kernel.obstacle)
    return image.report.kernels.at(kernel.symbol);
  KernelReport report;
  report.unsupported = kernel.obstacle;
  return report;
}

void diagnose(const SourceKernel &kernel, ArrayRef<TargetImage> images, const Options &options,
              const Reporter &report) {
  if (kernel.awaits_link)
    return;
  std::map<std::string, Refusal> refusals;
  for (const TargetImage &image : images) {
    const KernelReport result = outcome(kernel, image);
    if (options.remarks)
      for (const Finding &remark : result.remarks)
        report_remark(remark, kernel, image.target, report);
    if (!result.unsupported)
      continue;
    Refusal &refusal = refusals[result.unsupported->message];
    refusal.finding = *result.unsupported;
    refusal.targets.push_back(image.target.name);
    refusal.is_required |= image.target.required;
  }
  for (const Refusal &refusal : make_second_range(refusals))
    report_refusal(refusal, kernel, options, report);
}

std::string describe(const Finding &unsupported, const SourceKernel &kernel) {
  std::vector<std::string> parts;
  for (const Message &message : explain(unsupported, kernel))
    parts.push_back(short_place(message.place) + message.text);
  return join(parts, "; ");
}

} // namespace scythe::frontend
