#include "runtime/command_graph/dot.hpp"

#include "runtime/errors.hpp"
#include "runtime/kernels/registry.hpp"
#include "runtime/sizes.hpp"

#include <iomanip>

namespace scythe::runtime {
namespace {

/// By `node_type`.
constexpr const char *type_names[] = {"empty",   "subgraph",  "kernel",        "memcpy",
                                      "memset",  "memfill",   "prefetch",      "memadvise",
                                      "barrier", "host_task", "native_command"};

std::string details_of(const Task &task) {
  if (const auto *request = std::get_if<KernelLaunch>(&task.action)) {
    const unsigned dimensions = request->kernel.dimensions;
    const bool has_groups = request->kernel.kind == abi::KernelKind::nd_range;
    return concatenate("\nglobal size ", show(request->launch.global_size, dimensions),
                       has_groups ? "\nlocal size " + show(request->launch.local_size, dimensions)
                                  : "");
  }
  if (const auto *copy = std::get_if<Copy>(&task.action))
    return concatenate('\n', copy->bytes * copy->to.count(), " bytes from ", copy->source, " to ",
                       copy->destination);
  if (const auto *fill = std::get_if<Fill>(&task.action))
    return concatenate('\n', fill->count * fill->rows.count() * task.payload.size(), " bytes at ",
                       fill->destination);
  return task.subgraph ? concatenate('\n', task.subgraph->size(), " nodes") : "";
}

std::string label_of(const Task &task, bool verbose) {
  std::string label = type_names[static_cast<int>(task.type)];
  if (const auto *request = std::get_if<KernelLaunch>(&task.action))
    label += concatenate('\n', name_in(request->kernel.signature));
  return verbose ? label + details_of(task) : label;
}

} // namespace

void write_dot(std::ostream &out, const Outline &outline, bool verbose) {
  out << "digraph dot {\n";
  for (std::size_t index = 0; index < outline.size(); ++index) {
    out << "  n" << index << " [label=" << std::quoted(label_of(outline[index].task, verbose))
        << "];\n";
    for (const std::size_t predecessor : outline[index].after)
      out << "  n" << predecessor << " -> n" << index << ";\n";
  }
  out << "}\n";
}

} // namespace scythe::runtime
