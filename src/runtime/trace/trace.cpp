#include "runtime/trace/trace.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/batch.hpp"
#include "runtime/immortal.hpp"
#include "runtime/trace/file.hpp"
#include "runtime/trace/label.hpp"
#include "support/text.hpp"

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <deque>

namespace scythe::runtime::trace {
namespace {

/// Above any id that Linux gives a thread.
constexpr std::uint32_t first_lane_row = 1U << 22;
/// A lane that nobody waits for is asked how far it has come after so many commands.
constexpr std::size_t commands_between_polls = 256;

File *file = nullptr;

std::uint64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// A trace must not change what a program does, so a device that cannot tell the time is no error.
template <typename Ask> auto attempt(const Ask &ask) -> decltype(ask()) {
  try {
    return ask();
  } catch (const backend::Error &) {
    return {};
  }
}

/// One lane's commands, from their issue until their times are known.
class Row {
public:
  Row(Lane &lane, std::uint32_t number)
      : device_(lane.device()), stream_(lane.stream()), id_(first_lane_row + number) {
    Entries entries(id_);
    entries.name_row("queue " + std::to_string(number) + ": " + device_.info().name);
    file->write(entries);
  }

  Ticket issue(const Operation &operation) {
    Pending command{.label = label_of(operation), .issued_at = now()};
    command.start = attempt([this] { return stream_.timestamp(); });
    const Ticket ticket = command.ticket = operation.issue(device_, stream_);
    command.end = attempt([this] { return stream_.timestamp(); });

    const std::lock_guard lock(mutex_);
    pending_.push_back(std::move(command));
    if (pending_.size() % commands_between_polls == 0)
      write_completed();
    return ticket;
  }

  void write_up_to(Ticket completed) {
    const std::lock_guard lock(mutex_);
    write_while([completed](Ticket next) { return next <= completed; });
  }

  /// What has not ended is written too, without asking for times that might never come.
  void write_all_now() {
    const std::lock_guard lock(mutex_);
    write_completed();
    Entries entries(id_);
    for (; !pending_.empty(); pending_.pop_front()) {
      pending_.front().label.arguments += R"("unfinished":true,)";
      add_slice(pending_.front(), 0, 0, entries);
    }
    file->write(entries);
  }

private:
  struct Pending {
    Label label;
    std::uint64_t issued_at = 0;
    Ticket ticket = 0;
    std::unique_ptr<backend::Timestamp> start{};
    std::unique_ptr<backend::Timestamp> end{};
  };

  void write_completed() {
    write_while([this](Ticket next) { return attempt([&] { return stream_.is_complete(next); }); });
  }

  template <typename Test> void write_while(const Test &is_complete) {
    const auto time_of = [](const std::unique_ptr<backend::Timestamp> &stamp) {
      return stamp ? attempt([&] { return stamp->nanoseconds(); }) : 0;
    };
    Entries entries(id_);
    for (; !pending_.empty() && is_complete(pending_.front().ticket); pending_.pop_front())
      add_slice(pending_.front(), time_of(pending_.front().start), time_of(pending_.front().end),
                entries);
    file->write(entries);
  }

  /// A time is zero if the device did not tell it.
  void add_slice(const Pending &command, std::uint64_t start, std::uint64_t end, Entries &entries) {
    const bool is_timed = start != 0 && end != 0;
    if (!is_timed)
      start = command.issued_at, end = now();
    // Perfetto drops slices that overlap, and a device's clock is only tied to the host's.
    start = std::max(start, last_end_);
    last_end_ = std::max(start, end);
    const auto &[category, name, arguments] = command.label;
    entries.add_slice(category, name, start, last_end_,
                      arguments + (is_timed ? R"("clock":"device")" : R"("clock":"host")"));
  }

  Device &device_;
  backend::Stream &stream_;
  const std::uint32_t id_;
  std::mutex mutex_;
  std::deque<Pending> pending_;
  std::uint64_t last_end_ = 0;
};

class Rows {
public:
  Row &of(Lane &lane) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = rows_.try_emplace(&lane, lane, count_ + 1);
    count_ += is_new;
    return entry->second;
  }

  /// Null if the lane has had no command.
  Row *find(Lane &lane) {
    const std::lock_guard lock(mutex_);
    const auto entry = rows_.find(&lane);
    return entry != rows_.end() ? &entry->second : nullptr;
  }

  auto take(Lane &lane) {
    const std::lock_guard lock(mutex_);
    return rows_.extract(&lane);
  }

private:
  std::mutex mutex_;
  std::map<Lane *, Row> rows_;
  std::uint32_t count_ = 0;
};

bool open_file() {
  std::string path(trimmed(environment_variable("SCYTHE_TRACE")));
  if (path.empty())
    return false;
  for (std::size_t mark = 0; (mark = path.find("%p")) != std::string::npos;)
    path.replace(mark, 2, std::to_string(getpid()));
  file = new File(path);
  pthread_atfork(nullptr, nullptr, [] {
    if (is_running.exchange(false))
      file->disown();
  });
  return is_running = true;
}

} // namespace

void start() { [[maybe_unused]] static const bool is_wanted = open_file(); }

Ticket issue(Lane &lane, const Operation &operation) {
  if (const auto *replay = std::get_if<Replay>(&operation.action)) {
    // One by one, for a back end's own graph has no room for timestamps.
    Ticket last = 0;
    for (const Batch::Entry &entry : replay->batch->entries())
      last = std::max(last, issue(lane, entry.operation));
    return last;
  }
  return operation.is_empty() ? operation.issue(lane.device(), lane.stream())
                              : immortal<Rows>().of(lane).issue(operation);
}

void wait(Lane &lane, Ticket ticket) {
  {
    const Span span("wait", "wait for a device");
    lane.stream().wait(ticket);
  }
  if (Row *row = immortal<Rows>().find(lane))
    row->write_up_to(ticket);
}

void close(Lane &lane) {
  if (const auto entry = immortal<Rows>().take(lane))
    entry.mapped().write_up_to(UINT64_MAX);
}

void finish(Lane &lane) {
  if (Row *row = immortal<Rows>().find(lane))
    row->write_all_now();
}

void Span::begin(const char *category, const char *name) {
  Entries entries(gettid());
  entries.begin(category, name, now());
  file->write(entries);
}

void Span::end() {
  Entries entries(gettid());
  entries.end(now());
  file->write(entries);
}

} // namespace scythe::runtime::trace
