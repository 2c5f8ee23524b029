#include "backends/cpu/virtual_memory.hpp"

#include "backends/cpu/limits.hpp"
#include "backends/cpu/machine.hpp"
#include "backends/cpu/memory.hpp"

#include <sys/mman.h>

#include <system_error>

namespace scythe::backend::cpu {
namespace {

constexpr int vacant = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

void *pointer_to(std::uintptr_t address) { return reinterpret_cast<void *>(address); }

void require(bool has_worked, const char *action, std::size_t bytes, int cause = errno) {
  if (!has_worked)
    throw Error(Error::Kind::memory_allocation,
                "cannot " + std::string(action) + ' ' + std::to_string(bytes) +
                    " bytes on the CPU: " + std::generic_category().message(cause));
}

/// A shared mapping that nobody uses, of which `mremap` makes views. Unlike a memory file, it
/// takes none of the process's few descriptors.
class SharedPages final : public PhysicalMemory {
public:
  explicit SharedPages(std::size_t bytes)
      : bytes_(bytes), start_(mmap(nullptr, bytes, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    require(start_ != MAP_FAILED, "allocate", bytes);
  }
  SharedPages(const SharedPages &) = delete;
  SharedPages &operator=(const SharedPages &) = delete;
  ~SharedPages() override { munmap(start_, bytes_); }

  void map(std::uintptr_t start, std::size_t bytes, std::size_t offset) override {
    const void *view = mremap(static_cast<std::byte *>(start_) + offset, 0, bytes,
                              MREMAP_MAYMOVE | MREMAP_FIXED, pointer_to(start));
    require(view != MAP_FAILED, "map", bytes);
  }

private:
  std::size_t bytes_;
  void *start_;
};

class AddressSpace final : public VirtualMemory {
public:
  std::size_t least_granularity() override { return page_bytes; }
  std::size_t best_granularity() override { return huge_page_bytes; }

  std::uintptr_t reserve(std::uintptr_t wish, std::size_t bytes) override {
    if (wish != 0) {
      void *granted = mmap(pointer_to(wish), bytes, PROT_NONE, vacant, -1, 0);
      if (granted == pointer_to(wish))
        return wish;
      if (granted != MAP_FAILED)
        munmap(granted, bytes);
    }
    const void *start = map_aligned(bytes, huge_page_bytes, PROT_NONE, vacant);
    require(start != nullptr, "reserve", bytes);
    return reinterpret_cast<std::uintptr_t>(start);
  }

  void release(std::uintptr_t start, std::size_t bytes) override {
    munmap(pointer_to(start), bytes);
  }

  std::unique_ptr<PhysicalMemory> create(std::size_t bytes) override {
    // Linux might promise more, and then kill the process for using it.
    require(bytes <= usable_memory_bytes(), "allocate", bytes, ENOMEM);
    return std::make_unique<SharedPages>(bytes);
  }

  void protect(std::uintptr_t start, std::size_t bytes, Protection protection) override {
    constexpr int rights[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    const int result = mprotect(pointer_to(start), bytes, rights[static_cast<int>(protection)]);
    require(result == 0, "protect", bytes);
  }

  void unmap(std::uintptr_t start, std::size_t bytes) override {
    const void *hole = mmap(pointer_to(start), bytes, PROT_NONE, vacant | MAP_FIXED, -1, 0);
    require(hole != MAP_FAILED, "unmap", bytes);
  }
};

} // namespace

VirtualMemory &address_space() {
  static VirtualMemory &space = *new AddressSpace;
  return space;
}

} // namespace scythe::backend::cpu
