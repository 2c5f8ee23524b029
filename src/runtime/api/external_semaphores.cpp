// A `SharedSemaphore` is waited for and signalled by a host thread, on any device. Any other is the
// back end's, and its commands go to the stream.

#include "runtime/api/handles.hpp"
#include "runtime/backend_external.hpp"
#include "runtime/devices/partition.hpp"
#include "runtime/external/imports.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/immortal.hpp"

#include <scythe/shared_semaphore.hpp>
#include <sycl/ext/oneapi/bindless_images_external.hpp>

using namespace scythe::runtime;
using scythe::SharedSemaphore;
using scythe::backend::SemaphoreUse;

SCYTHE_BEGIN_SYCL
namespace {

using ext::oneapi::experimental::external_semaphore_handle_type;
using NativeSemaphore = std::shared_ptr<scythe::backend::ExternalSemaphore>;

struct ImportedSemaphore {
  static constexpr const char *kind = "external semaphore";

  const Device *root;
  bool is_timeline;
  std::variant<NativeSemaphore, SharedSemaphore> semaphore;
};

Imports<ImportedSemaphore> &semaphores() { return immortal<Imports<ImportedSemaphore>>(); }

std::uintptr_t name_of(detail::ExternalSemaphore semaphore) {
  return reinterpret_cast<std::uintptr_t>(semaphore.raw_handle);
}

SharedSemaphore open_shared(int descriptor, bool is_timeline) {
  try {
    SharedSemaphore semaphore = SharedSemaphore::open(descriptor);
    if (is_timeline != (semaphore.kind() == SharedSemaphore::Kind::timeline))
      throw std::invalid_argument(is_timeline
                                      ? "it is binary, so its handle type is opaque_fd"
                                      : "it is a timeline, so its handle type is timeline_fd");
    return semaphore;
  } catch (const std::exception &error) {
    fail(errc::invalid, "cannot import a semaphore: ", error.what());
  }
}

/// A driver may load no code while a stream waits, so a first launch after a wait would block the
/// thread that has yet to ask for the signal.
void load_all_kernels(Device &target) {
  for (const auto &named : KernelNames::all()) {
    for (const scythe::abi::Kernel &kernel : named->kernels()) {
      try {
        prepared_kernel(kernel, target);
      } catch (const exception &) { // NOLINT(bugprone-empty-catch): its launch will say why.
      }
    }
  }
}

void add_command(CommandGroup &group, detail::ExternalSemaphore name, SemaphoreUse use,
                 std::optional<std::uint64_t> value) {
  const ImportedSemaphore found = semaphores().find(name_of(name));
  if (found.is_timeline != value.has_value())
    fail(errc::invalid, value ? "a binary semaphore takes no value"
                              : "a timeline semaphore needs the value to wait for or to signal");

  if (const auto *shared = std::get_if<SharedSemaphore>(&found.semaphore)) {
    const auto act = use == SemaphoreUse::wait ? &SharedSemaphore::wait : &SharedSemaphore::signal;
    group.set_host_work(UnqueuedWork{std::bind_front(act, *shared, value.value_or(0))});
  } else if (found.root == root_of(group.queue().device())) {
    group.set_action(std::get<NativeSemaphore>(found.semaphore)->command(use, value.value_or(0)));
  } else {
    fail(errc::invalid, "this external semaphore was imported to another device, ",
         found.root->info().name, "; use a queue of that one");
  }
  group.order_as(use == SemaphoreUse::wait ? Sequence::gate : Sequence::barrier);
}

} // namespace

detail::ExternalSemaphore
detail::import_semaphore(const ext::oneapi::experimental::external_semaphore_descriptor<
                             ext::oneapi::experimental::resource_fd> &semaphore,
                         const device &target, const context &) {
  const GivenDescriptor file(semaphore.external_resource.file_descriptor);
  const external_semaphore_handle_type type = semaphore.handle_type;
  const bool is_timeline = type == external_semaphore_handle_type::timeline_fd;
  if (!is_timeline && type != external_semaphore_handle_type::opaque_fd)
    fail(errc::invalid,
         "a file descriptor's semaphore has the handle type opaque_fd or timeline_fd");

  ImportedSemaphore imported{root_of(*Handles::impl(target)), is_timeline, nullptr};
  scythe::backend::External *native = imported.root->driver().external();
  if (native == nullptr || SharedSemaphore::recognises(file.number)) {
    imported.semaphore = open_shared(file.number, is_timeline);
  } else {
    imported.semaphore =
        call_backend([&] { return native->import_semaphore(file.number, is_timeline); });
    load_all_kernels(*Handles::impl(target));
  }
  return {reinterpret_cast<ExternalSemaphoreName *>(semaphores().add(std::move(imported))), type};
}

void ext::oneapi::experimental::release_external_semaphore(external_semaphore semaphore,
                                                           const device &, const context &) {
  ImportedSemaphore released = semaphores().take(name_of(semaphore));
  if (!std::holds_alternative<NativeSemaphore>(released.semaphore))
    return;
  // It must not wait here, because a queue may be waiting for what this thread does next.
  Events users;
  for (const auto &lane : Lane::all()) {
    if (root_of(lane->device()) == released.root) {
      std::ranges::move(lane->held_back(), std::back_inserter(users));
      users.push_back(lane->issued());
    }
  }
  run_after(std::move(users), [kept = std::move(released)] {});
}

#define SCYTHE_DEFINE(use)                                                                         \
  void handler::ext_oneapi_##use##_external_semaphore(detail::ExternalSemaphore semaphore) {       \
    add_command(*impl_, semaphore, SemaphoreUse::use, std::nullopt);                               \
  }                                                                                                \
  void handler::ext_oneapi_##use##_external_semaphore(detail::ExternalSemaphore semaphore,         \
                                                      std::uint64_t value) {                       \
    add_command(*impl_, semaphore, SemaphoreUse::use, value);                                      \
  }                                                                                                \
  event queue::ext_oneapi_##use##_external_semaphore(detail::ExternalSemaphore semaphore,          \
                                                     Dependencies after) {                         \
    return submit([&](handler &commands) {                                                         \
      commands.depends_on(after);                                                                  \
      commands.ext_oneapi_##use##_external_semaphore(semaphore);                                   \
    });                                                                                            \
  }                                                                                                \
  event queue::ext_oneapi_##use##_external_semaphore(detail::ExternalSemaphore semaphore,          \
                                                     std::uint64_t value, Dependencies after) {    \
    return submit([&](handler &commands) {                                                         \
      commands.depends_on(after);                                                                  \
      commands.ext_oneapi_##use##_external_semaphore(semaphore, value);                            \
    });                                                                                            \
  }
SCYTHE_DEFINE(wait)
SCYTHE_DEFINE(signal)

SCYTHE_END_SYCL
