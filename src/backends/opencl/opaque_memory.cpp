#include "backends/opencl/opaque_memory.hpp"

#include "backends/opencl/interop.hpp"
#include "backends/opencl/stream.hpp"

namespace scythe::backend::opencl {
namespace {

/// In the order of `sycl::image_channel_order`. SYCL numbers the channel types as OpenCL does.
constexpr cl_channel_order orders[] = {CL_A,    CL_R,         CL_Rx,        CL_RG,   CL_RGx,
                                       CL_RA,   CL_RGB,       CL_RGBx,      CL_RGBA, CL_ARGB,
                                       CL_BGRA, CL_INTENSITY, CL_LUMINANCE, CL_ABGR, CL_sRGBA};
constexpr cl_channel_type first_type = CL_SNORM_INT8;

/// By the number of dimensions.
constexpr cl_mem_object_type kinds[] = {CL_MEM_OBJECT_BUFFER, CL_MEM_OBJECT_IMAGE1D,
                                        CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE3D};

std::uint32_t dimensions_of(const Context &context, cl_mem memory) {
  if (ask<cl_context>(api().clGetMemObjectInfo, memory, CL_MEM_CONTEXT) != context.handle())
    throw Error(Error::Kind::invalid, "the cl_mem belongs to another context");
  const auto *kind = std::ranges::find(
      kinds, ask<cl_mem_object_type>(api().clGetMemObjectInfo, memory, CL_MEM_TYPE));
  if (kind == std::end(kinds))
    throw Error(Error::Kind::invalid, "the cl_mem is neither a buffer nor a plain image");
  return kind - kinds;
}

cl_mem create_image(const Context &context, const MemoryShape &shape) {
  const cl_image_format format{orders[shape.channel_order], first_type + shape.channel_type};
  cl_image_desc description{};
  description.image_type = kinds[shape.dimensions];
  description.image_width = shape.extent[0];
  description.image_height = shape.extent[1];
  description.image_depth = shape.extent[2];
  return create("make an image", api().clCreateImage, context.handle(), CL_MEM_READ_WRITE, &format,
                &description, nullptr);
}

class MemoryObject final : public OpaqueMemory {
public:
  MemoryObject(cl_mem memory, Memory owner, const MemoryShape &shape)
      : memory_(memory), owner_(std::move(owner)), shape_(shape) {}

  NativeHandle handle() const override { return to_handle(memory_); }

  void copy_to(void *linear, Stream &stream) override {
    transfer(api().clEnqueueReadBuffer, api().clEnqueueReadImage, linear, stream);
  }
  void copy_from(const void *linear, Stream &stream) override {
    transfer(api().clEnqueueWriteBuffer, api().clEnqueueWriteImage, linear, stream);
  }

private:
  void transfer(auto for_buffer, auto for_image, auto *linear, Stream &stream) {
    const std::size_t origin[3] = {};
    if (shape_.bytes != 0)
      static_cast<QueueStream &>(stream).submit([&](Commands &commands) {
        if (shape_.dimensions == 0)
          commands.add("copy a cl_mem", for_buffer, memory_, CL_FALSE, 0, shape_.bytes, linear);
        else
          commands.add("copy an image", for_image, memory_, CL_FALSE, +origin, shape_.extent.data(),
                       0, 0, linear);
      });
  }

  cl_mem memory_;
  Memory owner_;
  MemoryShape shape_;
};

} // namespace

std::size_t size_of_buffer(const Context &context, cl_mem buffer) {
  if (dimensions_of(context, buffer) != 0)
    throw Error(Error::Kind::invalid, "the cl_mem is an image, not a buffer");
  return ask<std::size_t>(api().clGetMemObjectInfo, buffer, CL_MEM_SIZE);
}

MemoryShape describe_image(const Context &context, cl_mem image) {
  MemoryShape shape{.dimensions = dimensions_of(context, image)};
  if (shape.dimensions == 0)
    throw Error(Error::Kind::invalid, "the cl_mem is a buffer, not an image");
  constexpr cl_image_info sides[] = {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH};
  for (std::uint32_t axis = 0; axis < shape.dimensions; ++axis)
    shape.extent[axis] = ask<std::size_t>(api().clGetImageInfo, image, sides[axis]);
  const auto format = ask<cl_image_format>(api().clGetImageInfo, image, CL_IMAGE_FORMAT);
  shape.channel_order = std::ranges::find(orders, format.image_channel_order) - orders;
  shape.channel_type = format.image_channel_data_type - first_type;
  return shape;
}

std::unique_ptr<OpaqueMemory> borrow_memory(cl_mem memory, const MemoryShape &shape) {
  return std::make_unique<MemoryObject>(memory, Memory(), shape);
}

std::unique_ptr<OpaqueMemory> create_memory(const Context &context, const MemoryShape &shape) {
  const Memory memory(shape.dimensions != 0
                          ? create_image(context, shape)
                          : create("make a buffer", api().clCreateBuffer, context.handle(),
                                   CL_MEM_READ_WRITE, std::max<std::size_t>(shape.bytes, 1),
                                   nullptr));
  return std::make_unique<MemoryObject>(memory.get(), memory, shape);
}

} // namespace scythe::backend::opencl
