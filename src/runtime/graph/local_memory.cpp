#include "runtime/graph/local_memory.hpp"

#include "runtime/immortal.hpp"

#include <map>
#include <mutex>
#include <tuple>

namespace scythe::runtime {
namespace {

using backend::LocalGap;

/// Launches are copied freely, so each layout is kept once and for ever.
const LocalGap *lasting(const LocalGap &gap) {
  struct Gaps {
    std::mutex mutex;
    std::map<std::tuple<std::size_t, std::size_t, const LocalGap *>, LocalGap> all;
  };
  Gaps &gaps = immortal<Gaps>();
  const std::lock_guard lock(gaps.mutex);
  return &gaps.all.try_emplace({gap.offset, gap.bytes, gap.previous}, gap).first->second;
}

/// As long as what it follows, so that an index which is out by a whole tile still lands in it.
/// It is whole granules, so that it changes no padding.
LocalGap gap_after(std::size_t total, const LocalGap *previous) {
  constexpr std::size_t granule = 256;
  const std::size_t start = previous != nullptr ? previous->offset + previous->bytes : 0;
  return {total, (total - start + granule - 1) / granule * granule, previous};
}

} // namespace

std::size_t append_local_memory(std::size_t &total, const LocalGap *&last_gap, std::size_t bytes,
                                std::size_t alignment, const backend::DeviceInfo &device) {
  constexpr std::size_t beyond_any_device = std::size_t{1} << 32;
  if (device.guards_local_memory && bytes != 0 && total != 0 && total < beyond_any_device) {
    last_gap = lasting(gap_after(total, last_gap));
    total += last_gap->bytes;
  }
  std::size_t offset = 0;
  if (__builtin_add_overflow(total, -total % alignment, &offset) ||
      __builtin_add_overflow(offset, bytes, &total))
    total = SIZE_MAX;
  return offset;
}

std::size_t local_bytes_in_use(const backend::Launch &launch) {
  std::size_t bytes = launch.local_bytes;
  for (const LocalGap *gap = launch.last_gap; gap != nullptr; gap = gap->previous)
    bytes -= gap->bytes;
  return bytes;
}

} // namespace scythe::runtime
