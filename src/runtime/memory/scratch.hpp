// Device memory that the kernels of one lane take turns to use.
#pragma once

#include "runtime/graph/lane.hpp"

namespace scythe::runtime {

class Scratch {
public:
  /// How much of it is zero whenever a kernel starts. Kernels must leave it so.
  static constexpr std::size_t zeroed_bytes = 128;

  explicit Scratch(Lane &lane) : lane_(lane) {}
  ~Scratch();

  /// Allocates only to grow.
  void *get(std::size_t bytes);

private:
  struct Block {
    void *address;
    std::size_t bytes;
  };

  Lane &lane_;
  std::mutex mutex_;
  /// Each is at least twice the one before, which commands in flight may still use.
  std::vector<Block> blocks_;
};

} // namespace scythe::runtime
