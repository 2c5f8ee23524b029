#pragma once

#include "backends/cuda/stream.hpp"

namespace scythe::backend::cuda {

/// What all commands of this back end's facets derive from.
class StreamCommand : public FacetCommand {
public:
  /// The context is current.
  virtual void enqueue(StreamHandle stream) const = 0;
  /// Whether a CUDA graph can hold it. If not, the stream runs it between two such graphs.
  virtual bool can_be_captured() const { return false; }

  Ticket issue(Stream &stream) const final {
    return static_cast<NativeStream &>(stream).issue(*this);
  }
};

} // namespace scythe::backend::cuda
