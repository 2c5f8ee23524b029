// A native context that the user made. Twins of the devices do the work in it, so that streams,
// memory and kernels need know nothing of contexts.
#pragma once

#include "runtime/native/object.hpp"

#include <map>

namespace scythe::runtime {

class NativeContext {
public:
  /// Throws unless every device can work in it.
  NativeContext(backend::NativeHandle handle, Ownership ownership,
                const std::vector<Device *> &devices);
  /// Waits for the work in it, and takes away the contents of buffers that are there.
  ~NativeContext();

  Device &twin_of(Device &device);

private:
  const backend::NativeHandle handle_;
  std::mutex mutex_;
  std::map<Device *, Device *> twins_;
  std::unique_ptr<NativeObject> object_;
};

} // namespace scythe::runtime
