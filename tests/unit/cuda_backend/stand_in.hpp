// A stand-in for libcuda that logs calls and fails on request. It keeps "device" memory on the
// host and runs no kernel, so it says nothing of whether a GPU gives right results.
#pragma once

#include "backends/cuda/driver_images.hpp"

#include <functional>
#include <map>
#include <mutex>

namespace scythe::test {

struct GridLaunch {
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  /// Valid only within `StandIn::on_launch`.
  void **parameters;
};

struct StandIn {
  static constexpr std::size_t memory_bytes = 1 << 20;

  /// The symbols called, but for those that only get or set the current context.
  std::vector<std::string> calls;
  /// What these symbols return, having done nothing.
  std::map<std::string, backend::cuda::Result> results;
  /// If set, it is asked first about every call, and may give the result that it is to fail with.
  std::function<backend::cuda::Result(const std::string &symbol)> on_call;
  std::function<void(const GridLaunch &)> on_launch;

  int version = 13000;
  /// The variable STAND_IN_GPUS outranks it, and makes the stand-in obey CUDA_VISIBLE_DEVICES.
  int device_count = 1;
  bool gpus_are_peers = false;
  int capability = 90;
  /// For a function whose registers were not limited.
  int max_threads = 1024;
  int private_bytes = 0;

  /// Each device that was given access to a peer, with that peer.
  std::vector<std::pair<int, int>> peer_accesses;
  /// The device whose context was current at the last allocation.
  int allocating_device = -1;
  int priority = 0;
  std::string loaded_ptx;
  std::size_t register_limit = 0;
  // The last of each that the driver was given.
  backend::cuda::ArrayDescription array{};
  backend::cuda::Resource resource{};
  backend::cuda::TextureDescription texture;
  unsigned mapped_levels = 0;
  std::uint64_t semaphore_value = 0;
  /// The sizes of the live allocations that stand for device memory.
  std::map<backend::cuda::Address, std::size_t> device_memory;
  /// How many have been made and not destroyed, by the symbol that would destroy them.
  std::map<std::string, int> live_objects;
};

StandIn &stand_in();
/// Each call holds it.
std::unique_lock<std::recursive_mutex> lock_stand_in();

} // namespace scythe::test
