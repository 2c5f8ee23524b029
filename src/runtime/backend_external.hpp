// The facet of a device that imports another API's memory and semaphores. File descriptors are only
// lent to it, and the runtime has checked every argument that it can.
#pragma once

#include "runtime/backend_images.hpp"

namespace scythe::backend {

/// It outlives all that is mapped from it.
class ExternalMemory {
public:
  virtual ~ExternalMemory() = default;

  /// Device memory, which is unmapped with the last copy of the result.
  virtual std::shared_ptr<void> map_buffer(std::size_t offset, std::size_t bytes) = 0;
  /// Throws if the image, in the exporter's layout, does not fit.
  virtual std::unique_ptr<ImageMemory> map_image(std::size_t offset, const ImageShape &shape) = 0;
};

enum class SemaphoreUse { wait, signal };

/// It is destroyed only after its commands have completed.
class ExternalSemaphore : public std::enable_shared_from_this<ExternalSemaphore> {
public:
  virtual ~ExternalSemaphore() = default;

  /// A binary semaphore is given a `value` of 0.
  virtual FacetWork command(SemaphoreUse use, std::uint64_t value) = 0;
};

class External {
public:
  virtual ~External() = default;

  virtual std::unique_ptr<ExternalMemory> import_memory(int descriptor, std::size_t bytes,
                                                        bool is_dedicated) = 0;
  virtual std::shared_ptr<ExternalSemaphore> import_semaphore(int descriptor, bool is_timeline) = 0;
};

} // namespace scythe::backend
