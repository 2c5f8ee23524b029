#include "backends/cuda/context.hpp"

namespace scythe::backend::cuda {

Context::~Context() {
  if (!handle_)
    return;
  if (enter_to_release())
    release_pools();
  driver().context_release(device_);
}

ContextHandle Context::enter() {
  check(try_enter(), "start a context");
  return handle_;
}

Result Context::try_enter() noexcept {
  if (!handle_) [[unlikely]] {
    const std::lock_guard lock(mutex_);
    if (!handle_) {
      ContextHandle retained = nullptr;
      if (const Result result = driver().context_retain(&retained, device_);
          result != Result::success)
        return result;
      handle_ = retained;
    }
  }
  ContextHandle current = nullptr;
  driver().context_get(&current);
  return current == handle_ ? Result::success : driver().context_set(handle_);
}

Pool *Context::pool_of(MemoryKind kind) {
  if (kind == MemoryKind::shared)
    return nullptr;
  return kind == MemoryKind::host ? &host_pool_ : &device_pool_;
}

bool Context::release_pools() {
  const bool had_host_memory = host_pool_.release();
  return device_pool_.release() || had_host_memory;
}

std::size_t Context::free_bytes() {
  device_pool_.release();
  std::size_t free = 0;
  std::size_t total = 0;
  check(driver().memory_info(&free, &total), "read a device's free memory");
  return free;
}

OwnedStream create_stream(Priority priority) {
  int lowest = 0;
  int highest = 0;
  if (priority != Priority::normal)
    check(driver().stream_priorities(&lowest, &highest), "read the range of priorities");
  StreamHandle stream = nullptr;
  check(driver().stream_create(&stream, stream_non_blocking,
                               priority == Priority::high ? highest : lowest),
        "create a stream");
  return OwnedStream(stream);
}

OwnedEvent record_event(StreamHandle stream, unsigned flags) {
  EventHandle handle = nullptr;
  check(driver().event_create(&handle, flags), "create an event");
  OwnedEvent event(handle);
  check(driver().event_record(handle, stream), "record an event");
  return event;
}

} // namespace scythe::backend::cuda
