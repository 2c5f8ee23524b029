// A semaphore that processes share through a file descriptor, and that every SYCL device can import
// with `import_external_semaphore`. This header needs neither SYCL nor any library.
#pragma once

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdint>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>

namespace scythe {

/// Copies are the same semaphore. Any thread of any process may wait or signal, and a wait sees all
/// that was written before the signal that ends it.
class SharedSemaphore {
public:
  enum class Kind : std::uint32_t {
    /// Each signal lets one wait through. Import it as `opaque_fd`.
    binary,
    /// It has a value that only rises. Import it as `timeline_fd`.
    timeline,
  };

  /// A new one, which is not signalled, or whose value is 0.
  explicit SharedSemaphore(Kind kind)
      : file_(std::make_shared<File>(
            memfd_create("scythe-semaphore", MFD_CLOEXEC | MFD_ALLOW_SEALING))) {
    require(ftruncate(file_->number, sizeof(State)) == 0 &&
            fcntl(file_->number, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0);
    file_->map();
    state().magic = magic;
    state().version = version;
    state().kind = kind;
  }

  /// The one that a descriptor stands for. The descriptor stays the caller's.
  static SharedSemaphore open(int descriptor) {
    if (!recognises(descriptor))
      throw std::invalid_argument("descriptor " + std::to_string(descriptor) +
                                  " is not that of a scythe::SharedSemaphore");
    const auto file = std::make_shared<File>(duplicate(descriptor));
    file->map();
    if (file->state->version != version)
      throw std::invalid_argument("the semaphore has layout " +
                                  std::to_string(file->state->version) +
                                  ", which needs a newer Scythe");
    return SharedSemaphore(file);
  }

  static bool recognises(int descriptor) {
    struct stat about{};
    std::uint64_t first = 0;
    return fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode) &&
           about.st_size >= static_cast<off_t>(sizeof(State)) &&
           pread(descriptor, &first, sizeof first, 0) > 0 && first == magic;
  }

  /// A new descriptor, to import or to send to another process. `exec` closes it.
  int make_descriptor() const { return duplicate(file_->number); }

  Kind kind() const { return state().kind; }
  /// Of a binary semaphore, the signals that no wait has taken.
  std::uint64_t value() const { return state().value; }

  // A binary semaphore ignores `target`.

  /// A target below the value changes nothing.
  void signal(std::uint64_t target = 0) const {
    std::uint64_t old = state().value;
    while (!state().value.compare_exchange_weak(
        old, kind() == Kind::binary ? old + 1 : (old < target ? target : old))) {
    }
    ++state().changes;
    syscall(SYS_futex, &state().changes, FUTEX_WAKE, INT_MAX);
  }

  void wait(std::uint64_t target = 0) const {
    while (!wait_for(std::chrono::hours(1), target)) {
    }
  }

  /// False if the time ran out.
  bool wait_for(std::chrono::nanoseconds limit, std::uint64_t target = 0) const {
    const auto start = std::chrono::steady_clock::now();
    for (std::uint32_t seen = state().changes; !try_wait(target); seen = state().changes) {
      const std::int64_t left = (limit - (std::chrono::steady_clock::now() - start)).count();
      if (left <= 0)
        return false;
      const timespec pause{left / std::nano::den, left % std::nano::den};
      syscall(SYS_futex, &state().changes, FUTEX_WAIT, seen, &pause);
    }
    return true;
  }

  bool try_wait(std::uint64_t target = 0) const {
    std::uint64_t old = state().value;
    if (kind() == Kind::timeline)
      return old >= target;
    while (old != 0 && !state().value.compare_exchange_weak(old, old - 1)) {
    }
    return old != 0;
  }

private:
  /// The file's contents. Programs that were built apart share them, so a change needs a new
  /// `version`, and the first two fields never move.
  struct State {
    std::uint64_t magic;
    std::uint32_t version;
    Kind kind;
    std::atomic<std::uint64_t> value;
    /// Counts signals, because a futex has only 32 bits.
    std::atomic<std::uint32_t> changes;
  };

  /// "SCYTHSEM".
  static constexpr std::uint64_t magic = 0x4d45'5348'5459'4353;
  static constexpr std::uint32_t version = 1;

  struct File {
    explicit File(int descriptor) : number(descriptor) { require(number >= 0); }
    File(const File &) = delete;
    File &operator=(const File &) = delete;
    ~File() {
      if (state != nullptr)
        munmap(state, sizeof(State));
      close(number);
    }

    void map() {
      void *start = mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_SHARED, number, 0);
      require(start != MAP_FAILED);
      state = static_cast<State *>(start);
    }

    int number;
    State *state = nullptr;
  };

  explicit SharedSemaphore(std::shared_ptr<File> file) : file_(std::move(file)) {}

  static void require(bool has_worked) {
    if (!has_worked)
      throw std::system_error(errno, std::generic_category(), "cannot share a semaphore");
  }

  static int duplicate(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    require(copy >= 0);
    return copy;
  }

  State &state() const { return *file_->state; }

  std::shared_ptr<File> file_;
};

} // namespace scythe
