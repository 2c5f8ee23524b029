#pragma once

#include <scythe/compat/images/array.hpp>

namespace scythe::compat::experimental {

inline bool is_layered(const bindless::image_descriptor &image) {
  return image.type == bindless::image_type::array || image.type == bindless::image_type::cubemap ||
         image.array_size > 1;
}

inline bool is_mipmap(const bindless::image_descriptor &image) {
  return image.type == bindless::image_type::mipmap || image.num_levels > 1;
}

/// Runs the work of a destructor, where an error can only be printed.
template <typename Work> void report_errors_of(const Work &work) noexcept {
  try {
    work();
  } catch (const std::exception &error) {
    report(error, default_error);
  }
}

} // namespace scythe::compat::experimental
