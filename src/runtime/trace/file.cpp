#include "runtime/trace/file.hpp"

#include "runtime/errors.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <tuple>

namespace scythe::runtime::trace {
namespace {

constexpr std::string_view closing = "\n]\n";

std::string microseconds(std::uint64_t nanoseconds) {
  return std::to_string(nanoseconds / 1000) + '.' +
         std::to_string(1000 + nanoseconds % 1000).substr(1);
}

std::string heading(std::string_view category, std::string_view name, std::uint64_t time) {
  return R"("cat":)" + json_string(category) + R"(,"name":)" + json_string(name) + R"(,"ts":)" +
         microseconds(time);
}

std::string naming(std::string_view kind, std::string_view name) {
  return R"("name":)" + json_string(kind) + R"(,"args":{"name":)" + json_string(name) + '}';
}

std::string event(char phase, std::uint32_t row, const std::string &members) {
  static const pid_t process = getpid();
  return std::string(R"({"ph":")") + phase + R"(","pid":)" + std::to_string(process) +
         R"(,"tid":)" + std::to_string(row) + ',' + members + '}';
}

} // namespace

void Entries::add(char phase, const std::string &members) {
  text_ += ",\n" + event(phase, row_, members);
}

void Entries::name_row(std::string_view name) { add('M', naming("thread_name", name)); }

void Entries::add_slice(std::string_view category, std::string_view name, std::uint64_t start,
                        std::uint64_t end, std::string_view arguments) {
  add('X', heading(category, name, start) + R"(,"dur":)" + microseconds(end - start) +
               R"(,"args":{)" + std::string(arguments) + '}');
}

void Entries::begin(std::string_view category, std::string_view name, std::uint64_t time) {
  add('B', heading(category, name, time));
}

void Entries::end(std::uint64_t time) { add('E', R"("ts":)" + microseconds(time)); }

File::File(std::string path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666)) {
  const auto refuse = [this](const std::string &reason, const char *advice) {
    disown();
    fail(errc::invalid, "SCYTHE_TRACE names '", path_, "', which cannot be written: ", reason, "; ",
         advice, ", or unset it");
  };
  constexpr const char *name_another = "name an ordinary file in a folder that you may write to";
  if (descriptor_ < 0)
    refuse(std::strerror(errno), name_another);
  // A file system that has no locks is no obstacle.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    refuse("another process is writing it", "put %p in the name, for each process's id");
  std::ignore = ftruncate(descriptor_, 0);
  if (!append("[\n" + event('M', getpid(), naming("process_name", program_invocation_short_name))))
    refuse(std::strerror(errno), name_another);
}

void File::disown() const {
  if (descriptor_ >= 0)
    close(descriptor_);
}

bool File::append(std::string text) {
  text += closing;
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count = pwrite(descriptor_, &text[done], text.size() - done, end_ + done);
    if (count < 0 && errno != EINTR)
      return false;
    done += std::max<ssize_t>(count, 0);
  }
  end_ += text.size() - closing.size();
  return true;
}

void File::write(const Entries &entries) {
  const std::lock_guard lock(mutex_);
  if (has_failed_ || entries.text().empty() || append(entries.text()))
    return;
  has_failed_ = true;
  std::fprintf(stderr, "scythe: the trace ends early, because '%s' cannot be written: %s\n",
               path_.c_str(), std::strerror(errno));
  std::ignore = ftruncate(descriptor_, end_);
  append("");
}

} // namespace scythe::runtime::trace
