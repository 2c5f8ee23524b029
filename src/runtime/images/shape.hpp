// From the user's descriptors and samplers to the runtime's, and all checks of them.
#pragma once

#include "runtime/backend_images.hpp"
#include "runtime/errors.hpp"

#include <sycl/ext/oneapi/bindless_images_descriptor.hpp>
#include <sycl/ext/oneapi/bindless_images_sampler.hpp>

namespace scythe::runtime {

using backend::ImageShape;
using backend::Texels;
using sycl::ext::oneapi::experimental::bindless_image_sampler;
using sycl::ext::oneapi::experimental::image_descriptor;

/// The code in this folder throws as a back end does, because the extension chooses the error code
/// by the function that was called, whatever the cause. See `failing_as`.
template <typename... Parts> [[noreturn, gnu::cold]] void refuse(const Parts &...parts) {
  throw backend::Error(backend::Error::Kind::invalid, concatenate(parts...));
}

template <typename Call> decltype(auto) failing_as(errc code, const Call &call) {
  try {
    return call();
  } catch (const backend::Error &error) {
    throw make_exception(code, error.what());
  }
}

/// Refuses fields that contradict each other.
ImageShape shape_of(const image_descriptor &image);
image_descriptor descriptor_of(const ImageShape &shape);

void check_format(abi::TexelFormat format);
// Each also checks the format.
void check_for_image_memory(const ImageShape &shape);
void check_for_usm(const ImageShape &shape);

/// For image memory. USM can always have one.
void check_for_unsampled_handle(const ImageShape &shape);

/// Whether they differ at most in that one is normalised.
bool are_stored_alike(abi::TexelFormat one, abi::TexelFormat other);

abi::Sampler sampler_of(const bindless_image_sampler &given, const ImageShape &shape);

/// As "64x32x1".
std::string show_texels(std::span<const std::size_t> texels);
/// As "64x32 image of 4 fp32 channels, with 6 layers".
std::string show(const ImageShape &shape);

} // namespace scythe::runtime
