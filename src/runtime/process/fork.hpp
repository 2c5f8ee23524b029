// A child of `fork` has the runtime's state without its threads, and without the drivers'.
#pragma once

namespace scythe::runtime {

/// Once a thread or a driver may have started. Children that were made earlier start afresh.
void refuse_later_children();

/// Whether this is such a later child. It must neither wait for what it inherited nor release it.
bool is_forked_child();

/// Throws in such a child.
void check_not_forked();

} // namespace scythe::runtime
