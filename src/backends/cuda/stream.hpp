#pragma once

#include "backends/cuda/clock.hpp"
#include "backends/cuda/native_events.hpp"

namespace scythe::backend::cuda {

class StreamCommand;

/// What the facets need of a stream.
class NativeStream : public Stream {
public:
  virtual StreamHandle handle() const = 0;
  virtual Ticket count_native_work() = 0;
  virtual Ticket issue(const StreamCommand &command) = 0;

  NativeEvents events;
};

/// The handle stays its owner's to destroy.
std::unique_ptr<Stream> borrow_stream(Context &context, Clock &clock, StreamHandle handle);

std::unique_ptr<Stream> make_stream(Context &context, Clock &clock, Priority priority);

} // namespace scythe::backend::cuda
