#include "runtime/images/registry.hpp"

#include "runtime/devices/partition.hpp"
#include "runtime/graph/command.hpp"
#include "runtime/image_limits.hpp"
#include "runtime/images/linear.hpp"
#include "runtime/images/usm_texels.hpp"
#include "runtime/immortal.hpp"

#include <bit>
#include <map>

namespace scythe::runtime {
namespace {

using backend::ImagePart;

/// The bits of an `image_mem_handle`. A view needs no record, and ends with its image.
struct MemoryName {
  // Each is one more than its number, or zero for all.
  std::uint64_t layer : 12;
  std::uint64_t level : 5;
  std::uint64_t serial : 47;
};

struct MemoryRecord {
  const Device *device;
  std::shared_ptr<const backend::ImageMemory> memory;
};

struct HandleKey {
  const Device *device;
  std::uint64_t bits;
  bool is_sampled;

  auto operator<=>(const HandleKey &) const = default;
};

struct HandleRecord {
  /// Null for USM. It is declared first, so that it goes last.
  std::shared_ptr<const backend::ImageMemory> memory;
  std::unique_ptr<backend::ImageHandle> handle;
};

struct Registry {
  std::mutex mutex;
  /// It starts beyond all addresses and small numbers, so that those are never mistaken for names.
  std::uint64_t last_serial = 1ULL << 40;
  std::map<std::uint64_t, MemoryRecord> memories;
  std::map<HandleKey, HandleRecord> handles;
  std::map<const Device *, LinearImages> linear;
};

LinearImages &linear_images_of(const Device &device) {
  Registry &all = immortal<Registry>();
  const Device *root = root_of(device);
  const std::lock_guard lock(all.mutex);
  return all.linear.try_emplace(root, root->driver()).first->second;
}

MemoryName name_of(image_mem_handle memory) { return std::bit_cast<MemoryName>(memory); }

/// The registry is locked.
auto record_of(image_mem_handle memory, const Device &device) {
  auto &memories = immortal<Registry>().memories;
  const MemoryName name = name_of(memory);
  const auto found = memories.find(name.serial);
  if (found == memories.end() || name.level > found->second.memory->shape.levels ||
      name.layer > found->second.memory->shape.layers)
    refuse("image memory ", std::hex, std::showbase, memory.raw_handle,
           " is unknown, or was freed before");
  if (const Device *owner = found->second.device; owner != root_of(device))
    refuse("this image memory belongs to another device, ", owner->info().name,
           "; use a queue of that one");
  return found;
}

std::uint64_t add_handle(HandleRecord record, bool is_sampled, const Device &device) {
  Registry &all = immortal<Registry>();
  const std::uint64_t bits = record.handle->bits;
  const std::lock_guard lock(all.mutex);
  all.handles.emplace(HandleKey{root_of(device), bits, is_sampled}, std::move(record));
  return bits;
}

/// No kernel says which images it uses, so whatever has been submitted may.
void release_after_work(std::shared_ptr<const void> object, const Device &device) {
  run_after(wait_for_issued_work(device.platform()), [kept = std::move(object)] {});
}

} // namespace

backend::Images &images_of(const Device &device) {
  if (!device.has(sycl::aspect::ext_oneapi_bindless_images))
    fail(errc::feature_not_supported, device.info().name,
         " has no bindless images on this back end; use it through CUDA");
  backend::Images *native = root_of(device)->driver().images();
  return native != nullptr ? *native : linear_images_of(device);
}

image_mem_handle add_image_memory(std::shared_ptr<const backend::ImageMemory> memory,
                                  const Device &device) {
  Registry &all = immortal<Registry>();
  const std::lock_guard lock(all.mutex);
  all.memories.emplace(++all.last_serial, MemoryRecord{root_of(device), std::move(memory)});
  return std::bit_cast<image_mem_handle>(MemoryName{0, 0, all.last_serial});
}

ImagePart find_image_memory(image_mem_handle memory, const Device &device) {
  const auto chosen = [](unsigned field) {
    return field != 0 ? std::optional(field - 1) : std::nullopt;
  };
  const std::lock_guard lock(immortal<Registry>().mutex);
  return {record_of(memory, device)->second.memory, chosen(name_of(memory).level),
          chosen(name_of(memory).layer)};
}

void free_image_memory(image_mem_handle memory, const Device &device) {
  Registry &all = immortal<Registry>();
  std::unique_lock lock(all.mutex);
  const auto record = record_of(memory, device);
  if (name_of(memory).level != 0 || name_of(memory).layer != 0)
    refuse("a level or a layer is only a view, and cannot be freed; free the whole image");
  auto freed = all.memories.extract(record);
  lock.unlock();
  release_after_work(std::move(freed.mapped().memory), device);
}

image_mem_handle view_level(image_mem_handle mipmap, unsigned level, const Device &device) {
  const ImageShape shape = find_image_memory(mipmap, device).shape();
  if (level >= shape.levels)
    refuse("a ", show(shape), " has no level ", level,
           shape.levels == 0 ? ", as it is no mipmap" : "");
  MemoryName name = name_of(mipmap);
  name.level = level + 1;
  return std::bit_cast<image_mem_handle>(name);
}

image_mem_handle view_layer(image_mem_handle layers, unsigned layer, const Device &device) {
  const ImageShape shape = find_image_memory(layers, device).shape();
  if (layer >= shape.layers)
    refuse("a ", show(shape), " has no layer ", layer);
  if (shape.levels > 1)
    refuse("choose a level of this ", show(shape), " before a layer");
  MemoryName name = name_of(shape.levels == 1 ? view_level(layers, 0, device) : layers);
  name.layer = layer + 1;
  return std::bit_cast<image_mem_handle>(name);
}

std::uint64_t open_image(image_mem_handle memory, const ImageShape &shape,
                         const bindless_image_sampler *sampler, const Device &device) {
  const ImagePart part = find_image_memory(memory, device);
  const ImageShape actual = part.shape();
  if (shape.size != actual.size || shape.layers != actual.layers ||
      shape.is_cube != actual.is_cube ||
      std::max(shape.levels, 1U) != std::max(actual.levels, 1U) ||
      !are_stored_alike(shape.format, actual.format))
    refuse("the descriptor is of a ", show(shape), ", but the memory holds a ", show(actual));
  if (sampler == nullptr)
    check_for_unsampled_handle(actual);
  else if (part.layer && (part.memory->shape.is_cube || actual.dimensions() == 1))
    refuse("one layer of a ", show(part.memory->shape),
           " cannot be sampled by itself; sample all, or copy it to an image of its own");
  const auto how = sampler != nullptr ? std::optional(sampler_of(*sampler, actual)) : std::nullopt;
  return add_handle({part.memory, images_of(device).open(part, shape.format, how)},
                    sampler != nullptr, device);
}

std::uint64_t alias_usm(void *texels, std::size_t pitch, const ImageShape &shape,
                        const bindless_image_sampler *sampler, const Device &device) {
  const bool is_sampled = sampler != nullptr;
  const abi::ImageView view = view_of_usm(texels, pitch, shape, is_sampled, device);
  // Texture units cannot write to USM, so every device does that in software.
  if (!is_sampled)
    return add_handle({nullptr, linear_images_of(device).alias(view, {})}, false, device);
  abi::Sampler how = sampler_of(*sampler, shape);
  if (view.width > image_limits::filtered_usm_width)
    how = {.addressing = {abi::Addressing::border}};
  return add_handle({nullptr, images_of(device).alias(view, how)}, true, device);
}

void close_image(std::uint64_t handle, bool is_sampled, const Device &device) {
  if (handle == 0)
    return;
  Registry &all = immortal<Registry>();
  std::unique_lock lock(all.mutex);
  auto closed = all.handles.extract({root_of(device), handle, is_sampled});
  lock.unlock();
  if (!closed)
    refuse(device.info().name, " has no ", is_sampled ? "sampled" : "unsampled", " image handle ",
           std::hex, std::showbase, handle, "; it is unknown, or was destroyed before");
  release_after_work(std::make_shared<HandleRecord>(std::move(closed.mapped())), device);
}

} // namespace scythe::runtime
