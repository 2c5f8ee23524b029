// Draws a command graph for Graphviz.
#pragma once

#include "runtime/command_graph/task.hpp"

#include <ostream>

namespace scythe::runtime {

/// `verbose` adds sizes and addresses.
void write_dot(std::ostream &out, const Outline &outline, bool verbose);

} // namespace scythe::runtime
