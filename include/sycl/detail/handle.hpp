// What the host classes share: each is one pointer to an object that lives in the runtime.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace scythe::runtime {
class Access;
class Buffer;
class Bundle;
class CommandGroup;
class Context;
class Device; // NOLINT(bugprone-forward-declaration-namespace): not the back ends' class
class EventSource;
class NamedKernel;
class Platform; // NOLINT(bugprone-forward-declaration-namespace): likewise
class Queue;
/// A friend of every host class, through which the runtime wraps and unwraps its objects.
struct Handles;
} // namespace scythe::runtime

SCYTHE_BEGIN_SYCL

class context;
class device;
class event;
class handler;
class platform;
class queue;

namespace detail {

/// Gives `Self` the specification's common reference semantics.
template <typename Self, typename Pointer> class Handle {
public:
  friend bool operator==(const Self &lhs, const Self &rhs) noexcept { return same(lhs, rhs); }
  friend bool operator!=(const Self &lhs, const Self &rhs) noexcept { return !same(lhs, rhs); }

  struct Hash {
    std::size_t operator()(const Handle &handle) const noexcept {
      return std::hash<Pointer>()(handle.impl_);
    }
  };

private:
  friend Self;
  friend scythe::runtime::Handles;

  explicit Handle(Pointer impl) noexcept : impl_(std::move(impl)) {}

  static bool same(const Handle &lhs, const Handle &rhs) noexcept { return lhs.impl_ == rhs.impl_; }

  Pointer impl_;
};

/// Marks the constructor that wraps a runtime object.
struct Wrap {
  explicit Wrap() = default;
};

} // namespace detail
SCYTHE_END_SYCL
