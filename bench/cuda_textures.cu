// The twin of sycl_textures.cpp, on texture objects.

#include "cuda.hpp"
#include "textures.hpp"

#include <algorithm>
#include <memory>

namespace bench {
namespace {

struct Texture {
  /// `depth` is zero for an image.
  template <typename Stored> Texture(const Stored *texels, std::size_t side, std::size_t depth) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<Stored>();
    check(cudaMalloc3DArray(&array, &format, {side, side, depth}));
    cudaMemcpy3DParms upload{};
    upload.srcPtr = {const_cast<Stored *>(texels), side * sizeof(Stored), side, side};
    upload.dstArray = array;
    upload.extent = {side, side, std::max<std::size_t>(depth, 1)};
    upload.kind = cudaMemcpyDeviceToDevice;
    check(cudaMemcpy3D(&upload));

    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc sampler{};
    std::fill_n(sampler.addressMode, 3, cudaAddressModeClamp);
    sampler.filterMode = cudaFilterModeLinear;
    if (format.f != cudaChannelFormatKindFloat)
      sampler.readMode = cudaReadModeNormalizedFloat;
    check(cudaCreateTextureObject(&object, &resource, &sampler, nullptr));
  }

  ~Texture() {
    cudaDestroyTextureObject(object);
    cudaFreeArray(array);
  }

  cudaArray_t array = nullptr;
  cudaTextureObject_t object = 0;
};

template <typename Value> struct Filter {
  cudaTextureObject_t object;

  __device__ Value operator()(float x, float y) const { return tex2D<Value>(object, x, y); }
  __device__ Value operator()(float x, float y, float z) const {
    return tex3D<Value>(object, x, y, z);
  }
};

template <typename Value> void warp(Value *out, Filter<Value> filter, int side) {
  square(side, [=] __device__ {
    out[global_y() * side + global_x()] = warped(global_x(), global_y(), side, filter);
  });
}

void march(float *out, Filter<float> filter, int side, int volume_side) {
  square(side, [=] __device__ {
    out[global_y() * side + global_x()] =
        marched(global_x(), global_y(), side, volume_side, filter);
  });
}

} // namespace

std::function<void()> image_warp(float *out, const float *texels, int side) {
  const auto texture = std::make_shared<Texture>(texels, side, 0);
  return [=] { warp(out, {texture->object}, side); };
}

std::function<void()> colour_warp(Colour *out, const Pixel *texels, int side) {
  const auto texture = std::make_shared<Texture>(reinterpret_cast<const uchar4 *>(texels), side, 0);
  return [=] { warp(reinterpret_cast<float4 *>(out), {texture->object}, side); };
}

std::function<void()> volume_march(float *out, int side, const float *texels, int volume_side) {
  const auto texture = std::make_shared<Texture>(texels, volume_side, volume_side);
  return [=] { march(out, {texture->object}, side, volume_side); };
}

} // namespace bench
