// Copies and fills, as commands that every driver has.
#pragma once

#include "backends/level_zero/loader.hpp"

namespace scythe::backend::level_zero {

void append_copy(ze_command_list_handle_t list, const RowCopy &copy);
/// The pattern must last until the commands have completed.
void append_fill(ze_command_list_handle_t list, const RowFill &fill, std::size_t max_pattern_bytes);

} // namespace scythe::backend::level_zero
