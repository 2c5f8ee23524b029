// Puts a kernel's name into the errors of what is done for it.
#pragma once

#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {

template <typename Call> decltype(auto) on_behalf_of(const abi::Kernel &kernel, const Call &call) {
  const auto label = [&] { return "kernel '" + std::string(name_in(kernel.signature)) + "'"; };
  try {
    return call();
  } catch (const backend::Error &error) {
    if (std::string_view(error.what()).find(label()) != std::string_view::npos)
      throw;
    throw backend::Error(error.kind(), label() + ": " + error.what());
  } catch (const std::bad_alloc &) {
    throw backend::Error(backend::Error::Kind::memory_allocation,
                         label() + ": the host has no memory left for it");
  }
}

} // namespace scythe::runtime
