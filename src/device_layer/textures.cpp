#include "device_layer/pointers.hpp"
#include "device_layer/queue.hpp"
#include "runtime/images/shape.hpp"
#include "runtime/immortal.hpp"

#include <sycl/ext/oneapi/bindless_images_host.hpp>

#include <map>

namespace scythe::layer {
namespace {

namespace images = sycl::ext::oneapi::experimental;

struct Texel {
  sycl::image_channel_type type;
  std::size_t channel_bytes;
};

// In the order of the interface's enumerators.
constexpr Texel texels[] = {{sycl::image_channel_type::fp32, 4},
                            {sycl::image_channel_type::fp16, 2},
                            {sycl::image_channel_type::unorm_int8, 1},
                            {sycl::image_channel_type::unorm_int16, 2}};
constexpr sycl::addressing_mode edges[] = {
    sycl::addressing_mode::repeat, sycl::addressing_mode::mirrored_repeat,
    sycl::addressing_mode::clamp_to_edge, sycl::addressing_mode::clamp};
constexpr sycl::filtering_mode filters[] = {sycl::filtering_mode::linear,
                                            sycl::filtering_mode::nearest};

template <typename T, std::size_t Count>
T look_up(const T (&table)[Count], std::uint32_t number, const char *field) {
  if (number >= Count)
    refuse(SCYTHE_ERROR_ARGUMENT, "desc->", field, " is ", number, ", which has no meaning");
  return table[number];
}

struct Texture {
  images::image_mem memory;
  std::size_t texel_bytes;
};

/// Two devices may give out the same value.
struct Textures {
  std::mutex mutex;
  std::map<std::pair<const Device *, scythe_texture>, Texture> all;
};

images::image_descriptor shape_of(const scythe_texture_desc &desc) {
  images::image_descriptor shape;
  shape.width = desc.width;
  shape.height = desc.height;
  shape.depth = desc.depth;
  shape.num_channels = desc.channels;
  shape.channel_type = look_up(texels, desc.texel, "texel").type;
  shape.num_levels = std::max(desc.levels, 1U);
  shape.type = desc.levels > 1 ? images::image_type::mipmap : images::image_type::standard;
  return shape;
}

scythe_texture create(Queue &queue, const scythe_texture_desc &desc) {
  const images::image_descriptor shape = shape_of(desc);
  const sycl::filtering_mode filter = look_up(filters, desc.filter, "filter");
  const images::bindless_image_sampler sampler(
      look_up(edges, desc.edge, "edge"), sycl::coordinate_normalization_mode::normalized, filter,
      filter, 0, static_cast<float>(shape.num_levels - 1), 0);
  // Allocation would call a bad shape a lack of memory.
  try {
    runtime::check_for_image_memory(runtime::shape_of(shape));
  } catch (const backend::Error &error) {
    refuse(SCYTHE_ERROR_ARGUMENT, error.what());
  }

  const Texture texture{{shape, queue.commands}, texels[desc.texel].channel_bytes * desc.channels};
  const scythe_texture handle =
      images::create_image(texture.memory, sampler, shape, queue.commands).raw_handle;
  Textures &textures = runtime::immortal<Textures>();
  const std::lock_guard lock(textures.mutex);
  textures.all.emplace(std::pair(&queue.device, handle), texture);
  return handle;
}

enum class Then { keep, forget };

Texture find(const Queue &queue, scythe_texture handle, Then then) {
  Textures &textures = runtime::immortal<Textures>();
  const std::lock_guard lock(textures.mutex);
  const auto found = textures.all.find({&queue.device, handle});
  if (found == textures.all.end())
    refuse(SCYTHE_ERROR_HANDLE, "the texture handle ", handle, " is null, destroyed, or not of ",
           queue.device.title());
  Texture texture = found->second;
  if (then == Then::forget)
    textures.all.erase(found);
  return texture;
}

void write(Queue &queue, const Texture &texture, std::uint32_t level, const void *from,
           std::size_t bytes) {
  const images::image_descriptor &whole = texture.memory.get_descriptor();
  if (level >= whole.num_levels)
    refuse(SCYTHE_ERROR_ARGUMENT, "there is no level ", level, "; the last is ",
           whole.num_levels - 1);
  const bool is_mipmap = whole.num_levels > 1;
  const images::image_descriptor shape = is_mipmap ? whole.get_mip_level_desc(level) : whole;
  const std::size_t needed = shape.width * std::max<std::size_t>(shape.height, 1) *
                             std::max<std::size_t>(shape.depth, 1) * texture.texel_bytes;
  if (bytes != needed)
    refuse(SCYTHE_ERROR_ARGUMENT, "level ", level, " has ", needed, " bytes, and ", bytes,
           " were given");

  const unsigned kind = check_memory(queue.device, "the source", from, bytes, any_memory);
  sycl::event done = queue.commands.ext_oneapi_copy(
      from,
      is_mipmap ? texture.memory.get_mip_level_mem_handle(level) : texture.memory.get_handle(),
      shape);
  if (kind == ordinary_memory)
    done.wait_and_throw();
}

} // namespace
} // namespace scythe::layer

using namespace scythe::layer;

scythe_status scythe_texture_create(scythe_queue queue, const scythe_texture_desc *desc,
                                    scythe_texture *texture) {
  return guarded(__func__, [&] {
    required(texture, "texture");
    *texture = create(Queues::at(queue), read_struct(desc, "desc"));
  });
}

scythe_status scythe_texture_write(scythe_queue queue, scythe_texture texture, uint32_t level,
                                   const void *texels, size_t bytes) {
  return guarded(__func__, [&] {
    Queue &owner = Queues::at(queue);
    write(owner, find(owner, texture, Then::keep), level, texels, bytes);
  });
}

scythe_status scythe_texture_destroy(scythe_queue queue, scythe_texture texture) {
  return guarded(__func__, [&] {
    const Queue &owner = Queues::at(queue);
    const Texture last_copy = find(owner, texture, Then::forget);
    images::destroy_image_handle(images::sampled_image_handle(texture), owner.commands);
  });
}
