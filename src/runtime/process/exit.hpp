// Lets work in flight end before `exit` destroys what it uses, but never hangs for it.
#pragma once

#include <functional>

namespace scythe::runtime {

/// Puts that wait before the destructors of all the globals that exist now.
void watch_for_exit();
/// If called on the main thread, puts it before those of later globals too, when that thread exits.
void watch_for_exit_of_main_thread();

bool is_exiting();

/// Whether this thread is exiting from within a host task, or past a host accessor. The commands
/// that those hold back will never run.
bool exit_strands_commands();

/// A driver that shuts down fails the threads that are still using it. Before such a thread throws,
/// which would abort the exit, this gives the process time to end.
void give_way_to_exit();

/// Waits for the condition, unless the time that an exit may take runs out.
void wait_during_exit(const std::function<bool()> &is_met);

} // namespace scythe::runtime
