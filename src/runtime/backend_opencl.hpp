// What the standard's OpenCL interop needs beyond that of every back end.
#pragma once

#include "runtime/backend_interop.hpp"

namespace scythe::backend {

/// In the order of `sycl::bundle_state`.
enum class ProgramState { input, object, executable };

/// The `Interop` of every OpenCL device.
class OpenClInterop : public Interop {
public:
  virtual bool platform_has(std::string_view extension) = 0;
  virtual bool device_has(std::string_view extension) = 0;
  virtual std::uint32_t reference_count(NativeKind kind, NativeHandle handle) = 0;
  /// All but the bytes. Throws unless it is a plain image of this device's context.
  virtual MemoryShape shape_of_image(NativeHandle image) = 0;

  /// A new event, which the caller owns, that completes after all of these.
  virtual NativeHandle merge_events(std::span<const NativeHandle> events) = 0;

  /// Compiles and links the programs until they are in `state`, and refuses one that is past it.
  /// If that makes a new program, it returns it for the caller to own, and takes its parts out of
  /// `programs`. Otherwise it returns zero.
  virtual NativeHandle advance(std::vector<NativeHandle> &programs, ProgramState state) = 0;
};

} // namespace scythe::backend
