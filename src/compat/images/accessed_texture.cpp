#include <scythe/compat/images/accessed_texture.hpp>

#include "descriptions.hpp"

#include <cstring>

namespace scythe::compat {
namespace {

bool can_reach(const sycl::queue &queue, const void *pointer) {
  return queue.get_device().has(sycl::aspect::usm_system_allocations) ||
         is_buffer_pointer(pointer) || find_usm(pointer, queue);
}

std::shared_ptr<void> copy_of(const Surface &surface, const sycl::queue &queue) {
  void *copy = sycl::malloc_shared(surface.bytes, queue);
  if (copy == nullptr)
    refuse("there is no room on the device for a texture's host memory");
  std::memcpy(copy, surface.start, surface.bytes);
  return {copy, [context = queue.get_context()](void *start) { sycl::free(start, context); }};
}

} // namespace

image_wrapper_base::~image_wrapper_base() = default;

void image_wrapper_base::detach() {
  set_data_type(image_data_type::unsupport);
  set_data_ptr(nullptr);
  copy_.reset();
}

sycl::sampler image_wrapper_base::get_sampler() const {
  return sampling_for(*this, *this).get_sampler();
}

void image_wrapper_base::create_image(const sycl::queue &queue) const {
  check_attached(*this);
  if (get_data_type() != image_data_type::matrix)
    std::ignore = Surface(*this, queue);
}

std::pair<void *, sycl::detail::ImageRequest>
image_wrapper_base::locate(sycl::handler &commands, int dimensions, const sycl::queue &queue) {
  check_attached(*this);
  const image_channel channel = get_channel();
  if (get_data_type() == image_data_type::matrix) {
    const auto &array = *static_cast<const image_matrix *>(get_data_ptr());
    return {array.to_pitched_data().get_data_ptr(), array.describe(channel, dimensions)};
  }

  const Surface surface(*this, queue);
  void *texels = address_in(commands, surface.start, sycl::access_mode::read);
  if (!can_reach(queue, surface.start))
    texels = (copy_ = copy_of(surface, queue)).get();
  const std::size_t rows = dimensions == 1 ? 1 : std::max<std::size_t>(surface.height, 1);
  return {texels,
          {.order = channel.get_channel_order(),
           .type = channel.get_channel_type(),
           .dimensions = dimensions,
           .size = {surface.width, rows, 1},
           .pitch = {surface.pitch, 0}}};
}

} // namespace scythe::compat
