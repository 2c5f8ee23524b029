#include <scythe/compat/arguments.hpp>

#include "text.hpp"

#include <scythe/compat/error.hpp>

#include <cstdint>

namespace scythe::compat {
namespace {

// CU_LAUNCH_PARAM_*
constexpr std::uintptr_t buffer_pointer_key = 1;
constexpr std::uintptr_t buffer_size_key = 2;

} // namespace

PassedArguments::PassedArguments(void **pointers, void **extra) : pointers_(pointers) {
  if (pointers != nullptr || extra == nullptr)
    return;
  for (void **pair = extra; pair[0] != nullptr; pair += 2) {
    const auto key = reinterpret_cast<std::uintptr_t>(pair[0]);
    if (key == buffer_pointer_key)
      buffer_ = static_cast<char *>(pair[1]);
    else if (key != buffer_size_key)
      refuse(text("a launch's extra options have the key ", key,
                  "; the keys are 1 for the buffer of arguments, 2 for its size and 0 to end"));
    else if (pair[1] == nullptr)
      refuse("a launch's extra options have a null pointer to the size of the arguments");
    else
      buffer_bytes_ = *static_cast<const std::size_t *>(pair[1]);
  }
}

void *PassedArguments::find(int index, std::size_t offset, std::size_t bytes) const {
  if (pointers_ != nullptr) {
    if (pointers_[index] == nullptr)
      refuse(text("the pointer to kernel argument ", index, " is null"));
    return pointers_[index];
  }
  if (buffer_ == nullptr)
    refuse(text("kernel argument ", index,
                " is missing: the launch has neither pointers to arguments nor a buffer of them"));
  if (offset + bytes > buffer_bytes_)
    refuse(text("kernel argument ", index, " ends at byte ", offset + bytes,
                ", but the buffer of arguments has only ", buffer_bytes_));
  return buffer_ + offset;
}

} // namespace scythe::compat
