#include "backends/cuda/array.hpp"

#include "runtime/image_limits.hpp"

namespace scythe::backend::cuda {

namespace {

void check_allocation(Result result) {
  if (result == Result::out_of_memory)
    throw Error(Error::Kind::memory_allocation, "the NVIDIA GPU has no room for this image");
  check(result, "allocate an image");
}

} // namespace

ArrayFormat array_format(abi::ChannelType type) {
  using enum abi::ChannelType;
  switch (type) {
  case unorm8:
  case uint8:
    return ArrayFormat::uint8;
  case unorm16:
  case uint16:
    return ArrayFormat::uint16;
  case uint32:
    return ArrayFormat::uint32;
  case snorm8:
  case int8:
    return ArrayFormat::int8;
  case snorm16:
  case int16:
    return ArrayFormat::int16;
  case int32:
    return ArrayFormat::int32;
  case float16:
    return ArrayFormat::float16;
  case float32:
    return ArrayFormat::float32;
  default:
    throw Error(Error::Kind::invalid, "a CUDA array cannot have this channel type");
  }
}

ArrayDescription describe_array(const ImageShape &shape) {
  constexpr unsigned faces = 6;
  const bool is_layered = shape.layers != 0 && !(shape.is_cube && shape.layers == faces);
  const bool is_writable = shape.dimensions() > 1 || shape.size[0] <= image_limits::unsampled_width;
  return {{shape.size[0], shape.size[1], shape.layers != 0 ? shape.layers : shape.size[2]},
          array_format(shape.format.type),
          shape.format.channels,
          (is_layered ? array_layered : 0) | (is_writable ? array_surface : 0) |
              (shape.is_cube ? array_cube : 0) | (shape.allows_gather ? array_gather : 0)};
}

Array::Array(Context &context, const ImageShape &shape) : ImageMemory(shape), context_(context) {
  context_.enter();
  const ArrayDescription description = describe_array(shape);
  if (shape.levels == 0) {
    ArrayHandle array = nullptr;
    check_allocation(
        context_.with_room([&] { return driver().array_create(&array, &description); }));
    plain_.reset(array);
  } else {
    MipmapHandle mipmap = nullptr;
    check_allocation(context_.with_room(
        [&] { return driver().mipmap_create(&mipmap, &description, shape.levels); }));
    mipmap_.reset(mipmap);
    find_levels();
  }
}

Array::Array(Context &context, const ImageShape &shape, OwnedMipmap adopted)
    : ImageMemory(shape), context_(context), mipmap_(std::move(adopted)) {
  context_.enter();
  find_levels();
}

void Array::find_levels() {
  levels_.resize(std::max(shape.levels, 1U));
  for (unsigned number = 0; number < levels_.size(); ++number)
    check(driver().mipmap_level(&levels_[number], mipmap_.get(), number), "find a mipmap's level");
}

} // namespace scythe::backend::cuda
