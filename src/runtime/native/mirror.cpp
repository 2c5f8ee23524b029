#include "runtime/native/mirror.hpp"

#include "runtime/errors.hpp"

namespace scythe::runtime {

backend::MemoryShape native_shape_of(const sycl::detail::ImageLayout &layout) {
  const abi::ImageView &view = layout.view;
  if (layout.span_bytes() != layout.size() * view.format.bytes())
    fail(errc::feature_not_supported, "an image with a pitch has no native image; leave that out");
  const bool is_srgb = view.format.type == abi::ChannelType::srgb8;
  return {layout.span_bytes(),
          static_cast<std::uint32_t>(layout.dimensions),
          {view.width, view.height, view.depth},
          static_cast<std::uint32_t>(layout.order),
          static_cast<std::uint32_t>(is_srgb ? abi::ChannelType::unorm8 : view.format.type),
          std::to_array(layout.channels.channel_of_component)};
}

std::shared_ptr<Mirror> Mirror::of(Storage &storage, Device &device,
                                   const backend::MemoryShape &shape) {
  const std::lock_guard lock(storage.mirror_mutex);
  for (const auto &mirror : storage.mirrors)
    if (&mirror->device_ == &device)
      return mirror;
  auto memory = call_backend([&] { return device.driver().interop()->create_opaque(shape); });
  if (!memory)
    return nullptr;
  return storage.mirrors.emplace_back(
      std::make_shared<Mirror>(device, std::move(memory), shape.bytes));
}

Operation Mirror::transfer(Direction direction, Storage &storage, Lane &lane) const {
  void *replica = storage.replicas().address_at(place_for(device_));
  return {NativeCommand{[=, memory = memory_, &stream = lane.stream()] {
            if (direction == Direction::to_replica)
              memory->copy_to(replica, stream);
            else
              memory->copy_from(replica, stream);
          }},
          {}};
}

void Mirror::load(Storage &storage, Lane &lane, Event available) {
  arrival_ = lane.submit(copy_to_replica(storage, lane), {std::move(available)}, Sequence::aside);
  storage.record({.region = whole_, .writes = true}, place_for(device_), arrival_);
  version_ = storage.version();
}

Event Mirror::update(Storage &storage, Lane &lane) {
  if (version_ != storage.version()) {
    const Use use{.region = whole_};
    Events earlier{arrival_};
    storage.prepare(use, place_for(device_), &lane, earlier);
    arrival_ = lane.submit(copy_from_replica(storage, lane), std::move(earlier), Sequence::aside);
    storage.record(use, place_for(device_), arrival_);
    version_ = storage.version();
  }
  return arrival_;
}

} // namespace scythe::runtime
