// What the timeline says of each kind of operation.
#pragma once

#include "runtime/graph/operation.hpp"

namespace scythe::runtime::trace {

struct Label {
  const char *category;
  std::string name;
  /// Members of a JSON object, each with a comma after it.
  std::string arguments{};
};

inline Label transfer_label(const char *kind, std::size_t bytes) {
  return {"copy", kind, R"("bytes":)" + std::to_string(bytes) + ','};
}

inline Label kernel_label(const KernelLaunch &request) {
  const auto member = [&](std::string text, const std::array<std::size_t, 3> &sizes) {
    // In SYCL's order, where the last dimension varies fastest.
    for (unsigned axis = request.kernel.dimensions; axis-- > 0;)
      text += std::to_string(sizes[axis]) + (axis != 0 ? " x " : R"(",)");
    return text;
  };
  Label label{"kernel", std::string(name_in(request.kernel.signature))};
  if (request.kernel.kind != abi::KernelKind::single_task)
    label.arguments += member(R"("global":")", request.launch.global_size);
  if (request.kernel.kind == abi::KernelKind::nd_range)
    label.arguments += member(R"("local":")", request.launch.local_size);
  return label;
}

inline Label label_of(const Operation &operation) {
  const Action &action = operation.action;
  if (const auto *request = std::get_if<KernelLaunch>(&action))
    return kernel_label(*request);
  if (const auto *copy = std::get_if<Copy>(&action))
    return transfer_label("copy", copy->bytes * copy->to.count());
  if (const auto *copies = std::get_if<std::vector<Copy>>(&action)) {
    std::size_t bytes = 0;
    for (const Copy &copy : *copies)
      bytes += copy.bytes * copy.to.count();
    return transfer_label("copy", bytes);
  }
  if (const auto *fill = std::get_if<Fill>(&action))
    return transfer_label("fill", operation.payload.size() * fill->count * fill->rows.count());
  if (const auto *prefetch = std::get_if<Prefetch>(&action))
    return transfer_label("prefetch", prefetch->bytes);
  if (std::holds_alternative<NativeCommand>(action))
    return {"native", "native command"};
  return {"copy", "image copy or semaphore"};
}

} // namespace scythe::runtime::trace
