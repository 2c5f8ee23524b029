#include "backends/opencl/transfer.hpp"

#include <bit>

namespace scythe::backend::opencl {
namespace {

constexpr std::size_t max_pattern_bytes = 128;
constexpr std::size_t max_staged_bytes = 64 << 10;

/// How many of the rows lie end to end: one, a plane's, or all.
std::size_t rows_without_gaps(const Rows &rows, std::size_t row_bytes) {
  if (rows.per_plane > 1 && rows.row_pitch != row_bytes)
    return 1;
  return rows.plane_pitch == rows.per_plane * row_bytes ? rows.count() : rows.per_plane;
}

void copy_bytes(Commands &commands, std::byte *destination, const std::byte *source,
                std::size_t bytes) {
  if (destination == source)
    return commands.add_marker();
  commands.add("copy memory", commands.context.usm().clEnqueueMemcpyINTEL, CL_FALSE, destination,
               source, bytes);
}

void fill_bytes(Commands &commands, std::byte *start, std::span<const std::byte> pattern,
                std::size_t bytes) {
  if (std::has_single_bit(pattern.size()) && pattern.size() <= max_pattern_bytes &&
      reinterpret_cast<std::uintptr_t>(start) % pattern.size() == 0 &&
      commands.context.is_usm(start))
    return commands.add("fill memory", commands.context.usm().clEnqueueMemFillINTEL, start,
                        pattern.data(), pattern.size(), bytes);

  // Sends a first stretch, and lets the device double it.
  std::vector<std::byte> &stretch = commands.staged;
  while (stretch.size() < std::min(bytes, max_staged_bytes))
    stretch.insert(stretch.end(), pattern.begin(), pattern.end());
  copy_bytes(commands, start, stretch.data(), stretch.size());
  for (std::size_t filled = stretch.size(); filled < bytes; filled *= 2)
    copy_bytes(commands, start + filled, start, std::min(filled, bytes - filled));
}

} // namespace

void enqueue_copy(Commands &commands, const RowCopy &copy) {
  if (copy.bytes == 0 || copy.to.count() == 0)
    return commands.add_marker();
  // USM has no copy of a rectangle.
  const std::size_t run =
      std::min(rows_without_gaps(copy.to, copy.bytes), rows_without_gaps(copy.from, copy.bytes));
  for (std::size_t row = 0; row < copy.to.count(); row += run)
    copy_bytes(commands, copy.destination_of(row), copy.source_of(row), run * copy.bytes);
}

void enqueue_fill(Commands &commands, const RowFill &fill) {
  const std::size_t row_bytes = fill.pattern.size() * fill.count;
  if (row_bytes == 0 || fill.rows.count() == 0)
    return commands.add_marker();
  const std::size_t run = rows_without_gaps(fill.rows, row_bytes);
  auto *start = static_cast<std::byte *>(fill.destination);
  fill_bytes(commands, start, fill.pattern, run * row_bytes);
  for (std::size_t row = run; row < fill.rows.count(); row += run)
    copy_bytes(commands, start + fill.rows.offset_of(row), start, run * row_bytes);
}

} // namespace scythe::backend::opencl
