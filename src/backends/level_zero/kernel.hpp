#pragma once

#include "backends/level_zero/session.hpp"
#include "backends/spirv/outboxes.hpp"

namespace scythe::backend::level_zero {

/// The failures that a driver with ZE_scythe_module reports to one stream, from any thread.
class Reports {
public:
  static void receive(void *self, ze_result_t result, const char *message);
  void move_to(std::vector<Error> &errors);

private:
  std::mutex mutex_;
  std::vector<Error> errors_;
};

/// What each of this back end's kernels is too.
class ZeKernel : Resource {
public:
  static const ZeKernel &of(const Kernel &kernel) { return dynamic_cast<const ZeKernel &>(kernel); }
  ~ZeKernel() override { session_.withdraw(*this); }

  void append(ze_command_list_handle_t list, const Launch &launch, spirv::Outboxes &outboxes,
              Reports &reports) const;

  /// Null for a kernel that the user made.
  ze_module_handle_t module() const { return module_; }
  ze_kernel_handle_t handle() const { return handle_; }

protected:
  explicit ZeKernel(Session &session) : session_(session) { session.enrol(*this, false); }

  /// Throws with the build log.
  void build(ze_module_format_t format, std::span<const std::byte> input, const char *entry,
             std::string_view name);
  /// Lets the kernel use all memory, and gives `kernel` the driver's limits.
  ze_kernel_properties_t set_up(ze_kernel_handle_t handle, Kernel &kernel);

  /// Sets the arguments and the group size. Returns the number of groups.
  virtual ze_group_count_t prepare(const Launch &launch, spirv::Outboxes &outboxes,
                                   Reports &reports) const = 0;
  ze_group_count_t set_groups(const std::array<std::size_t, 3> &group_count,
                              const std::array<std::size_t, 3> &group_size) const;
  /// Guards a kernel's arguments until they are used. Two of ours may be one of the user's.
  static std::unique_lock<std::mutex> lock_arguments();

private:
  void close() noexcept final;

  Session &session_;
  ze_module_handle_t module_ = nullptr;
  ze_kernel_handle_t handle_ = nullptr;
};

/// As a native module if the driver takes those, and otherwise as SPIR-V.
std::unique_ptr<Kernel> load_kernel(Device &device, Session &session, const abi::Kernel &kernel,
                                    std::string_view name,
                                    std::span<const KernelRegistration> registrations);
std::unique_ptr<Kernel> borrow_kernel(const DeviceInfo &device, Session &session,
                                      ze_kernel_handle_t handle);

} // namespace scythe::backend::level_zero
