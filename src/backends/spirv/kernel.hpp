#pragma once

#include "backends/common/range_shape.hpp"
#include "backends/spirv/code.hpp"
#include "backends/spirv/outboxes.hpp"

namespace scythe::backend::spirv {

/// A launch as OpenCL and Level Zero take it. Its global offset is zero.
struct Dispatch {
  /// The first argument is the first `block_bytes` of this.
  std::uint64_t block[abi::spirv_max_block_bytes / 8];
  std::size_t block_bytes;
  /// The size of the second argument, which is local memory. Never zero.
  std::size_t local_bytes;
  Extent group_count;
  Extent group_size;
};

/// A kernel that Scythe lowered, with its constants and globals on the device. A back end derives
/// from it, builds `code().words()`, allows the entry indirect access to all USM, and lowers
/// `max_work_group_size` to the driver's limit.
class SpirvKernel : public Kernel {
public:
  SpirvKernel(Device &device, const abi::Kernel &kernel, std::string_view name, const Code &code);

  const Code &code() const { return code_; }
  const std::string &name() const { return name_; }

  std::size_t max_resident_groups(std::size_t group_size, std::size_t local_bytes) const override;

  /// Borrows from `outboxes` what the launch needs. Call their `claim` once it is enqueued.
  Dispatch dispatch(const Launch &launch, Outboxes &outboxes) const;

private:
  bool uses(unsigned word) const { return (code_.module.words >> word & 1) != 0; }
  /// What each work-group keeps in a rotation.
  std::size_t rotated_bytes(std::size_t group_size, std::size_t local_bytes) const;
  void set_shape(const Launch &launch, Dispatch &dispatch) const;

  const DeviceInfo &device_;
  abi::Kernel kernel_;
  std::string name_;
  Code code_;
  std::vector<void *> globals_;
  void *constants_ = nullptr;
};

/// What such kernels can do on any device. Call it after reading the device's own limits.
void apply_limits_of_kernels(DeviceInfo &device);

} // namespace scythe::backend::spirv
