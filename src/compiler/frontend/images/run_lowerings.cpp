#include "compiler/frontend/images/run_lowerings.hpp"

#include "compiler/frontend/names.hpp"
#include "compiler/frontend/stamp.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/ADT/ScopeExit.h>

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

using Symbols = ArrayRef<std::string>;

Error write_file(const Twine &path, StringRef contents) {
  return writeToOutput(path.str(), [&](raw_ostream &stream) {
    stream << contents;
    return Error::success();
  });
}

std::string read_file(const Twine &path) {
  const ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

/// The runs of scythe-lower for one target.
class Job {
public:
  Job(const Target &target, StringRef folder, StringRef stamp, Symbols kernels,
      const Options &options)
      : options_(options), kernels_(kernels), input_((folder + "/kernels.bc").str()),
        image_{target, ("__scythe_" + stamp + "_" + identifier_like(target.name)).str(), {}, {}},
        stem_((folder + "/" + image_.symbol).str()) {}

  void start(Symbols wanted) {
    std::vector<std::string> command = {options_.tool_directory + "/scythe-lower",
                                        input_,
                                        "--target=" + image_.target.name,
                                        "--image-symbol=" + image_.symbol,
                                        "-o=" + stem_ + ".image",
                                        "--report=" + stem_ + ".json"};
    if (options_.line_tables)
      command.emplace_back("--line-tables");
    if (options_.verify)
      command.emplace_back("--verify-steps");
    for (const std::string &kernel : kernels_)
      if (!is_contained(wanted, kernel))
        command.push_back("--skip=" + kernel);
    const std::string log = stem_ + ".log";
    std::ignore = sys::fs::remove(log);
    process_ =
        sys::ExecuteNoWait(command.front(), SmallVector<StringRef>(command.begin(), command.end()),
                           std::nullopt, {StringRef(), log, log}, 0, &failure_);
  }

  TargetImage finish() {
    if (!kernels_.empty() && !succeeded()) {
      const std::string first_failure = failure_;
      const bool can_run = succeeds_with({});
      if (can_run)
        find_culprits(kernels_, first_failure);
      std::vector<std::string> rest;
      copy_if(kernels_, std::back_inserter(rest),
              [&](const std::string &kernel) { return !culprits_.contains(kernel); });
      if (!can_run || !succeeds_with(rest))
        for (const std::string &kernel : rest)
          culprits_[kernel] = failure_;
    }
    for (const std::string &kernel : kernels_) {
      KernelReport &report = image_.report.kernels[kernel];
      if (const auto culprit = culprits_.find(kernel); culprit != culprits_.end())
        report.unsupported = {"could not be compiled, by a fault in Scythe: " + culprit->second,
                              {}};
    }
    if (any_of(kernels_,
               [&](const auto &kernel) { return !image_.report.kernels[kernel].unsupported; }))
      image_.contents = read_file(stem_ + ".image");
    return std::move(image_);
  }

private:
  /// Waits for the run, and reads its report or why it failed.
  bool succeeded() {
    if (process_.Pid == sys::ProcessInfo::InvalidPid) {
      failure_ = "cannot start " + options_.tool_directory + "/scythe-lower: " + failure_;
      return false;
    }
    failure_ = "scythe-lower failed";
    if (sys::Wait(process_, std::nullopt, &failure_).ReturnCode != 0) {
      const std::string log = read_file(stem_ + ".log");
      const StringRef first_line = StringRef(log).ltrim().split('\n').first;
      if (!first_line.empty() && !first_line.starts_with("PLEASE submit"))
        failure_ = first_line;
      return false;
    }
    Expected<Report> report = parse_report(read_file(stem_ + ".json"));
    if (!report) {
      failure_ = toString(report.takeError());
      return false;
    }
    image_.report = std::move(*report);
    return true;
  }

  bool succeeds_with(Symbols wanted) {
    start(wanted);
    return succeeded();
  }

  /// Bisects `suspects`, which together ended in `failure`.
  void find_culprits(Symbols suspects, const std::string &failure) {
    if (suspects.size() == 1) {
      culprits_[suspects.front()] = failure;
      return;
    }
    const std::size_t middle = suspects.size() / 2;
    for (const Symbols half : {suspects.take_front(middle), suspects.drop_front(middle)})
      if (!succeeds_with(half))
        find_culprits(half, std::string(failure_));
  }

  const Options &options_;
  Symbols kernels_;
  std::string input_;
  TargetImage image_;
  std::string stem_;
  sys::ProcessInfo process_;
  std::string failure_;
  StringMap<std::string> culprits_;
};

Error save(const Module &kernels, ArrayRef<TargetImage> images, StringRef folder) {
  if (const std::error_code error = sys::fs::create_directories(folder))
    return createFileError(folder, error);
  const std::string stem = (folder + "/" + sys::path::stem(kernels.getSourceFileName())).str();
  for (const TargetImage &image : images)
    if (Error error = write_file(stem + "." + image.target.name + ".s", image.contents))
      return error;
  std::string text;
  raw_string_ostream(text) << kernels;
  return write_file(stem + ".kernels.ll", text);
}

} // namespace

Expected<std::vector<TargetImage>> run_lowerings(Module &kernels, const Module &host,
                                                 const Options &options) {
  std::vector<std::string> symbols;
  for (const Function *kernel : kernels_of(kernels))
    symbols.push_back(kernel->getName().str());

  SmallString<128> folder;
  if (const std::error_code error = sys::fs::createUniqueDirectory("scythe", folder))
    return createStringError("cannot make a temporary folder (" + error.message() +
                             "); set TMPDIR to a writable one");
  const scope_exit clean_up([&] { std::ignore = sys::fs::remove_directories(folder); });
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(kernels, stream);
  if (Error error = write_file(folder + "/kernels.bc", bitcode))
    return error;

  const std::string stamp = stamp_of(host, options, bitcode);
  std::vector<Job> jobs;
  jobs.reserve(options.targets.size());
  for (const Target &target : options.targets)
    jobs.emplace_back(target, folder, stamp, symbols, options);
  if (!symbols.empty())
    for (Job &job : jobs)
      job.start(symbols);
  std::vector<TargetImage> images;
  images.reserve(jobs.size());
  for (Job &job : jobs)
    images.push_back(job.finish());

  if (!options.save_directory.empty())
    if (Error error = save(kernels, images, options.save_directory))
      return error;
  return images;
}

} // namespace scythe::frontend
