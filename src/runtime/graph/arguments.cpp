#include "runtime/graph/arguments.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/native_arguments.hpp"

namespace scythe::runtime {
namespace {

std::vector<std::byte> bytes_at(const void *object, std::size_t size) {
  const auto *first = static_cast<const std::byte *>(object);
  return {first, first + size};
}

std::size_t aligned(std::size_t offset, std::size_t alignment) {
  return offset + -offset % alignment;
}

} // namespace

Argument Argument::from(const sycl::detail::KernelArgument &given) {
  Argument argument;
  argument.captured_size = given.size;
  argument.captured_alignment = given.alignment;
  if (given.accessor != nullptr) {
    if (Access *record = Handles::record_of(given.accessor->handle))
      argument.access = record->shared_from_this();
    argument.window = given.accessor->window;
    argument.set_address(nullptr);
  } else if (given.local_offset != nullptr) {
    const auto offset = static_cast<std::uint32_t>(*given.local_offset);
    argument.bytes = bytes_at(&offset, sizeof offset);
    argument.alignment = sizeof offset;
    argument.local_offset = *given.local_offset;
  } else {
    check_address(given.object, "kernel argument", given.size);
    argument.bytes = bytes_at(given.object, given.size);
    argument.alignment = given.alignment;
  }
  return argument;
}

void Argument::set_address(const void *address) {
  bytes = bytes_at(static_cast<const void *>(&address), sizeof address);
  alignment = sizeof address;
}

void Arguments::set(int index, Argument value, std::shared_ptr<const Parameter> parameter) {
  if (index < 0)
    fail(errc::kernel_argument, "set_arg was given index ", index, "; the first argument is 0");
  has_parameters_ = has_parameters_ || parameter;
  entries_[index] = {std::move(value), std::move(parameter)};
}

std::size_t Arguments::local_bytes_from(std::size_t offset, std::size_t total) const {
  std::size_t end = total;
  for (const auto &[index, entry] : entries_)
    if (const std::size_t other = entry.value.local_offset.value_or(0); other > offset)
      end = std::min(end, other);
  return end - offset;
}

std::vector<std::byte> Arguments::pack(std::size_t local_bytes,
                                       std::vector<Binding> &bindings) const {
  using enum backend::NativeArguments::Kind;
  std::vector<std::byte> packed;
  std::vector<backend::NativeArguments::Entry> table;
  int expected = 0;
  for (const auto &[index, entry] : entries_) {
    if (index != expected++)
      fail(errc::kernel_argument, "the kernel's argument ", index, " is set, but argument ",
           expected - 1, " is not");
    packed.resize(aligned(packed.size(), entry.value.alignment));
    if (entry.parameter)
      bindings.push_back({entry.parameter, sizeof(std::size_t) + packed.size()});
    if (const auto offset = entry.value.local_offset)
      table.push_back({local, packed.size(), local_bytes_from(*offset, local_bytes)});
    else
      table.push_back(
          {entry.value.access ? buffer : value, packed.size(), entry.value.bytes.size()});
    packed.insert(packed.end(), entry.value.bytes.begin(), entry.value.bytes.end());
  }
  return backend::NativeArguments::pack(packed, table);
}

void Arguments::find_in(std::span<const std::byte> closure, std::vector<Binding> &bindings) const {
  std::size_t offset = 0;
  int known = 0;
  for (const auto &[index, entry] : entries_) {
    const Argument &value = entry.value;
    offset = aligned(offset, value.captured_alignment);
    if (entry.parameter) {
      if (index != known || offset + value.captured_size > closure.size() ||
          !std::ranges::equal(value.bytes, closure.subspan(offset, value.bytes.size())))
        fail(errc::kernel_argument, "the dynamic_parameter is not the kernel's capture ", index,
             "; give it that capture's value, and pass each earlier capture to set_arg too");
      bindings.push_back({entry.parameter, offset});
    }
    offset += value.captured_size;
    ++known;
  }
}

} // namespace scythe::runtime
