// Steps as CUDA graphs.
#pragma once

#include "backends/cuda/error_records.hpp"

#include <set>

namespace scythe::backend::cuda {

/// A CUDA graph cannot hold a step that needs the host's help. Each run of steps between those
/// becomes a graph of its own, in which steps that do not depend on each other may overlap.
class CudaGraph final : public Graph {
public:
  CudaGraph(Context &context, std::vector<Step> given);
  ~CudaGraph() override;

  struct Piece {
    /// The index of its first step.
    std::size_t first;
    /// Null for one step that is left to the stream.
    OwnedExecutable executable;
  };

  const std::vector<Piece> &pieces() const { return pieces_; }
  const std::set<std::string> &kernel_names() const { return kernel_names_; }
  /// Null if no kernel may raise.
  const std::shared_ptr<GraphRecords> &records() const { return records_; }

private:
  OwnedExecutable capture(std::size_t first, std::size_t last);
  void enqueue(StreamHandle stream, const Step &step);

  Context &context_;
  std::shared_ptr<GraphRecords> records_;
  std::vector<Piece> pieces_;
  std::set<std::string> kernel_names_;
};

} // namespace scythe::backend::cuda
