#include <scythe/compat/kernel.hpp>

#include "text.hpp"

#include <map>
#include <mutex>

namespace scythe::compat {
namespace {

struct Wrappers {
  std::mutex mutex;
  std::map<const void *, PendingLaunch::Caller> callers;
};

Wrappers &wrappers() {
  static auto *const immortal = new Wrappers;
  return *immortal;
}

} // namespace

void kernel_function::operator()(sycl::queue &queue, const sycl::nd_range<3> &space,
                                 unsigned local_bytes, void **arguments, void **extra) const {
  if (wrapper_ == nullptr)
    refuse("cannot launch a null kernel_function; get one from get_kernel_function");
  wrapper_(queue, space, local_bytes, arguments, extra);
}

constinit thread_local sycl::queue *PendingLaunch::_que = nullptr;
constinit thread_local sycl::nd_range<3> PendingLaunch::_nr;
constinit thread_local unsigned PendingLaunch::_local_mem_size = 0;

void PendingLaunch::remember(const void *wrapper, Caller caller) {
  const std::lock_guard lock(wrappers().mutex);
  wrappers().callers[wrapper] = caller;
}

void PendingLaunch::call(const void *wrapper, void **arguments) {
  std::unique_lock lock(wrappers().mutex);
  const auto found = wrappers().callers.find(wrapper);
  if (found == wrappers().callers.end())
    refuse(text("no kernel is known at ", wrapper,
                "; pass its wrapper through dpct::wrapper_register before casting it to void *"));
  const Caller caller = found->second;
  lock.unlock();
  caller(wrapper, arguments);
}

} // namespace scythe::compat
