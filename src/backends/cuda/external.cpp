// Vulkan's memory and semaphores.

#include "backends/cuda/array.hpp"
#include "backends/cuda/driver_external.hpp"
#include "backends/cuda/facets.hpp"
#include "backends/cuda/stream_command.hpp"

#include <bit>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace scythe::backend::cuda {
namespace {

bool is_same_file(int one, int other) {
  struct stat first{};
  struct stat second{};
  return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

[[noreturn]] void refuse(const std::string &what, Result result) {
  if (result == Result::out_of_memory)
    fail(result, "import or map");
  throw Error(Error::Kind::invalid, what + ": " + describe(result));
}

/// Gives the driver a copy of the descriptor. It closes that on success and on some failures.
template <typename Handle, typename Request>
Handle *import_file(Result (*import)(Handle **, const Request *), Request request, int descriptor,
                    const char *what) {
  const int copy = request.file.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (copy < 0)
    throw Error(Error::Kind::runtime, "the process has no file descriptor to spare for an import");
  Handle *handle = nullptr;
  const Result result = import(&handle, &request);
  if (result == Result::success)
    return handle;
  if (is_same_file(copy, descriptor))
    close(copy);
  refuse("file descriptor " + std::to_string(descriptor) + " is not " + what +
             " that Vulkan exported on this NVIDIA GPU",
         result);
}

class ImportedMemory final : public ExternalMemory {
public:
  /// An import takes any size, and only a mapping finds the end. Some memory maps only as an image.
  ImportedMemory(Context &context, ExternalMemoryHandle handle, std::size_t bytes)
      : context_(context), handle_(handle), last_byte_(try_map(bytes - 1, 1)) {
    if (!last_byte_ && try_map(0, 1))
      throw Error(Error::Kind::invalid, "the memory behind the file descriptor is too small for " +
                                            std::to_string(bytes) + " bytes");
  }
  ~ImportedMemory() override { context_.enter_to_release(); }

  std::shared_ptr<void> map_buffer(std::size_t offset, std::size_t bytes) override {
    std::shared_ptr<void> buffer = try_map(offset, bytes);
    if (!buffer)
      throw Error(Error::Kind::runtime, "the NVIDIA driver cannot map " + std::to_string(bytes) +
                                            " bytes of this external memory as a buffer");
    return buffer;
  }

  std::unique_ptr<ImageMemory> map_image(std::size_t offset, const ImageShape &shape) override {
    context_.enter();
    MipmapMapping request{offset, describe_array(shape), std::max(shape.levels, 1U)};
    // Vulkan leaves room in each layer for a whole chain of levels, and CUDA only for those it has.
    if (shape.layers > 1 && shape.levels > 1)
      request.levels = std::bit_width(std::ranges::max(shape.size));
    MipmapHandle mipmap = nullptr;
    if (const Result result = driver().external_map_mipmap(&mipmap, handle_.get(), &request);
        result != Result::success)
      refuse("the image does not fit in the external memory at offset " + std::to_string(offset) +
                 ", or cannot start there",
             result);
    return std::make_unique<Array>(context_, shape, OwnedMipmap(mipmap));
  }

private:
  std::shared_ptr<void> try_map(std::size_t offset, std::size_t bytes) {
    context_.enter();
    Address start = 0;
    const BufferMapping request{offset, bytes};
    if (driver().external_map_buffer(&start, handle_.get(), &request) != Result::success)
      return nullptr;
    return {reinterpret_cast<void *>(start), [&context = context_](void *mapped) {
              if (context.enter_to_release())
                check_release(driver().free_device(to_address(mapped)), "unmap external memory");
            }};
  }

  Context &context_;
  std::unique_ptr<OpaqueExternalMemory, Release<&Driver::external_destroy>> handle_;
  /// Kept, because unmapping waits for the GPU.
  std::shared_ptr<void> last_byte_;
};

class ImportedSemaphore final : public ExternalSemaphore {
public:
  ImportedSemaphore(Context &context, SemaphoreHandle handle)
      : context_(context), handle_(handle) {}
  ~ImportedSemaphore() override { context_.enter_to_release(); }

  FacetWork command(SemaphoreUse use, std::uint64_t value) override {
    return std::make_shared<Use>(std::static_pointer_cast<ImportedSemaphore>(shared_from_this()),
                                 use, value);
  }

private:
  class Use final : public StreamCommand {
  public:
    Use(std::shared_ptr<ImportedSemaphore> semaphore, SemaphoreUse use, std::uint64_t value)
        : semaphore_(std::move(semaphore)), use_(use), value_{value} {}

    void enqueue(StreamHandle stream) const override {
      SemaphoreHandle handle = semaphore_->handle_.get();
      if (use_ == SemaphoreUse::wait)
        check(driver().semaphore_wait(&handle, &value_, 1, stream), "wait for a semaphore");
      else
        check(driver().semaphore_signal(&handle, &value_, 1, stream), "signal a semaphore");
    }

  private:
    std::shared_ptr<ImportedSemaphore> semaphore_;
    SemaphoreUse use_;
    SemaphoreValue value_;
  };

  Context &context_;
  std::unique_ptr<OpaqueSemaphore, Release<&Driver::semaphore_destroy>> handle_;
};

class CudaExternal final : public External {
public:
  explicit CudaExternal(Context &context) : context_(context) {}

  std::unique_ptr<ExternalMemory> import_memory(int descriptor, std::size_t bytes,
                                                bool is_dedicated) override {
    context_.enter();
    const MemoryImport request{
        {external_opaque_file}, bytes, is_dedicated ? external_memory_dedicated : 0};
    return std::make_unique<ImportedMemory>(
        context_, import_file(driver().external_import, request, descriptor, "memory"), bytes);
  }

  std::shared_ptr<ExternalSemaphore> import_semaphore(int descriptor, bool is_timeline) override {
    context_.enter();
    const SemaphoreImport request{{is_timeline ? external_timeline_file : external_opaque_file}};
    return std::make_shared<ImportedSemaphore>(
        context_, import_file(driver().semaphore_import, request, descriptor, "a semaphore"));
  }

private:
  Context &context_;
};

} // namespace

std::unique_ptr<External> make_external(Context &context) {
  return std::make_unique<CudaExternal>(context);
}

} // namespace scythe::backend::cuda
