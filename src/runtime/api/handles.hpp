// Converts between the public classes and the runtime's objects behind them.
#pragma once

#include "runtime/graph/event.hpp"

#include <sycl/event.hpp>

namespace scythe::runtime {

struct Handles {
  template <typename Public> static const auto &impl(const Public &object) { return object.impl_; }

  template <typename Public, typename Impl> static Public wrap(Impl impl) {
    return Public(sycl::detail::Wrap(), std::move(impl));
  }

  template <typename Public, typename Impls> static std::vector<Public> wrap_all(const Impls &all) {
    std::vector<Public> wrapped;
    wrapped.reserve(all.size());
    for (const auto &impl : all)
      wrapped.push_back(wrap<Public>(impl));
    return wrapped;
  }

  template <typename AccessorHandle> static Access *record_of(const AccessorHandle &handle) {
    return handle.record_;
  }

  template <typename Kernel> static const auto &id_of(const Kernel &kernel) { return kernel.id_; }

  static Event from_public(const sycl::event &event) { return {event.source_, event.ticket_}; }

  static sycl::event to_public(Event event) { return {std::move(event.source), event.ticket}; }
};

} // namespace scythe::runtime
