// What the copies of one `sycl::kernel_bundle` share.
#pragma once

#include "runtime/api/handles.hpp"
#include "runtime/kernels/constants.hpp"
#include "runtime/kernels/names.hpp"

#include <sycl/kernel_bundle.hpp>

namespace scythe::runtime {

class Bundle {
public:
  /// Does nothing if it has that kernel already.
  void add(const sycl::kernel_id &id) {
    const std::size_t known = keys.size();
    Handles::impl(id)->add_keys_to(keys);
    if (keys.size() != known)
      ids.push_back(id);
  }

  sycl::context context;
  std::vector<sycl::device> devices{};
  std::vector<sycl::kernel_id> ids{};
  KernelKeys keys{};
  Constants constants{};
  /// What `make_kernel_bundle` was given. The kernels in them have no ids.
  std::vector<std::shared_ptr<NativeObject>> native_modules{};
};

} // namespace scythe::runtime
