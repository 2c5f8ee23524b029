// What kernels do with bindless images. A read of a type of the user's own takes, as `HintT`, the
// scalar or `vec` that has its layout.
#pragma once

#include <sycl/detail/image_surface.hpp>
#include <sycl/ext/oneapi/bindless_images_handles.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

namespace scythe_images = sycl::detail::bindless;

// Fetches read zeros outside the image, and writes there do nothing.

template <typename DataT, typename HintT = DataT, typename CoordT>
DataT fetch_image(unsampled_image_handle image, CoordT coords) {
  const scythe_images::Surface<scythe_images::flat_shape<CoordT>> texel(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, 0);
  return sycl::bit_cast<DataT>(
      texel.template read<typename scythe_images::Hinted<DataT, HintT>::Type>());
}

template <typename DataT, typename HintT = DataT, typename CoordT>
DataT fetch_image_array(unsampled_image_handle image, CoordT coords, unsigned layer) {
  const scythe_images::Surface<scythe_images::layered_shape<CoordT>()> texel(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, layer);
  return sycl::bit_cast<DataT>(
      texel.template read<typename scythe_images::Hinted<DataT, HintT>::Type>());
}

template <typename DataT, typename HintT = DataT>
DataT fetch_cubemap(unsampled_image_handle image, vec<int, 2> coords, unsigned face) {
  return experimental::fetch_image_array<DataT, HintT>(image, coords, face);
}

template <typename DataT, typename CoordT>
void write_image(unsampled_image_handle image, CoordT coords, const DataT &colour) {
  scythe_images::Surface<scythe_images::flat_shape<CoordT>>(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, 0)
      .write(colour);
}

template <typename DataT, typename CoordT>
void write_image_array(unsampled_image_handle image, CoordT coords, unsigned layer,
                       const DataT &colour) {
  scythe_images::Surface<scythe_images::layered_shape<CoordT>()>(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, layer)
      .write(colour);
}

template <typename DataT>
void write_cubemap(unsampled_image_handle image, vec<int, 2> coords, int face,
                   const DataT &colour) {
  experimental::write_image_array(image, coords, face, colour);
}

/// Ignores the sampler.
template <typename DataT, typename HintT = DataT, typename CoordT>
DataT fetch_image(sampled_image_handle image, CoordT coords) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::fetch<scythe_images::flat_shape<CoordT>, Result::count>(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, 0));
}

template <typename DataT, typename HintT = DataT, typename CoordT>
DataT fetch_image_array(sampled_image_handle image, CoordT coords, unsigned layer) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::fetch<scythe_images::layered_shape<CoordT>(), Result::count>(
      image.raw_handle, scythe_images::Place<int, CoordT>(coords).along, layer));
}

template <typename DataT, typename HintT = DataT, typename CoordT>
DataT sample_image(sampled_image_handle image, CoordT coords) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::sample<scythe_images::flat_shape<CoordT>, Result::count>(
      image.raw_handle, scythe_images::Place<float, CoordT>(coords).point(), 0));
}

/// A layer beyond the last is the last.
template <typename DataT, typename HintT = DataT, typename CoordT>
DataT sample_image_array(sampled_image_handle image, CoordT coords, unsigned layer) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::sample<scythe_images::layered_shape<CoordT>(), Result::count>(
      image.raw_handle, scythe_images::Place<float, CoordT>(coords).point(), layer));
}

template <typename DataT, typename HintT = DataT>
DataT sample_cubemap(sampled_image_handle image, vec<float, 3> direction) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::sample<scythe_images::ImageShape::cube, Result::count>(
      image.raw_handle, {{direction[0], direction[1], direction[2]}}, 0));
}

template <typename DataT, typename HintT = DataT, typename CoordT>
DataT sample_mipmap(sampled_image_handle image, CoordT coords, float level) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  return Result::from(scythe_images::sample_level<scythe_images::flat_shape<CoordT>, Result::count>(
      image.raw_handle, scythe_images::Place<float, CoordT>(coords).point(), level));
}

/// `dx` and `dy` are how the coordinates change from one pixel to the next.
template <typename DataT, typename HintT = DataT, typename CoordT>
DataT sample_mipmap(sampled_image_handle image, CoordT coords, CoordT dx, CoordT dy) {
  using Result = scythe_images::Hinted<DataT, HintT>;
  using Point = scythe_images::Place<float, CoordT>;
  return Result::from(
      scythe_images::sample_gradients<scythe_images::flat_shape<CoordT>, Result::count>(
          image.raw_handle, Point(coords).point(), Point(dx).point(), Point(dy).point()));
}

/// One channel of the four texels that a linear filter would blend: those at (x0, y1), (x1, y1),
/// (x1, y0) and (x0, y0).
template <typename DataT, SCYTHE_IF(scythe_images::channel_count<DataT> == 4)>
DataT gather_image(sampled_image_handle image, vec<float, 2> coords, unsigned channel) {
  return scythe_images::Hinted<DataT, DataT>::from(
      scythe_images::gather(image.raw_handle, {{coords[0], coords[1], 0}}, channel));
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
