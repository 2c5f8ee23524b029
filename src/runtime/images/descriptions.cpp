#include "runtime/images/descriptions.hpp"

#include <cstring>

namespace scythe::runtime {
namespace {

constexpr std::size_t alignment = alignof(abi::ImageDescription);

/// So many slots always rest. A handle's spare bits count the uses of its slot, so a value comes
/// back only after `alignment` times as many others.
constexpr std::size_t resting_slots = 256;

} // namespace

class Descriptions::Slot final : public backend::ImageHandle {
public:
  Slot(std::mutex &mutex, FreeSlots &home) : mutex_(mutex), home_(home) {
    bits = home.front();
    home.pop_front();
  }
  ~Slot() override {
    const std::lock_guard lock(mutex_);
    home_.push_back(address() + (bits + 1) % alignment);
  }

  std::uint64_t address() const { return bits - bits % alignment; }

private:
  std::mutex &mutex_;
  FreeSlots &home_;
};

std::unique_ptr<backend::ImageHandle> Descriptions::publish(abi::ImageDescription description) {
  abi::prepare_description(description);
  const std::size_t bytes =
      offsetof(abi::ImageDescription, levels) + description.level_count * sizeof(abi::ImageView);
  // Declared before the lock, which its destructor takes.
  std::unique_ptr<Slot> slot;
  const std::lock_guard lock(mutex_);
  FreeSlots &slots = free_[description.level_count - 1];
  if (slots.size() <= resting_slots)
    grow(slots, (bytes + alignment - 1) / alignment * alignment);
  slot = std::make_unique<Slot>(mutex_, slots);
  write(reinterpret_cast<void *>(slot->address()), description, bytes);
  return slot;
}

void Descriptions::grow(FreeSlots &slots, std::size_t slot_bytes) {
  constexpr std::size_t count = 2 * resting_slots;
  void *block = device_.allocate(backend::MemoryKind::device, count * slot_bytes, alignment);
  if (block == nullptr)
    throw backend::Error(backend::Error::Kind::memory_allocation,
                         device_.info().name + " has no room for another image handle");
  blocks_.push_back(block);
  for (std::size_t index = 0; index < count; ++index)
    slots.push_back(reinterpret_cast<std::uintptr_t>(block) + index * slot_bytes);
}

void Descriptions::write(void *slot, const abi::ImageDescription &description, std::size_t bytes) {
  if (device_.info().type == backend::DeviceType::cpu && device_.info().shares_host_memory) {
    std::memcpy(slot, &description, bytes);
    return;
  }
  if (!stream_)
    stream_ = device_.create_stream();
  stream_->wait(stream_->copy(slot, &description, bytes));
  if (const std::vector<backend::Error> errors = stream_->take_errors(); !errors.empty())
    throw backend::Error(errors.front());
}

} // namespace scythe::runtime
