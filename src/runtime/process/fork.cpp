#include "runtime/process/fork.hpp"

#include "runtime/errors.hpp"
#include "runtime/process/exit.hpp"

#include <pthread.h>

namespace scythe::runtime {
namespace {

/// Written only while the process has one thread.
bool is_child = false;

} // namespace

void refuse_later_children() {
  [[maybe_unused]] static const int hooked = pthread_atfork(nullptr, nullptr, [] {
    is_child = true;
    // Not by `atexit`, whose lock a thread of the parent may have held.
    watch_for_exit_of_main_thread();
  });
}

bool is_forked_child() { return is_child; }

void check_not_forked() {
  if (is_child)
    fail(errc::runtime, "a child of fork cannot use the devices that its parent had started; fork "
                        "before the first use of SYCL, or call exec");
}

} // namespace scythe::runtime
