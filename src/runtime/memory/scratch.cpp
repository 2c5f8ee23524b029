#include "runtime/memory/scratch.hpp"

#include "runtime/errors.hpp"

namespace scythe::runtime {

using backend::MemoryKind;

Scratch::~Scratch() {
  if (blocks_.empty())
    return;
  print_errors_of("while destroying a queue", [this] {
    Events users = lane_.held_back();
    users.push_back(lane_.issued());
    run_after(std::move(users), [&driver = lane_.device().driver(), blocks = std::move(blocks_)] {
      for (const Block &block : blocks)
        driver.deallocate(MemoryKind::device, block.address, block.bytes);
    });
  });
}

void *Scratch::get(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!blocks_.empty() && blocks_.back().bytes >= bytes)
    return blocks_.back().address;

  constexpr std::size_t first_size = std::size_t{64} << 10;
  const std::size_t size = std::max(bytes, blocks_.empty() ? first_size : 2 * blocks_.back().bytes);
  void *address = call_backend(
      [&] { return lane_.device().driver().allocate(MemoryKind::device, size, zeroed_bytes); });
  if (address == nullptr)
    fail(errc::memory_allocation, lane_.device().info().name, " has no room for the ", bytes,
         " bytes that a reduction needs");
  blocks_.push_back({address, size});

  constexpr std::byte zero[1] = {};
  lane_.issue({Fill{address, zeroed_bytes}, zero});
  return address;
}

} // namespace scythe::runtime
