#pragma once

#include <cstdint>
#include <mutex>
#include <string>

namespace scythe::runtime::trace {

/// Events in the Trace Event Format, to be written together. Times are in nanoseconds.
class Entries {
public:
  /// A row of the timeline: a thread's id, or a number that no thread has.
  explicit Entries(std::uint32_t row) : row_(row) {}

  void name_row(std::string_view name);
  /// `arguments` are the members of a JSON object.
  void add_slice(std::string_view category, std::string_view name, std::uint64_t start,
                 std::uint64_t end, std::string_view arguments);
  // A slice whose end is not known yet.
  void begin(std::string_view category, std::string_view name, std::uint64_t time);
  void end(std::uint64_t time);

  /// Each event has a comma before it.
  const std::string &text() const { return text_; }

private:
  void add(char phase, const std::string &members);

  std::uint32_t row_;
  std::string text_;
};

/// A JSON array that is whole after every write, so that a crash loses nothing that was written.
class File {
public:
  /// Throws if `path` cannot be written, or if another process is writing it.
  explicit File(std::string path);

  /// The first failure is printed, and ends the trace.
  void write(const Entries &entries);
  /// For the child of a `fork`, which must not keep the file locked.
  void disown() const;

private:
  bool append(std::string text);

  const std::string path_;
  const int descriptor_;
  std::mutex mutex_;
  /// Where the closing bracket is.
  std::size_t end_ = 0;
  bool has_failed_ = false;
};

} // namespace scythe::runtime::trace
