#include "backends/cuda/slabs.hpp"

namespace scythe::backend::cuda {

bool Slabs::has_unused(std::size_t bytes) const {
  const auto found = by_piece_bytes_.find(bytes);
  return found != by_piece_bytes_.end() && !found->second.empty() &&
         !found->second.front().unused.empty();
}

void Slabs::cut(Block whole, std::size_t piece_bytes) {
  std::vector<void *> pieces(whole.bytes / piece_bytes);
  std::size_t offset = pieces.size() * piece_bytes;
  for (void *&piece : pieces)
    piece = static_cast<std::byte *>(whole.start) + (offset -= piece_bytes);
  by_piece_bytes_[piece_bytes].push_front({whole, std::move(pieces)});
}

std::pair<Block, Slabs::Handle> Slabs::take(std::size_t bytes) {
  List &slabs = by_piece_bytes_[bytes];
  const auto slab = slabs.begin();
  const Block piece{slab->unused.back(), bytes};
  slab->unused.pop_back();
  if (slab->unused.empty())
    slabs.splice(slabs.end(), slabs, slab);
  return {piece, slab};
}

std::optional<Block> Slabs::give_back(Block piece, Handle slab) {
  List &slabs = by_piece_bytes_[piece.bytes];
  const Block whole = slab->whole;
  slab->unused.push_back(piece.start);
  if (slab->unused.size() == whole.bytes / piece.bytes) {
    slabs.erase(slab);
    return whole;
  }
  slabs.splice(slabs.begin(), slabs, slab);
  return std::nullopt;
}

} // namespace scythe::backend::cuda
