#include "runtime/memory/replicas.hpp"

#include "runtime/errors.hpp"
#include "support/host_memory.hpp"

#include <cstring>

namespace scythe::runtime {
namespace {

constexpr std::size_t least_alignment = 128;

std::shared_ptr<void> allocate_on_host(std::size_t bytes, std::size_t alignment) {
  if (exceeds_host_memory(bytes))
    return nullptr;
  const std::align_val_t aligned{alignment};
  return {::operator new(bytes, aligned, std::nothrow),
          [aligned](void *memory) { ::operator delete(memory, aligned); }};
}

} // namespace

Replicas::~Replicas() {
  print_errors_of("while destroying a buffer", [this] {
    for (const auto &[place, address] : addresses_)
      if (place != host_place && place != lender_)
        place->driver().deallocate(backend::MemoryKind::device, address, bytes_);
  });
}

std::byte *Replicas::address_at(Place place) {
  if (bytes_ == 0)
    return nullptr;
  const std::lock_guard lock(mutex_);
  if (const auto known = addresses_.find(place); known != addresses_.end())
    return static_cast<std::byte *>(known->second);

  void *address = place == host_place ? make_host_replica() : call_backend([&] {
    return place->driver().allocate(backend::MemoryKind::device, bytes_,
                                    std::max(source_.alignment, least_alignment));
  });
  if (address == nullptr)
    fail(errc::memory_allocation, place == host_place ? "the host" : place->info().name,
         " has no room for a buffer of ", bytes_, " bytes");
  addresses_.emplace(place, address);
  return static_cast<std::byte *>(address);
}

bool Replicas::has(Place place) {
  const std::lock_guard lock(mutex_);
  return addresses_.contains(place);
}

void Replicas::borrow(Place place, void *address) {
  const std::lock_guard lock(mutex_);
  addresses_.emplace(place, address);
  lender_ = place;
}

void *Replicas::make_host_replica() {
  // Only an image's source can be misaligned, since it has no type.
  const bool is_aligned = reinterpret_cast<std::uintptr_t>(source_.data) % source_.alignment == 0;
  if (source_.data != nullptr && is_aligned && (source_.is_writable || source_.is_constant))
    return const_cast<void *>(source_.data);

  own_host_memory_ = source_.allocate
                         ? source_.allocate()
                         : allocate_on_host(bytes_, std::max(source_.alignment, least_alignment));
  if (own_host_memory_ && source_.data != nullptr)
    std::memcpy(own_host_memory_.get(), source_.data, bytes_);
  return own_host_memory_.get();
}

void Replicas::spare_source() {
  const std::lock_guard lock(mutex_);
  source_.is_writable = false;
}

} // namespace scythe::runtime
