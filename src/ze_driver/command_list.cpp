#include "ze_driver/command_list.hpp"

namespace scythe::ze {

void CommandList::append(Command command, Synchronisation synchronisation) {
  const auto [signal, wait_count, waits] = synchronisation;
  demand(!is_closed_, ZE_RESULT_ERROR_INVALID_ARGUMENT, "the command list is closed; reset it");
  demand(wait_count == 0 || waits != nullptr, ZE_RESULT_ERROR_INVALID_SIZE);
  for (ze_event_handle_t event : std::span(waits, wait_count))
    command.waits.push_back(find<Event>(event));
  if (signal != nullptr)
    command.signal = find<Event>(signal);

  auto shared = std::make_shared<const Command>(std::move(command));
  if (engine_)
    engine_->submit({std::move(shared)});
  else
    commands_.push_back(std::move(shared));
}

void CommandList::reset() {
  commands_.clear();
  is_closed_ = false;
}

const Commands &CommandList::recorded() const {
  demand(!engine_, ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE);
  demand(is_closed_, ZE_RESULT_ERROR_INVALID_ARGUMENT, "the command list is open; close it");
  return commands_;
}

namespace {

void create_queue(ze_context_handle_t context, ze_device_handle_t handle,
                  const ze_command_queue_desc_t *description, ze_command_queue_handle_t *queue) {
  Device &device = find<Context>(context)->member(handle);
  create<Queue>(queue, device, required(description));
}

void execute(ze_command_queue_handle_t handle, std::uint32_t count, ze_command_list_handle_t *lists,
             ze_fence_handle_t fence) {
  const auto queue = find<Queue>(handle);
  demand(count != 0, ZE_RESULT_ERROR_INVALID_SIZE);
  Commands commands;
  for (ze_command_list_handle_t each : std::span(&required(lists), count)) {
    const auto list = find<CommandList>(each);
    demand(&list->device() == &queue->device(), ZE_RESULT_ERROR_INVALID_ARGUMENT,
           "the command list and the queue are for different devices");
    std::ranges::copy(list->recorded(), std::back_inserter(commands));
  }
  if (fence != nullptr)
    commands.push_back(std::make_shared<Command>(Command{.signal = find<Fence>(fence)}));
  queue->submit(commands);
}

ze_result_t wait_for_queue(ze_command_queue_handle_t queue, std::uint64_t nanoseconds) {
  return find<Queue>(queue)->wait(nanoseconds);
}

void create_list(ze_context_handle_t context, ze_device_handle_t handle,
                 const ze_command_list_desc_t *description, ze_command_list_handle_t *list) {
  Device &device = find<Context>(context)->member(handle);
  demand(required(description).commandQueueGroupOrdinal == 0, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the device has one group of queues");
  create<CommandList>(list, device, nullptr);
}

void create_immediate_list(ze_context_handle_t context, ze_device_handle_t handle,
                           const ze_command_queue_desc_t *description,
                           ze_command_list_handle_t *list) {
  Device &device = find<Context>(context)->member(handle);
  create<CommandList>(list, device, std::make_unique<Engine>(device, required(description)));
}

void close_list(ze_command_list_handle_t list) { find<CommandList>(list)->close(); }
void reset_list(ze_command_list_handle_t list) { find<CommandList>(list)->reset(); }

ze_result_t wait_for_list(ze_command_list_handle_t handle, std::uint64_t nanoseconds) {
  const auto list = find<CommandList>(handle);
  demand(list->engine() != nullptr, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "only an immediate command list can be waited for");
  return list->engine()->wait(nanoseconds);
}

/// Commands run in order anyway.
void append_barrier(ze_command_list_handle_t list, ze_event_handle_t signal, std::uint32_t count,
                    ze_event_handle_t *waits) {
  find<CommandList>(list)->append({}, {signal, count, waits});
}

void append_range_barrier(ze_command_list_handle_t list, std::uint32_t, const std::size_t *,
                          const void **, ze_event_handle_t signal, std::uint32_t count,
                          ze_event_handle_t *waits) {
  append_barrier(list, signal, count, waits);
}

void append_signal(ze_command_list_handle_t list, ze_event_handle_t event) {
  find<Event>(event);
  append_barrier(list, event, 0, nullptr);
}

void append_wait(ze_command_list_handle_t list, std::uint32_t count, ze_event_handle_t *events) {
  append_barrier(list, nullptr, count, &required(events));
}

void append_reset(ze_command_list_handle_t list, ze_event_handle_t handle) {
  const auto reset = [event = find<Event>(handle)](backend::Stream &) {
    event->reset();
    return 0;
  };
  find<CommandList>(list)->append({.work = reset, .runs_on_host = true}, {});
}

/// Writes to memory that may be the device's.
template <typename T> void write(backend::Stream &stream, void *destination, const T &value) {
  stream.wait(stream.copy(destination, &value, sizeof value));
}

void append_timestamp(ze_command_list_handle_t list, std::uint64_t *destination,
                      ze_event_handle_t signal, std::uint32_t count, ze_event_handle_t *waits) {
  const auto stamp = [place = &required(destination)](backend::Stream &stream) {
    write(stream, place, now());
    return 0;
  };
  find<CommandList>(list)->append({.work = stamp, .runs_on_host = true}, {signal, count, waits});
}

void append_event_times(ze_command_list_handle_t list, std::uint32_t event_count,
                        ze_event_handle_t *events, void *destination, const std::size_t *offsets,
                        ze_event_handle_t signal, std::uint32_t count, ze_event_handle_t *waits) {
  std::byte *first = &required(static_cast<std::byte *>(destination));
  std::vector<std::pair<std::shared_ptr<Event>, void *>> places;
  places.reserve(event_count);
  for (std::size_t i = 0; i < event_count; ++i)
    places.emplace_back(find<Event>((&required(events))[i]),
                        first + (offsets ? offsets[i] : i * sizeof(ze_kernel_timestamp_result_t)));
  const auto copy = [places](backend::Stream &stream) {
    for (const auto &[event, place] : places)
      write(stream, place, event->times());
    return 0;
  };
  find<CommandList>(list)->append({.work = copy, .runs_on_host = true}, {signal, count, waits});
}

} // namespace

void fill(ze_command_queue_dditable_t &table) {
  table.pfnCreate = entry<create_queue>;
  table.pfnDestroy = destroy_entry<Queue>;
  table.pfnExecuteCommandLists = entry<execute>;
  table.pfnSynchronize = entry<wait_for_queue>;
}

void fill(ze_command_list_dditable_t &table, ze_api_version_t version) {
  table.pfnCreate = entry<create_list>;
  table.pfnCreateImmediate = entry<create_immediate_list>;
  table.pfnDestroy = destroy_entry<CommandList>;
  table.pfnClose = entry<close_list>;
  table.pfnReset = entry<reset_list>;
  table.pfnAppendBarrier = entry<append_barrier>;
  table.pfnAppendMemoryRangesBarrier = entry<append_range_barrier>;
  table.pfnAppendSignalEvent = entry<append_signal>;
  table.pfnAppendWaitOnEvents = entry<append_wait>;
  table.pfnAppendEventReset = entry<append_reset>;
  table.pfnAppendWriteGlobalTimestamp = entry<append_timestamp>;
  table.pfnAppendQueryKernelTimestamps = entry<append_event_times>;
  if (version >= ZE_MAKE_VERSION(1, 6))
    fill_after(table.pfnAppendImageCopyFromMemoryExt, 1, entry<wait_for_list>);
  fill_transfers(table);
  fill_launches(table);
}

} // namespace scythe::ze
