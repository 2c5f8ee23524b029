#include "backends/cpu/threads/workspace.hpp"

#include "backends/cpu/limits.hpp"

#include <pthread.h>

namespace scythe::backend::cpu {

Workspace &Workspace::of_this_thread() {
  // Not a `thread_local` object: that would be destroyed before users' queues, which wait for work.
  static const pthread_key_t key = [] {
    pthread_key_t key{};
    if (pthread_key_create(&key, [](void *own) { delete static_cast<Workspace *>(own); }) != 0)
      throw std::bad_alloc();
    return key;
  }();

  auto *workspace = static_cast<Workspace *>(pthread_getspecific(key));
  if (workspace == nullptr) {
    workspace = new Workspace;
    pthread_setspecific(key, workspace);
  }
  return *workspace;
}

Workspace::Workspace() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return;
  void *lowest = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  roomy_from_ = reinterpret_cast<std::uintptr_t>(lowest) + least_item_stack_bytes;
  roomy_to_ = reinterpret_cast<std::uintptr_t>(lowest) + bytes;
}

bool Workspace::has_roomy_stack() const {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  return roomy_from_ < here && here < roomy_to_;
}

Fiber &Workspace::large_fiber() {
  if (!large_fiber_)
    large_fiber_.emplace(large_stack_bytes);
  return *large_fiber_;
}

} // namespace scythe::backend::cpu
