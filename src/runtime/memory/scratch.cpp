#include "runtime/memory/scratch.hpp"

#include "runtime/errors.hpp"
#include "runtime/process/fork.hpp"

namespace scythe::runtime {

using backend::MemoryKind;

Scratch::~Scratch() {
  if (blocks_.empty() || is_forked_child())
    return;
  print_errors_of("while destroying a queue", [this] {
    Events users = lane_.held_back();
    users.push_back(lane_.issued());
    run_after(std::move(users), [&driver = lane_.device().driver(), blocks = std::move(blocks_),
                                 sources = std::move(copies_)] {
      for (const Block &block : blocks)
        driver.deallocate(MemoryKind::device, block.address, block.bytes);
    });
  });
}

Scratch::Block Scratch::allocate(std::size_t bytes) {
  void *address = call_backend(
      [&] { return lane_.device().driver().allocate(MemoryKind::device, bytes, zeroed_bytes); });
  if (address == nullptr)
    fail(errc::memory_allocation, lane_.device().info().name, " has no room for the ", bytes,
         " bytes of working memory that a kernel needs");
  return blocks_.emplace_back(Block{address, bytes});
}

void *Scratch::get(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (shared_.address == nullptr || shared_.bytes < bytes) {
    constexpr std::size_t first_size = std::size_t{64} << 10;
    constexpr std::byte zero[1] = {};
    const Block larger = allocate(std::max({bytes, first_size, 2 * shared_.bytes}));
    lane_.issue({Fill{larger.address, zeroed_bytes}, zero});
    shared_ = larger;
  }
  return shared_.address;
}

const void *Scratch::copy_of(std::span<const std::byte> content) {
  const std::lock_guard lock(mutex_);
  auto &[source, address] = *copies_.try_emplace({content.begin(), content.end()}).first;
  if (address == nullptr) {
    void *copy = allocate(source.size()).address;
    lane_.issue({Copy{copy, source.data(), source.size()}, {}});
    address = copy;
  }
  return address;
}

} // namespace scythe::runtime
