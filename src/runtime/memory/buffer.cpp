#include "runtime/memory/buffer.hpp"

#include "runtime/errors.hpp"
#include "runtime/native/mirror.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"

#include <sycl/properties.hpp>

#include <cstring>

namespace scythe::runtime {
namespace {

namespace property = sycl::property;

/// An image is a buffer with properties of its own.
bool must_use_source(const sycl::property_list &given) {
  return given.has_property<property::buffer::use_host_ptr>() ||
         given.has_property<property::image::use_host_ptr>();
}

std::unique_lock<std::mutex> lock_source(const sycl::property_list &given) {
  if (given.has_property<property::buffer::use_mutex>())
    return std::unique_lock(*given.get_property<property::buffer::use_mutex>().get_mutex_ptr());
  if (given.has_property<property::image::use_mutex>())
    return std::unique_lock(*given.get_property<property::image::use_mutex>().get_mutex_ptr());
  return {};
}

/// Returns the lane of one of them, or null.
std::shared_ptr<Lane> wait_for_users(Storage &storage, Region region) {
  auto lock = Storage::lock_all();
  const Events users = storage.users(region);
  lock.unlock();
  std::shared_ptr<Lane> lane;
  for (const Event &user : users) {
    user.wait();
    if (user.source && user.source->lane() != nullptr)
      lane = user.source->lane()->shared_from_this();
  }
  return lane;
}

} // namespace

Buffer::Buffer(std::size_t bytes, sycl::detail::BufferSource source, sycl::property_list properties)
    : region_{0, bytes}, properties_(std::move(properties)),
      borrows_memory_(source.data != nullptr) {
  if (source.data != nullptr && source.is_writable) {
    receiver_ = [origin = const_cast<void *>(source.data), bytes](const void *contents) {
      if (contents != origin)
        std::memcpy(origin, contents, bytes);
    };
  }
  storage_ = std::make_shared<Storage>(bytes, std::move(source));
}

Buffer::Buffer(std::shared_ptr<Buffer> parent, Region region)
    : parent_(std::move(parent)), region_(region), properties_(parent_->properties_),
      storage_(parent_->storage_) {}

Buffer::~Buffer() {
  if (is_forked_child())
    return;
  print_errors_of("while destroying a buffer", [this] {
    try {
      finish();
    } catch (...) {
      const std::shared_ptr<Lane> lane = wait_for_users(*storage_, region_);
      if (lane == nullptr || is_exiting())
        throw;
      lane->report(std::current_exception());
    }
  });
}

void Buffer::set_final_data(Receiver receiver) {
  receiver_ = std::move(receiver);
  spare_source();
}

void Buffer::set_write_back(bool enabled) {
  writes_back_ = enabled;
  if (!enabled)
    spare_source();
}

void Buffer::spare_source() {
  if (!is_sub_buffer() && !must_use_source(properties_))
    storage_->replicas().spare_source();
}

void Buffer::bring_to(Lane &lane) {
  const Use use{.region = region_, .writes = true};
  const Place place = place_for(lane.device());
  auto lock = Storage::lock_all();
  Events earlier;
  storage_->prepare(use, place, &lane, earlier);
  const Event arrival = lane.submit({}, std::move(earlier), Sequence::aside);
  storage_->record(use, place, arrival);
  lock.unlock();
  arrival.wait();
}

void Buffer::adopt(std::uintptr_t memory, std::shared_ptr<Mirror> mirror,
                   std::shared_ptr<Lane> lane, Event available) {
  const auto lock = Storage::lock_all();
  if (mirror) {
    mirror->load(*storage_, *lane, std::move(available));
    storage_->origin = storage_->mirrors.emplace_back(std::move(mirror));
  } else {
    storage_->replicas().borrow(&lane->device(), reinterpret_cast<void *>(memory));
    storage_->record({.region = region_, .writes = true}, &lane->device(),
                     lane->submit({}, {std::move(available)}, Sequence::aside));
  }
  lender_ = std::move(lane);
}

void Buffer::return_to_lender() {
  if (!storage_->origin)
    return bring_to(*lender_);
  auto lock = Storage::lock_all();
  const std::shared_ptr<Mirror> origin = std::move(storage_->origin);
  origin->update(*storage_, *lender_);
  lock.unlock();
  wait_for_users(*storage_, region_);
}

void Buffer::finish() {
  if (lender_)
    return_to_lender();
  auto lock = Storage::lock_all();
  const bool delivers = writes_back_ && receiver_ && storage_->was_written();
  Events pending;
  if (delivers || borrows_memory_)
    storage_->prepare({.region = region_, .needs_contents = delivers, .writes = true}, host_place,
                      nullptr, pending);
  lock.unlock();

  for (const Event &event : pending)
    event.wait();
  if (!delivers)
    return;
  lock = lock_source(properties_);
  receiver_(storage_->replicas().address_at(host_place) + region_.offset);
}

} // namespace scythe::runtime
