#include "backends/cuda/facets.hpp"

#include <set>

namespace scythe::backend::cuda {
namespace {

/// The bits of `mem_advise`'s argument, as DPC++ numbers them.
constexpr struct {
  int bit;
  Advice advice;
  bool is_for_host;
} advice_bits[] = {
    {1, Advice::set_read_mostly, false},        {2, Advice::unset_read_mostly, false},
    {3, Advice::set_preferred_location, false}, {4, Advice::unset_preferred_location, false},
    {9, Advice::set_accessed_by, false},        {10, Advice::unset_accessed_by, false},
    {11, Advice::set_accessed_by, true},        {12, Advice::unset_accessed_by, true},
    {13, Advice::set_preferred_location, true}, {14, Advice::unset_preferred_location, true},
};

/// Bit 0 asks for the defaults, which these bits restore.
constexpr int all_unset = 1 << 2 | 1 << 4 | 1 << 10 | 1 << 12;

class CudaMemoryHints final : public MemoryHints {
public:
  explicit CudaMemoryHints(Context &context) : context_(context) {}

  void pin(const void *address, std::size_t bytes) override {
    context_.enter();
    const std::lock_guard lock(mutex_);
    if (driver().pin(const_cast<void *>(address), bytes, host_memory_portable) == Result::success)
      pinned_.insert(address);
  }

  void unpin(const void *address) override {
    const std::lock_guard lock(mutex_);
    if (pinned_.erase(address) != 0 && context_.enter_to_release())
      check_release(driver().unpin(const_cast<void *>(address)), "unpin memory");
  }

  void advise(const void *address, std::size_t bytes, int advice) override {
    context_.enter();
    const int wanted = (advice & 1) != 0 ? all_unset : advice;
    for (const auto &row : advice_bits)
      if ((wanted >> row.bit & 1) != 0)
        driver().advise(to_address(address), bytes, row.advice,
                        row.is_for_host ? host_as_device : context_.device());
  }

private:
  Context &context_;
  std::mutex mutex_;
  /// What others have pinned is theirs to release.
  std::set<const void *> pinned_;
};

} // namespace

std::unique_ptr<MemoryHints> make_memory_hints(Context &context) {
  return std::make_unique<CudaMemoryHints>(context);
}

} // namespace scythe::backend::cuda
