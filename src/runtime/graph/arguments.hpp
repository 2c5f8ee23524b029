// The arguments that `handler::set_arg` gives a kernel.
#pragma once

#include "runtime/memory/access.hpp"

#include <sycl/detail/kernel_argument.hpp>
#include <sycl/ext/oneapi/experimental/graph/common.hpp>

#include <map>

namespace scythe::runtime {

struct Argument {
  /// What a native kernel gets.
  std::vector<std::byte> bytes;
  std::size_t alignment = 1;
  /// The room that it takes among a lambda's captures.
  std::size_t captured_size = 0;
  std::size_t captured_alignment = 1;
  /// For an accessor, whose bytes are its address once a device is known.
  std::shared_ptr<Access> access;
  Window window;
  /// For local memory.
  std::optional<std::size_t> local_offset;

  static Argument from(const sycl::detail::KernelArgument &given);
  void set_address(const void *address);
};

/// The current value of a `dynamic_parameter`, or the current size of dynamic local memory.
struct Parameter {
  Argument value;

  std::array<std::size_t, 3> local_counts{};
  /// Zero unless it is local memory.
  std::size_t local_element_size = 0;
  std::size_t local_alignment = 1;
};

/// Where in a closure a parameter goes.
struct Binding {
  std::shared_ptr<const Parameter> parameter;
  std::size_t offset;
};

class Arguments {
public:
  /// `parameter` is null unless the value came from one.
  void set(int index, Argument value, std::shared_ptr<const Parameter> parameter);

  bool has_parameters() const { return has_parameters_; }

  /// Returns the closure of a native kernel, and appends the places of the parameters.
  std::vector<std::byte> pack(std::size_t local_bytes, std::vector<Binding> &bindings) const;

  /// Finds the parameters in a function object, whose members are its arguments.
  void find_in(std::span<const std::byte> closure, std::vector<Binding> &bindings) const;

private:
  struct Entry {
    Argument value;
    std::shared_ptr<const Parameter> parameter;
  };

  /// Up to the next piece of local memory, of which there is `total` in all.
  std::size_t local_bytes_from(std::size_t offset, std::size_t total) const;

  std::map<int, Entry> entries_;
  bool has_parameters_ = false;
};

} // namespace scythe::runtime
