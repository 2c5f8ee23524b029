// CUDA's textures and arrays, read through SYCL 1.2.1's accessors.
#pragma once

#include <dpct/kernel.hpp>
#include <dpct/memory.hpp>
#include <dpct/util.hpp>
#include <scythe/compat/images/accessed_texture.hpp>

namespace dpct {

using ::scythe::compat::create_image_wrapper;
using ::scythe::compat::image_accessor_ext;
using ::scythe::compat::image_channel;
using ::scythe::compat::image_channel_data_type;
using ::scythe::compat::image_data;
using ::scythe::compat::image_data_type;
using ::scythe::compat::image_matrix;
using ::scythe::compat::image_matrix_desc;
using ::scythe::compat::image_matrix_p;
using ::scythe::compat::image_type;
using ::scythe::compat::image_wrapper;
using ::scythe::compat::image_wrapper_base;
using ::scythe::compat::image_wrapper_base_p;
using ::scythe::compat::sampling_info;

/// `cuModuleGetTexRef`.
inline image_wrapper_base *get_image_wrapper(const kernel_library &library,
                                             const std::string &name) {
  return static_cast<image_wrapper_base *>(::scythe::compat::find_symbol(library, name));
}

} // namespace dpct
