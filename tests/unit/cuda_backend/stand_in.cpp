#include "stand_in.hpp"

#include "backends/cuda/driver_external.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <unistd.h>

using namespace scythe::backend::cuda;
using scythe::test::stand_in;
using scythe::test::StandIn;

StandIn &scythe::test::stand_in() {
  static StandIn &state = *new StandIn; // Queues may be destroyed after it would be.
  return state;
}

std::unique_lock<std::recursive_mutex> scythe::test::lock_stand_in() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

namespace {

constexpr auto invalid_context = static_cast<Result>(201);
constexpr unsigned memory_type_device = 2;

thread_local ContextHandle current_context = nullptr;

template <typename T, typename U> Result give(T *answer, U value) {
  *answer = static_cast<T>(value);
  return Result::success;
}

template <typename Handle, typename... Rest> Result give_handle(Handle **handle, Rest...) {
  static char object;
  return give(handle, reinterpret_cast<Handle *>(&object));
}

/// As in the real driver, the list ends at the first entry that names no GPU.
std::vector<int> visible_gpus() {
  const char *installed = std::getenv("STAND_IN_GPUS");
  const int count = installed ? std::stoi(installed) : stand_in().device_count;
  const char *chosen = installed ? std::getenv("CUDA_VISIBLE_DEVICES") : nullptr;
  std::vector<int> gpus;
  std::istringstream list(chosen ? chosen : "");
  for (int gpu = 0; (!chosen || list >> gpu) && gpu >= 0 && gpu < count; ++gpu, list.ignore())
    gpus.push_back(gpu);
  return gpus;
}

ContextHandle context_of(DeviceHandle device) {
  return reinterpret_cast<ContextHandle>(std::intptr_t{device} + 1);
}

int device_of(ContextHandle context) { return reinterpret_cast<std::intptr_t>(context) - 1; }

/// Aligned no better than the driver promises.
template <typename... Rest> Result allocate(Address *address, std::size_t bytes, Rest...) {
  *address = to_address(std::aligned_alloc(512, (bytes + 1023) / 512 * 512)) + 256;
  stand_in().device_memory[*address] = bytes;
  stand_in().allocating_device = device_of(current_context);
  return Result::success;
}

template <typename Word> Result set(Address address, Word word, std::size_t count, StreamHandle) {
  std::fill_n(reinterpret_cast<Word *>(address), count, word);
  return Result::success;
}

/// A successful import closes its descriptor.
template <typename Handle, typename Request>
Result import_file(Handle **handle, const Request *what) {
  close(what->file.descriptor);
  return give_handle(handle);
}

Result note_value(const SemaphoreHandle *, const SemaphoreValue *wanted, unsigned, StreamHandle) {
  return give(&stand_in().semaphore_value, wanted->value);
}

int attribute_value(DeviceAttribute attribute) {
  switch (attribute) {
  case DeviceAttribute::capability_major:
    return stand_in().capability / 10;
  case DeviceAttribute::capability_minor:
    return stand_in().capability % 10;
  case DeviceAttribute::max_grid_x:
    return 0x7fffffff;
  case DeviceAttribute::max_grid_y:
  case DeviceAttribute::max_grid_z:
    return 0xffff;
  case DeviceAttribute::multiprocessors:
    return 16;
  case DeviceAttribute::max_shared_bytes:
    return 100 << 10;
  default:
    return 1024;
  }
}

/// A call that is left null just succeeds.
Driver make_behaviour() {
  Driver d{};
  d.version = [](int *answer) { return give(answer, stand_in().version); };
  d.error_name = [](Result, const char **text) { return give(text, "STAND_IN_ERROR"); };
  d.error_text = [](Result, const char **text) { return give(text, "it failed"); };
  d.device_count = [](int *answer) { return give(answer, visible_gpus().size()); };
  d.device_get = [](DeviceHandle *device, int ordinal) { return give(device, ordinal); };
  d.device_name = [](char *name, int room, DeviceHandle device) {
    std::snprintf(name, room, "Stand-in GPU %d", visible_gpus().at(device));
    return Result::success;
  };
  d.peer_possible = [](int *answer, DeviceHandle, DeviceHandle) {
    return give(answer, stand_in().gpus_are_peers);
  };
  d.peer_enable = [](ContextHandle peer, unsigned) {
    stand_in().peer_accesses.emplace_back(device_of(current_context), device_of(peer));
    return Result::success;
  };
  d.device_attribute = [](int *answer, DeviceAttribute attribute, DeviceHandle) {
    return give(answer, attribute_value(attribute));
  };
  d.device_memory = [](std::size_t *bytes, DeviceHandle) {
    return give(bytes, StandIn::memory_bytes);
  };
  d.context_retain = [](ContextHandle *context, DeviceHandle device) {
    return give(context, context_of(device));
  };
  d.context_get = [](ContextHandle *answer) { return give(answer, current_context); };
  d.context_set = [](ContextHandle context) { return give(&current_context, context); };
  d.memory_info = [](std::size_t *free, std::size_t *total) {
    *free = StandIn::memory_bytes * 3 / 4;
    return give(total, StandIn::memory_bytes);
  };
  d.allocate_device = allocate;
  d.allocate_managed = allocate;
  d.allocate_host = [](void **memory, std::size_t bytes, unsigned) {
    return give(memory, std::malloc(bytes));
  };
  d.free_device = [](Address address) {
    stand_in().device_memory.erase(address);
    std::free(reinterpret_cast<void *>(address - 256));
    return Result::success;
  };
  d.free_host = [](void *memory) {
    std::free(memory);
    return Result::success;
  };
  d.pointer_attributes = [](unsigned, PointerAttribute *, void **answers, Address address) {
    const bool on_device = std::ranges::any_of(stand_in().device_memory, [&](const auto &block) {
      return address - block.first < block.second;
    });
    return give(static_cast<unsigned *>(answers[0]), on_device ? memory_type_device : 0);
  };
  d.copy = [](Address to, Address from, std::size_t bytes, StreamHandle) {
    std::memcpy(reinterpret_cast<void *>(to), reinterpret_cast<void *>(from), bytes);
    return Result::success;
  };
  d.set_8 = set;
  d.set_16 = set;
  d.set_32 = set;
  d.array_create = [](ArrayHandle *array, const ArrayDescription *description) {
    stand_in().array = *description;
    return give_handle(array);
  };
  d.mipmap_create = give_handle;
  d.mipmap_level = give_handle;
  // Like the driver, it gives the same number again.
  d.surface_create = [](ObjectHandle *surface, const Resource *) { return give(surface, 1); };
  d.texture_create = [](ObjectHandle *texture, const Resource *resource,
                        const TextureDescription *description, const ResourceView *) {
    stand_in().resource = *resource;
    stand_in().texture = *description;
    return give(texture, 1);
  };
  d.module_load = [](ModuleHandle *module, const void *ptx, unsigned count, JitOption *options,
                     void **values) {
    const std::size_t limit =
        std::find(options, options + count, JitOption::max_registers) - options;
    stand_in().register_limit = limit < count ? to_address(values[limit]) : 0;
    stand_in().loaded_ptx = static_cast<const char *>(ptx);
    return give_handle(module);
  };
  d.module_function = give_handle;
  d.function_get = [](int *answer, FunctionAttribute attribute, FunctionHandle) {
    const StandIn &state = stand_in();
    if (attribute == FunctionAttribute::local_bytes)
      return give(answer, state.private_bytes);
    return give(answer, state.register_limit ? 65536 / state.register_limit : state.max_threads);
  };
  d.launch = [](FunctionHandle, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                unsigned bz, unsigned shared_bytes, StreamHandle, void **parameters, void **) {
    if (stand_in().on_launch)
      stand_in().on_launch({{gx, gy, gz}, {bx, by, bz}, shared_bytes, parameters});
    return Result::success;
  };
  d.stream_priorities = [](int *lowest, int *highest) {
    *lowest = 0;
    return give(highest, -5);
  };
  d.stream_create = [](StreamHandle *stream, unsigned, int priority) {
    stand_in().priority = priority;
    return give_handle(stream);
  };
  d.capture_end = [](StreamHandle, GraphHandle *graph) { return give_handle(graph); };
  d.graph_instantiate = give_handle;
  d.occupancy = [](int *answer, FunctionHandle, int threads, std::size_t shared_bytes) {
    return give(answer, std::min<std::size_t>(2048 / threads, (100 << 10) / (shared_bytes + 1)));
  };
  d.event_create = give_handle;
  d.external_import = import_file;
  d.external_map_buffer = [](Address *start, ExternalMemoryHandle, const BufferMapping *part) {
    const bool fits = part->offset + part->bytes <= StandIn::memory_bytes;
    return fits ? allocate(start, part->bytes) : Result::invalid_value;
  };
  d.external_map_mipmap = [](MipmapHandle *mipmap, ExternalMemoryHandle,
                             const MipmapMapping *part) {
    stand_in().mapped_levels = part->levels;
    return give_handle(mipmap);
  };
  d.semaphore_import = import_file;
  d.semaphore_wait = d.semaphore_signal = note_value;
  return d;
}

void count_objects(std::string_view symbol) {
  static constexpr std::pair<std::string_view, std::string_view> lives[] = {
      {"cuMemAlloc_v2", "cuMemFree_v2"},
      {"cuMemAllocManaged", "cuMemFree_v2"},
      {"cuExternalMemoryGetMappedBuffer", "cuMemFree_v2"},
      {"cuMemHostAlloc", "cuMemFreeHost"},
      {"cuArray3DCreate_v2", "cuArrayDestroy"},
      {"cuMipmappedArrayCreate", "cuMipmappedArrayDestroy"},
      {"cuTexObjectCreate", "cuTexObjectDestroy"},
      {"cuSurfObjectCreate", "cuSurfObjectDestroy"},
      {"cuModuleLoadDataEx", "cuModuleUnload"},
      {"cuStreamCreateWithPriority", "cuStreamDestroy_v2"},
      {"cuStreamEndCapture", "cuGraphDestroy"},
      {"cuGraphInstantiateWithFlags", "cuGraphExecDestroy"},
      {"cuEventCreate", "cuEventDestroy_v2"},
  };
  for (const auto &[maker, destroyer] : lives)
    if (symbol == maker || symbol == destroyer) {
      stand_in().live_objects[std::string(destroyer)] += symbol == maker ? 1 : -1;
      return;
    }
}

template <typename... Parameters>
Result call(const std::string &symbol, Result (*Driver::*member)(Parameters...),
            Parameters... arguments) {
  static const Driver behaviour = make_behaviour();
  const auto lock = scythe::test::lock_stand_in();
  if (stand_in().on_call)
    if (const Result result = stand_in().on_call(symbol); result != Result::success)
      return result;
  if (!symbol.starts_with("cuCtx"))
    stand_in().calls.push_back(symbol);
  if (const auto result = stand_in().results.find(symbol); result != stand_in().results.end())
    return result->second;
  if (!current_context && (symbol.starts_with("cuMem") || symbol.starts_with("cuLaunch")))
    return invalid_context;
  const Result result = behaviour.*member ? (behaviour.*member)(arguments...) : Result::success;
  if (result == Result::success)
    count_objects(symbol);
  return result;
}

} // namespace

// The table does not name parameters, so each symbol resolves to a generic lambda.
#define SCYTHE_CUDA_CALL(member, symbol, ...)                                                      \
  extern "C" decltype(Driver::member) resolve_##symbol() {                                         \
    return [](auto... arguments) { return call(#symbol, &Driver::member, arguments...); };         \
  }                                                                                                \
  extern "C" [[gnu::ifunc("resolve_" #symbol)]] Result symbol(__VA_ARGS__);
#include "backends/cuda/driver_calls.def"
