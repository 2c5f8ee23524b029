#pragma once

#include <string>

namespace scythe::driver {

/// Returns only in a child process, which is to link a shared library at `path`. The parent waits
/// for that, turns the library into a kernel file, and exits. Throws `Refusal`.
void fork_for_kernel_file(const std::string &path);

} // namespace scythe::driver
