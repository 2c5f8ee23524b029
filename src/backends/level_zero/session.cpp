#include "backends/level_zero/session.hpp"

#include "runtime/immortal.hpp"
#include "runtime/process/fork.hpp"

#include <utility>

namespace scythe::backend::level_zero {
namespace {

constexpr std::uint32_t events_per_pool = 256;

struct Sessions {
  std::mutex mutex;
  std::vector<Session *> all;
  std::atomic<bool> has_exited = false;
};

} // namespace

Session::Session(Driver &driver, ze_device_handle_t device, ze_context_handle_t context)
    : driver(driver), device(device), adopted_context_(context) {
  using Group = ze_command_queue_group_properties_t;
  const auto groups =
      list_of([&](auto... list) { ze().DeviceGetCommandQueueGroupProperties(device, list...); },
              blank<Group>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES));
  const auto group = std::ranges::find_if(groups, [](const Group &each) {
    return (each.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) != 0;
  });
  if (group == groups.end())
    throw Error(Error::Kind::runtime, "it has no queue that runs kernels");
  ordinal = group - groups.begin();
  max_pattern_bytes = group->maxMemoryFillPatternSize;

  Sessions &sessions = runtime::immortal<Sessions>();
  const std::lock_guard lock(sessions.mutex);
  sessions.all.push_back(this);
}

ze_context_handle_t Session::context() {
  if (is_closed_)
    throw Error(Error::Kind::runtime, has_exited() ? "Level Zero has been shut down for the exit"
                                                   : "the Level Zero context has been destroyed");
  return adopted_context_ != nullptr ? adopted_context_ : driver.context();
}

bool Session::shares_context_with(const Session &other) const {
  return this == &other || (&driver == &other.driver && adopted_context_ == nullptr &&
                            other.adopted_context_ == nullptr);
}

void Session::enrol(Resource &resource, bool is_in_use) {
  const std::lock_guard lock(resource_mutex_);
  resources_.emplace(&resource, is_in_use);
}

void Session::withdraw(Resource &resource) {
  std::unique_lock lock(resource_mutex_);
  const bool is_open = resources_.erase(&resource) != 0;
  lock.unlock();
  if (is_open)
    resource.close();
}

void Session::close() {
  if (is_closed_)
    return;
  for (const std::lock_guard lock(resource_mutex_); !resources_.empty();)
    resources_.extract(resources_.begin()).key()->close();

  const std::lock_guard lock(mutex_);
  for (const auto &[address, is_in_use] : std::exchange(allocations_, {}))
    ze().MemFree.attempt(context(), address);
  for (ze_event_handle_t event : std::exchange(events_, {}))
    ze().EventDestroy.attempt(event);
  for (ze_event_pool_handle_t pool : std::exchange(pools_, {}))
    ze().EventPoolDestroy.attempt(pool);
  is_closed_ = true;
}

bool Session::is_in_use() {
  const auto is_used = [](const auto &entry) { return entry.second; };
  const std::scoped_lock lock(resource_mutex_, mutex_);
  return std::ranges::any_of(resources_, is_used) || std::ranges::any_of(allocations_, is_used);
}

bool Session::becomes_idle() {
  constexpr std::uint64_t patience = 1'000'000'000;
  const std::lock_guard lock(resource_mutex_);
  return std::ranges::all_of(resources_,
                             [](const auto &entry) { return entry.first->becomes_idle(patience); });
}

void Session::close_all_at_exit() {
  // It lacks the threads that would finish the work.
  if (runtime::is_forked_child())
    return;
  Sessions &sessions = runtime::immortal<Sessions>();
  const std::lock_guard lock(sessions.mutex);
  // A global that is destroyed later may still need what it has. But the validation layer is
  // destroyed next, and no call is safe from then on.
  if (!has_validation_layer() && std::ranges::any_of(sessions.all, &Session::is_in_use))
    return;
  if (!std::ranges::all_of(sessions.all, &Session::becomes_idle) || !shut_out_other_threads())
    return;
  for (Session *session : sessions.all)
    session->close();
  for (Session *session : sessions.all)
    session->driver.destroy_context();
  sessions.has_exited = true;
}

bool Session::has_exited() { return runtime::immortal<Sessions>().has_exited; }

void *Session::allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment) {
  const auto on_device = blank<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  const auto on_host = blank<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  void *address = nullptr;
  const ze_result_t result =
      kind == MemoryKind::host
          ? ze().MemAllocHost.attempt(context(), &on_host, bytes, alignment, &address)
      : kind == MemoryKind::device
          ? ze().MemAllocDevice.attempt(context(), &on_device, bytes, alignment, device, &address)
          : ze().MemAllocShared.attempt(context(), &on_device, &on_host, bytes, alignment, device,
                                        &address);
  if (result == ZE_RESULT_ERROR_UNSUPPORTED_SIZE ||
      result == ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT ||
      kind_of(result) == Error::Kind::memory_allocation)
    return nullptr;
  if (result != ZE_RESULT_SUCCESS)
    fail(result, "an allocation of Level Zero memory");
  const std::lock_guard lock(mutex_);
  allocations_.emplace(address, true);
  return address;
}

void Session::free(void *address) {
  std::unique_lock lock(mutex_);
  const bool is_live = allocations_.erase(address) != 0;
  lock.unlock();
  if (is_live)
    ze().MemFree(context(), address);
}

void Session::keep(void *address) {
  const std::lock_guard lock(mutex_);
  if (const auto found = allocations_.find(address); found != allocations_.end())
    found->second = false;
}

Event Session::take_event() {
  const std::lock_guard lock(mutex_);
  ze_context_handle_t owner = context();
  ze_event_handle_t event = nullptr;
  if (!spare_events_.empty()) {
    ze().EventHostReset(event = spare_events_.back());
    spare_events_.pop_back();
  } else {
    if (events_.size() == pools_.size() * events_per_pool) {
      const ze_event_pool_desc_t description{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
                                             ZE_EVENT_POOL_FLAG_HOST_VISIBLE, events_per_pool};
      ze_event_pool_handle_t pool = nullptr;
      ze().EventPoolCreate(owner, &description, 0, nullptr, &pool);
      pools_.push_back(pool);
    }
    const ze_event_desc_t description{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr,
                                      static_cast<std::uint32_t>(events_.size() % events_per_pool),
                                      ZE_EVENT_SCOPE_FLAG_HOST, ZE_EVENT_SCOPE_FLAG_HOST};
    ze().EventCreate(pools_.back(), &description, &event);
    events_.push_back(event);
  }
  return {event, [this](ze_event_handle_t unused) {
            const std::lock_guard returning(mutex_);
            spare_events_.push_back(unused);
          }};
}

ze_event_handle_t Session::completed_event() {
  std::call_once(has_completed_event_, [this] {
    completed_event_ = take_event();
    ze().EventHostSignal(completed_event_.get());
  });
  return completed_event_.get();
}

} // namespace scythe::backend::level_zero
