#include "backends/spirv/kernel.hpp"

#include "backends/common/device_globals.hpp"

#include <scythe/abi/builtins.hpp>

#include <bit>
#include <cstring>

namespace scythe::backend::spirv {
namespace {

constexpr std::size_t max_range_group_size = 256;
constexpr std::size_t max_closure_bytes = 1 << 20;
constexpr std::size_t min_rotated_groups = 1024;
/// No less than the occupancy helpers suggest.
constexpr std::size_t rotated_groups_per_unit = 16;

std::uint64_t as_word(const void *address) { return reinterpret_cast<std::uintptr_t>(address); }

std::size_t items_in(const Extent &sides) { return sides[0] * sides[1] * sides[2]; }

/// The kernels of an image share one copy, which the device keeps as it does a `device_global`.
void *upload_constants(Device &device, const Code &code) {
  const std::span<const std::byte> constants = code.part(code.header.constants);
  const std::span<const std::byte> relocations = code.part(code.header.relocations);
  void *copy = device.address_of(
      {const_cast<std::byte *>(constants.data()), constants.data(), constants.size()});
  if (relocations.empty())
    return copy;

  std::vector<std::byte> relocated(constants.begin(), constants.end());
  for (std::size_t next = 0; next < relocations.size(); next += sizeof(std::uint32_t)) {
    std::uint32_t offset = 0;
    std::uint64_t address = 0;
    std::memcpy(&offset, &relocations[next], sizeof offset);
    std::memcpy(&address, &relocated[offset], sizeof address);
    address += as_word(copy);
    std::memcpy(&relocated[offset], &address, sizeof address);
  }
  run_now(device, RowCopy{copy, relocated.data(), relocated.size()});
  return copy;
}

} // namespace

SpirvKernel::SpirvKernel(Device &device, const abi::Kernel &kernel, std::string_view name,
                         const Code &code)
    : device_(device.info()), kernel_(kernel), name_(name), code_(code),
      globals_(addresses_of_globals(device, *code.descriptor)) {
  descriptor = code.descriptor;
  max_work_group_size = device_.max_work_group_size;
  static_local_bytes = code.module.static_local_bytes;
  if (uses(abi::spirv_constants))
    constants_ = upload_constants(device, code);
}

std::size_t SpirvKernel::max_resident_groups(std::size_t, std::size_t) const {
  // In an image of version 1, a root barrier is that of a work-group.
  if ((descriptor->flags & abi::synchronises_groups) != 0 && !uses(abi::spirv_rotation))
    return 1;
  return std::max(min_rotated_groups, rotated_groups_per_unit * device_.compute_units);
}

std::size_t SpirvKernel::rotated_bytes(std::size_t group_size, std::size_t local_bytes) const {
  const std::size_t local_units =
      (static_local_bytes + local_bytes + abi::spirv_alignment - 1) / abi::spirv_alignment;
  const std::size_t frame_units = code_.module.flags >> abi::spirv_frame_shift;
  return (local_units + group_size * frame_units) * abi::spirv_alignment;
}

void SpirvKernel::set_shape(const Launch &launch, Dispatch &dispatch) const {
  if (kernel_.kind == abi::KernelKind::range) {
    const RangeShape shape =
        shape_range(launch.global_size, {1, 1, 1},
                    std::bit_floor(std::min(max_range_group_size, max_work_group_size)), device_);
    dispatch.group_size = shape.block;
    dispatch.group_count = shape.blocks;
    return;
  }
  dispatch.group_size = dispatch.group_count = {1, 1, 1};
  if (kernel_.kind == abi::KernelKind::single_task)
    return;
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (!uses(abi::spirv_rotation))
      dispatch.group_count[axis] = launch.global_size[axis] / launch.local_size[axis];
    dispatch.group_size[code_.module.flags & abi::spirv_flat_groups ? 0 : axis] *=
        launch.local_size[axis];
  }
}

Dispatch SpirvKernel::dispatch(const Launch &launch, Outboxes &outboxes) const {
  std::uint64_t words[abi::spirv_word_count]{};
  std::ranges::copy(launch.global_offset, words + abi::spirv_global_offset);
  std::ranges::copy(launch.global_size, words + abi::spirv_global_size);
  std::ranges::copy(launch.local_size, words + abi::spirv_local_size);
  words[abi::spirv_constants] = as_word(constants_);
  const std::span closure(static_cast<const std::byte *>(launch.closure), kernel_.closure_size);
  const bool is_apart = uses(abi::spirv_closure);
  const bool rotates = uses(abi::spirv_rotation);
  if (is_apart || rotates || uses(abi::spirv_outbox)) {
    const std::size_t group_size = items_in(launch.local_size);
    const std::size_t group_bytes = rotated_bytes(group_size, launch.local_bytes);
    const std::size_t scratch_bytes =
        rotates
            ? sizeof(abi::SpirvRotation) + items_in(launch.global_size) / group_size * group_bytes
            : 0;
    const Loan loan = outboxes.lend(name_, (descriptor->flags & abi::prints) != 0,
                                    closure.first(is_apart ? closure.size() : 0), scratch_bytes);
    if (rotates)
      words[abi::spirv_rotation] =
          as_word(new (loan.scratch) abi::SpirvRotation{group_bytes, 0, 0});
    words[abi::spirv_outbox] = as_word(loan.outbox);
    words[abi::spirv_closure] = as_word(loan.closure);
  }

  Dispatch dispatch{};
  std::uint64_t *next = dispatch.block;
  for (unsigned word = 0; word < abi::spirv_word_count; ++word)
    if (uses(word))
      *next++ = words[word];
  next = std::ranges::transform(globals_, next, as_word).out;
  if (!is_apart) {
    std::ranges::copy(closure, reinterpret_cast<std::byte *>(next));
    next += (closure.size() + 7) / 8;
  }
  dispatch.block_bytes = 8 * std::max<std::size_t>(next - dispatch.block, 1);
  dispatch.local_bytes = std::max<std::size_t>(static_local_bytes + launch.local_bytes, 1);
  set_shape(launch, dispatch);
  return dispatch;
}

void apply_limits_of_kernels(DeviceInfo &device) {
  device.max_closure_bytes = max_closure_bytes;
  device.max_work_group_size =
      std::min<std::size_t>(device.max_work_group_size, abi::max_work_group_size);
  for (std::size_t &side : device.max_local_size)
    side = std::min(side, device.max_work_group_size);
  device.sub_group_sizes.clear();
  for (std::size_t size = abi::min_sub_group_size; size <= abi::max_sub_group_size; size *= 2)
    device.sub_group_sizes.push_back(size);
}

} // namespace scythe::backend::spirv
