// The rules that both kinds of texture share.
#pragma once

#include <scythe/compat/copies.hpp>
#include <scythe/compat/images/descriptions.hpp>

namespace scythe::compat {

/// Linear data is never filtered.
sampling_info sampling_for(const image_data &data, sampling_info wanted);

/// Throws if there is no channel.
std::size_t texel_bytes(const image_channel &channel);

void check_attached(const image_data &data);

/// Linear or pitched data that has been checked to lie within its allocation.
struct Surface {
  Surface(const image_data &data, const sycl::queue &queue);

  void *start;
  std::size_t width;
  /// Both are zero for linear data.
  std::size_t height, pitch;
  /// To the end of the last texel.
  std::size_t bytes;
};

/// Where the group's device finds what a pointer of either mode points to.
void *address_in(sycl::handler &commands, const void *pointer, sycl::access_mode access);

} // namespace scythe::compat
