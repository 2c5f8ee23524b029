// The completion of a command.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/info/descriptors.hpp>

#include <initializer_list>

SCYTHE_BEGIN_SYCL

/// Making one allocates nothing: it is a reference to a queue's stream, and a place in it.
class SCYTHE_API event {
public:
  /// An event that is already complete, and equal only to its own copies.
  event() noexcept;

  backend get_backend() const noexcept;
  bool is_host() const { return false; }

  /// The commands that this one is still held back for.
  std::vector<event> get_wait_list() const;

  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event> &events);
  static void wait_and_throw(const std::vector<event> &events);

  template <typename Param> typename Param::return_type get_info() const {
    return Param::of(*this);
  }
  SCYTHE_BACKEND_INFO
  template <typename Param> typename Param::return_type get_profiling_info() const {
    return Param::of(*this);
  }

  friend bool operator==(const event &lhs, const event &rhs) noexcept {
    return lhs.source_ == rhs.source_ && lhs.ticket_ == rhs.ticket_;
  }
  friend bool operator!=(const event &lhs, const event &rhs) noexcept { return !(lhs == rhs); }

private:
  friend scythe::runtime::Handles;
  friend std::hash<event>;
  event(std::shared_ptr<scythe::runtime::EventSource> source, std::uint64_t ticket) noexcept
      : source_(std::move(source)), ticket_(ticket) {}

  std::shared_ptr<scythe::runtime::EventSource> source_;
  std::uint64_t ticket_;
};

namespace detail {

/// A parameter that takes one event, a vector of them or a braced list, and copies none.
class Dependencies {
public:
  Dependencies() noexcept = default;
  Dependencies(const event &one) noexcept : first_(&one), count_(1) {}
  Dependencies(const std::vector<event> &all) noexcept : first_(all.data()), count_(all.size()) {}
  Dependencies(std::initializer_list<event> all) noexcept : count_(all.size()) {
    first_ = all.begin();
  }

  const event *begin() const noexcept { return first_; }
  const event *end() const noexcept { return first_ + count_; }

private:
  const event *first_ = nullptr;
  std::size_t count_ = 0;
};

} // namespace detail
SCYTHE_END_SYCL

template <> struct std::hash<sycl::event> {
  size_t operator()(const sycl::event &event) const noexcept {
    return hash<const void *>()(event.source_.get()) ^ event.ticket_;
  }
};
