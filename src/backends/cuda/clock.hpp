#pragma once

#include "backends/cuda/context.hpp"

namespace scythe::backend::cuda {

/// Puts a GPU's events on the host's time scale. The driver gives only the time between two events,
/// as a `float`, so each is measured from a recent anchor whose time is known.
class Clock {
public:
  struct Anchor;

  explicit Clock(Context &context) : context_(context) {}

  std::unique_ptr<Timestamp> stamp(StreamHandle stream);

private:
  std::shared_ptr<const Anchor> recent_anchor();

  Context &context_;
  std::mutex mutex_;
  OwnedStream idle_stream_;
  std::shared_ptr<const Anchor> anchor_;
};

} // namespace scythe::backend::cuda
