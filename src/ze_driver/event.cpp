#include "ze_driver/event.hpp"

#include "ze_driver/command_list.hpp"

namespace scythe::ze {
namespace {

/// One for all signals, since few threads wait at a time.
struct Monitor {
  std::mutex mutex;
  std::condition_variable change;
};

template <typename Change> void announce(Change change) {
  Monitor &monitor = immortal<Monitor>();
  std::unique_lock lock(monitor.mutex);
  change();
  lock.unlock();
  monitor.change.notify_all();
}

bool await(std::uint64_t nanoseconds, const auto &is_over) {
  Monitor &monitor = immortal<Monitor>();
  std::unique_lock lock(monitor.mutex);
  return wait_for(monitor.change, lock, nanoseconds, is_over);
}

} // namespace

void Signal::set(ze_result_t outcome, std::uint64_t start, std::uint64_t end) {
  announce([&] {
    times_ = {start, end};
    state_ = outcome;
  });
}

ze_result_t Signal::wait(std::uint64_t nanoseconds) {
  ze_result_t seen = state_;
  if (seen == ZE_RESULT_NOT_READY)
    await(nanoseconds, [&] { return (seen = state_) != ZE_RESULT_NOT_READY; });
  return seen;
}

bool Signal::wait_unless(const std::atomic<bool> &is_abandoned) {
  bool is_set = false;
  await(UINT64_MAX, [&] {
    is_set = state_ != ZE_RESULT_NOT_READY;
    return is_set || is_abandoned;
  });
  return is_set;
}

void Signal::abandon(std::atomic<bool> &is_abandoned) {
  announce([&] { is_abandoned = true; });
}

ze_kernel_timestamp_result_t Signal::times() {
  const std::lock_guard lock(immortal<Monitor>().mutex);
  return {times_, times_};
}

namespace {

struct EventPool {
  using Handle = ze_event_pool_handle_t;
  std::uint32_t size;
};

void create_pool(ze_context_handle_t handle, const ze_event_pool_desc_t *description,
                 std::uint32_t count, ze_device_handle_t *devices, ze_event_pool_handle_t *pool) {
  const auto context = find<Context>(handle);
  demand(required(description).count != 0 && (count == 0 || devices != nullptr),
         ZE_RESULT_ERROR_INVALID_SIZE);
  demand((description->flags & ZE_EVENT_POOL_FLAG_IPC) == 0, ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
         "events cannot be shared with other processes");
  for (ze_device_handle_t device : std::span(devices, count))
    context->member(device);
  create<EventPool>(pool, description->count);
}

void create_event(ze_event_pool_handle_t pool, const ze_event_desc_t *description,
                  ze_event_handle_t *event) {
  const std::uint32_t size = find<EventPool>(pool)->size;
  demand(required(description).index < size, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the event's index is beyond its pool");
  create<Event>(event);
}

void create_fence(ze_command_queue_handle_t queue, const ze_fence_desc_t *description,
                  ze_fence_handle_t *fence) {
  find<Queue>(queue);
  const bool is_set = (required(description).flags & ZE_FENCE_FLAG_SIGNALED) != 0;
  create<Fence>(fence);
  if (is_set)
    find<Fence>(*fence)->set(ZE_RESULT_SUCCESS, 0, 0);
}

void set_event(ze_event_handle_t event) {
  const std::uint64_t moment = now();
  find<Event>(event)->set(ZE_RESULT_SUCCESS, moment, moment);
}

template <typename T> void reset(typename T::Handle handle) { find<T>(handle)->reset(); }

template <typename T> ze_result_t query(typename T::Handle handle) {
  return find<T>(handle)->state();
}

template <typename T> ze_result_t wait(typename T::Handle handle, std::uint64_t nanoseconds) {
  return find<T>(handle)->wait(nanoseconds);
}

ze_result_t get_times(ze_event_handle_t handle, ze_kernel_timestamp_result_t *times) {
  const auto event = find<Event>(handle);
  const ze_result_t state = event->state();
  if (state == ZE_RESULT_SUCCESS)
    required(times) = event->times();
  return state;
}

} // namespace

void fill(ze_event_pool_dditable_t &table) {
  table.pfnCreate = entry<create_pool>;
  table.pfnDestroy = destroy_entry<EventPool>;
}

void fill(ze_event_dditable_t &table) {
  table.pfnCreate = entry<create_event>;
  table.pfnDestroy = destroy_entry<Event>;
  table.pfnHostSignal = entry<set_event>;
  table.pfnHostSynchronize = entry<wait<Event>>;
  table.pfnQueryStatus = entry<query<Event>>;
  table.pfnHostReset = entry<reset<Event>>;
  table.pfnQueryKernelTimestamp = entry<get_times>;
}

void fill(ze_fence_dditable_t &table) {
  table.pfnCreate = entry<create_fence>;
  table.pfnDestroy = destroy_entry<Fence>;
  table.pfnHostSynchronize = entry<wait<Fence>>;
  table.pfnQueryStatus = entry<query<Fence>>;
  table.pfnReset = entry<reset<Fence>>;
}

} // namespace scythe::ze
