#pragma once

#include "backends/cuda/pool.hpp"

#include <list>
#include <vector>

namespace scythe::backend::cuda {

/// Cuts blocks of the driver into small pieces of one size each. The driver slows as its blocks
/// grow in number.
class Slabs {
  struct Slab {
    Block whole;
    std::vector<void *> unused;
  };
  /// Those with an unused piece come first.
  using List = std::list<Slab>;

public:
  static constexpr std::size_t slab_bytes = 64 << 10;
  static constexpr std::size_t largest_piece = 4 << 10;

  /// Pieces are aligned as textures need, and as the driver's blocks are in practice.
  static std::size_t piece_size_for(std::size_t bytes) { return (bytes + 511) / 512 * 512; }

  using Handle = List::iterator;

  bool has_unused(std::size_t bytes) const;
  void cut(Block whole, std::size_t piece_bytes);
  /// There must be an unused one.
  std::pair<Block, Handle> take(std::size_t bytes);
  /// Gives up the whole slab, if no other piece of it is in use.
  std::optional<Block> give_back(Block piece, Handle slab);

private:
  std::map<std::size_t, List> by_piece_bytes_;
};

} // namespace scythe::backend::cuda
