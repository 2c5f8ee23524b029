#include "runtime/process/libraries.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"
#include "runtime/process/loaded_objects.hpp"
#include "runtime/process/poll.hpp"

#include <cxxabi.h>

#include <list>

namespace scythe::runtime {
namespace {

/// A release may also be waiting for work of the program's, which may be waiting for the unloading.
constexpr std::chrono::seconds patience_for_releases{1};

struct Library {
  AddressRange extent;
  void *handle = nullptr;
  std::size_t modules = 0;
  std::atomic<bool> was_used = false;
  std::atomic<std::size_t> uses = 0;
};

struct Libraries {
  std::mutex mutex;
  std::list<Library> all;

  auto around(const void *address) {
    return std::ranges::find_if(all, [&](Library &each) { return each.extent.contains(address); });
  }
};

void finish_work_of(const Library &library) {
  if (is_exiting() || is_forked_child())
    return;
  poll_until(Deadline::max(), [&] { return library.uses == 0; });
  for (const auto &lane : Lane::all()) {
    if (library.was_used)
      lane->issued().wait();
    // Its handler may be the library's.
    if (lane->is_abandoned())
      lane->abandon();
  }
  // So may the allocator of a buffer that a worker is destroying.
  if (library.was_used)
    poll_until(Deadline::clock::now() + patience_for_releases, std::not_fn(has_deferred_work));
}

/// Null if there is none. Only the unloading of a library removes it.
Library *library_around(const void *address) {
  Libraries &libraries = immortal<Libraries>();
  const std::lock_guard lock(libraries.mutex);
  const auto library = libraries.around(address);
  return library != libraries.all.end() ? &*library : nullptr;
}

void before_its_globals_go(void *handle) {
  if (const Library *library = library_around(handle))
    print_errors_of("while unloading a library", [&] { finish_work_of(*library); });
}

} // namespace

void add_module_of_library(const void *module, void *handle) {
  const LoadedObjects loaded;
  const AddressRange extent = loaded.object_around(module);
  if (loaded.is_in_program(module) || !extent.contains(module))
    return;
  Libraries &libraries = immortal<Libraries>();
  const std::lock_guard lock(libraries.mutex);
  auto library = libraries.around(module);
  if (library == libraries.all.end())
    library = libraries.all.emplace(library, extent);
  ++library->modules;
  if (handle != nullptr)
    library->handle = handle;
}

void remove_module_of_library(const void *module) {
  Library *library = library_around(module);
  if (library == nullptr)
    return;
  // Its destructors may have submitted more.
  finish_work_of(*library);
  Libraries &libraries = immortal<Libraries>();
  const std::lock_guard lock(libraries.mutex);
  if (--library->modules == 0 && library->uses == 0)
    libraries.all.erase(libraries.around(module));
}

LibraryUse use_library_of(const void *code) {
  Libraries &libraries = immortal<Libraries>();
  const std::lock_guard lock(libraries.mutex);
  const auto library = libraries.around(code);
  if (library == libraries.all.end())
    return nullptr;
  if (!library->was_used.exchange(true) && library->handle != nullptr) {
    __cxxabiv1::__cxa_atexit(before_its_globals_go, library->handle, library->handle);
    // An exit would call that too, and must be known for what it is by then.
    watch_for_exit();
  }
  ++library->uses;
  return {&*library, [](Library *used) { --used->uses; }};
}

} // namespace scythe::runtime
