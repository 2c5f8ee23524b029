// Device memory that a queue keeps for its kernels.
#pragma once

#include "runtime/graph/lane.hpp"

namespace scythe::runtime {

class Scratch {
public:
  /// How much of it is zero whenever a kernel starts. Kernels must leave it so.
  static constexpr std::size_t zeroed_bytes = 128;

  explicit Scratch(Lane &lane) : lane_(lane) {}
  ~Scratch();

  /// Memory that the lane's kernels take turns to use. Allocates only to grow.
  void *get(std::size_t bytes);

  /// A read-only copy on the device, made once for each distinct content.
  const void *copy_of(std::span<const std::byte> content);

private:
  struct Block {
    void *address;
    std::size_t bytes;
  };

  Block allocate(std::size_t bytes);

  Lane &lane_;
  std::mutex mutex_;
  /// All are kept until the end, since commands in flight may still use them.
  std::vector<Block> blocks_;
  Block shared_{};
  /// A key is also the source of its transfer.
  std::map<std::vector<std::byte>, void *> copies_;
};

} // namespace scythe::runtime
