// The facet for sharing objects with code that uses the API under a back end itself.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// An object of that API.
using NativeHandle = std::uintptr_t;

enum class NativeKind { device, context, queue, event, memory, image, module, kernel };

/// Tightly packed texels, or for a buffer just bytes.
struct MemoryShape {
  std::size_t bytes = 0;
  /// Zero for a buffer.
  std::uint32_t dimensions = 0;
  /// Width, height and depth.
  std::array<std::size_t, 3> extent{1, 1, 1};
  /// The numbers of a `sycl::image_channel_order` and a `sycl::image_channel_type`.
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
  /// The channels that hold red, green, blue and alpha. 4 stands for zero, and more for one.
  std::array<std::uint8_t, 4> swizzle{};
};

/// Native memory that kernels cannot address, such as an image. They use a linear copy.
class OpaqueMemory {
public:
  virtual ~OpaqueMemory() = default;

  virtual NativeHandle handle() const = 0;
  // `linear` is memory of the stream's device.
  virtual void copy_to(void *linear, Stream &stream) = 0;
  virtual void copy_from(const void *linear, Stream &stream) = 0;
};

class SpirvModules;

/// Nothing here destroys what it adopts: that is for `release`.
class Interop {
public:
  virtual ~Interop() = default;

  /// Takes a reference and returns true, if the API counts them.
  virtual bool retain(NativeKind, NativeHandle) { return false; }
  /// Drops a reference, or where the API counts none, destroys the object.
  virtual void release(NativeKind, NativeHandle) {}

  /// Zero if the API knows a platform only by its devices.
  virtual NativeHandle platform_handle() { return 0; }
  virtual NativeHandle device_handle() = 0;
  /// Also makes it the calling thread's context, where the API has such a thing.
  virtual NativeHandle enter_context() = 0;

  /// Whether a native context includes this device, as far as the API can tell.
  virtual bool is_in_context(NativeHandle context) { return enter_context() == context; }
  /// This device again, working in a context that is not its own. Null if it cannot.
  virtual std::unique_ptr<Device> adopt_context(NativeHandle) { return nullptr; }
  /// For such a device, once idle: destroys all that it made in the context, and uses that no more.
  /// Its streams and kernels may still be asked about and destroyed, and its memory freed.
  virtual void leave_context() {}

  virtual NativeHandle handle_of(Stream &stream) = 0;
  /// Null if the native stream is not of this device's context.
  virtual std::unique_ptr<Stream> adopt_stream(NativeHandle stream) = 0;
  /// What `no_immediate_command_list` asks for. Null where that is an ordinary stream.
  virtual std::unique_ptr<Stream> create_batching_stream(Priority) { return nullptr; }
  /// A ticket that covers all that is on the native stream, whoever put it there.
  virtual Ticket count_native_work(Stream &stream) = 0;

  /// A native event that completes no sooner than `ticket`. It lasts as long as the stream.
  virtual NativeHandle event_for(Stream &stream, Ticket ticket) = 0;
  /// For an event of no queue. It may be null.
  virtual NativeHandle completed_event() { return 0; }
  /// A ticket of a new stream that completes after the native event, and whose `event_for` is that
  /// event. A back end that needs the event to exist holds `owner` for as long.
  virtual Ticket adopt_event(Stream &stream, NativeHandle event, std::shared_ptr<void> owner) = 0;
  /// In place of `let_go`, for an adopted event that commands still depend on.
  virtual void relay_event(Stream &stream) { let_go(stream); }
  /// The user may now destroy the stream or the event that `stream` adopted, unless it is an event
  /// that has yet to complete. `stream` must go on working without it.
  virtual void let_go(Stream & /*stream*/) {}

  /// The bytes from `address` to the end of its allocation. Zero unless this device can use it.
  virtual std::size_t bytes_from(const void *address) = 0;
  /// The same for the native memory of a buffer.
  virtual std::size_t bytes_of(NativeHandle memory) {
    return bytes_from(reinterpret_cast<const void *>(memory));
  }
  // Both return null where a handle of such memory is its address.
  virtual std::unique_ptr<OpaqueMemory> adopt_opaque(NativeHandle, const MemoryShape &) {
    return nullptr;
  }
  virtual std::unique_ptr<OpaqueMemory> create_opaque(const MemoryShape &) { return nullptr; }

  /// A kernel of the `nd_range` kind, whose closure is a `NativeArguments`.
  virtual std::unique_ptr<Kernel> adopt_kernel(NativeHandle function) = 0;
  /// Negative if the API cannot tell.
  virtual int argument_count(NativeHandle /*function*/) { return -1; }
  virtual NativeHandle module_of(const Kernel &kernel) = 0;
  virtual NativeHandle function_of(const Kernel &kernel) = 0;

  /// Null unless the device can build any compiler's SPIR-V.
  virtual SpirvModules *spirv_modules() { return nullptr; }
};

} // namespace scythe::backend
