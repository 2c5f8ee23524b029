// A file's choice between pointers and buffers. Whatever depends on it has the choice in its linker
// name, by a template argument or an inline namespace, so one program can have files of both kinds.
#pragma once

namespace scythe::compat {

enum class Mode { usm_mode, buffer_mode };

} // namespace scythe::compat
