#include "backends/cuda/facets.hpp"

namespace scythe::backend::cuda {
namespace {

/// The driver maps and protects an allocation only as a whole, so each granule is one.
class Granules final : public PhysicalMemory {
public:
  Granules(Context &context, std::size_t granule) : context_(context), granule_(granule) {}
  Granules(const Granules &) = delete;
  Granules &operator=(const Granules &) = delete;

  ~Granules() override {
    if (context_.enter_to_release())
      for (const PhysicalHandle handle : handles_)
        check_release(driver().physical_release(handle), "free physical memory");
  }

  void grow(const PhysicalProperties &properties) {
    PhysicalHandle handle = 0;
    check(driver().physical_create(&handle, granule_, &properties, 0), "allocate physical memory");
    handles_.push_back(handle);
  }

  void map(std::uintptr_t start, std::size_t bytes, std::size_t offset) override {
    context_.enter();
    for (std::size_t done = 0; done < bytes; done += granule_) {
      const Result result =
          driver().range_map(start + done, granule_, 0, handles_[(offset + done) / granule_], 0);
      if (result != Result::success && done != 0)
        driver().range_unmap(start, done);
      check(result, "map physical memory");
    }
  }

private:
  Context &context_;
  std::size_t granule_;
  std::vector<PhysicalHandle> handles_;
};

class CudaVirtualMemory final : public VirtualMemory {
public:
  explicit CudaVirtualMemory(Context &context)
      : context_(context), properties_{.location = {.device = context.device()}} {}

  std::size_t least_granularity() override { return granularity(Granularity::minimum); }
  std::size_t best_granularity() override { return granularity(Granularity::recommended); }

  std::uintptr_t reserve(std::uintptr_t wish, std::size_t bytes) override {
    Address start = 0;
    const std::size_t alignment = least_granularity();
    const Result result = driver().range_reserve(&start, bytes, alignment, wish, 0);
    if (result != Result::success && wish != 0)
      return reserve(0, bytes);
    // The arguments are sound, so this is how the driver refuses a size.
    check(result == Result::invalid_value ? Result::out_of_memory : result, "reserve addresses");
    return start;
  }

  void release(std::uintptr_t start, std::size_t bytes) override {
    if (context_.enter_to_release())
      check(driver().range_release(start, bytes), "release addresses");
  }

  std::unique_ptr<PhysicalMemory> create(std::size_t bytes) override {
    const std::size_t granule = least_granularity();
    if (bytes > context_.free_bytes())
      fail(Result::out_of_memory, "allocate physical memory");
    auto granules = std::make_unique<Granules>(context_, granule);
    for (std::size_t done = 0; done < bytes; done += granule)
      granules->grow(properties_);
    return granules;
  }

  void protect(std::uintptr_t start, std::size_t bytes, Protection protection) override {
    using enum AccessRights;
    constexpr AccessRights rights[] = {none, read, read_write};
    const AccessDescription access{properties_.location, rights[static_cast<int>(protection)]};
    context_.enter();
    check(driver().range_protect(start, bytes, &access, 1), "set an access mode");
  }

  void unmap(std::uintptr_t start, std::size_t bytes) override {
    if (context_.enter_to_release())
      check(driver().range_unmap(start, bytes), "unmap memory");
  }

private:
  /// Also enters the context.
  std::size_t granularity(Granularity kind) {
    context_.enter();
    std::size_t bytes = 0;
    check(driver().granularity(&bytes, &properties_, kind), "read the granularity of memory");
    return bytes;
  }

  Context &context_;
  PhysicalProperties properties_;
};

} // namespace

std::unique_ptr<VirtualMemory> make_virtual_memory(Context &context) {
  return std::make_unique<CudaVirtualMemory>(context);
}

} // namespace scythe::backend::cuda
