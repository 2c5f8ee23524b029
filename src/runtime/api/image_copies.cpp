// Every form of `ext_oneapi_copy`.
#include "runtime/graph/command_group.hpp"
#include "runtime/images/copy.hpp"

#include <sycl/queue.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

using Image = const image_descriptor &;
using Memory = image_mem_handle;

Texels texels(range<3> given) { return {given[0], given[1], given[2]}; }

/// What a form asks for: its source, its destination, and a size unless it copies all.
struct Request {
  CopyEnd from;
  CopyEnd to;
  std::optional<Texels> size{};
};

Request request(const void *from, Memory to, Image image) {
  return {in_packed(from, image), in_image(to, image)};
}

Request request(Memory from, void *to, Image image) {
  return {in_image(from, image), in_packed(to, image)};
}

Request request(const void *from, range<3> from_offset, range<3> from_size, Memory to,
                range<3> to_offset, Image image, range<3> size) {
  return {in_packed(from, texels(from_size), image, texels(from_offset)),
          in_image(to, image, texels(to_offset)), texels(size)};
}

Request request(Memory from, range<3> from_offset, Image image, void *to, range<3> to_offset,
                range<3> to_size, range<3> size) {
  return {in_image(from, image, texels(from_offset)),
          in_packed(to, texels(to_size), image, texels(to_offset)), texels(size)};
}

Request request(const void *from, void *to, Image image, std::size_t pitch) {
  if (is_towards_device(from, to, image, pitch))
    return {in_packed(from, image), in_pitched(to, pitch, image)};
  return {in_pitched(from, pitch, image), in_packed(to, image)};
}

Request request(const void *from, range<3> from_offset, void *to, range<3> to_offset, Image image,
                std::size_t pitch, range<3> host_size, range<3> size) {
  const bool is_upload = is_towards_device(from, to, image, pitch);
  const auto end = [&](const void *address, range<3> offset, bool is_pitched) {
    return is_pitched ? in_pitched(address, pitch, image, texels(offset))
                      : in_packed(address, texels(host_size), image, texels(offset));
  };
  return {end(from, from_offset, !is_upload), end(to, to_offset, is_upload), texels(size)};
}

Request request(Memory from, Image from_image, Memory to, Image to_image) {
  return {in_image(from, from_image), in_image(to, to_image)};
}

Request request(Memory from, Image from_image, void *to, Image to_image, std::size_t to_pitch) {
  return {in_image(from, from_image), in_pitched(to, to_pitch, to_image)};
}

Request request(const void *from, Image from_image, std::size_t from_pitch, Memory to,
                Image to_image) {
  return {in_pitched(from, from_pitch, from_image), in_image(to, to_image)};
}

Request request(const void *from, Image from_image, std::size_t from_pitch, void *to,
                Image to_image, std::size_t to_pitch) {
  return {in_pitched(from, from_pitch, from_image), in_pitched(to, to_pitch, to_image)};
}

Request narrow(Request whole, range<3> from_offset, range<3> to_offset, range<3> size) {
  whole.from.origin = texels(from_offset);
  whole.to.origin = texels(to_offset);
  whole.size = texels(size);
  return whole;
}

Request request(Memory from, range<3> from_offset, Image from_image, Memory to, range<3> to_offset,
                Image to_image, range<3> size) {
  return narrow(request(from, from_image, to, to_image), from_offset, to_offset, size);
}

Request request(Memory from, range<3> from_offset, Image from_image, void *to, range<3> to_offset,
                Image to_image, std::size_t to_pitch, range<3> size) {
  return narrow(request(from, from_image, to, to_image, to_pitch), from_offset, to_offset, size);
}

Request request(const void *from, range<3> from_offset, Image from_image, std::size_t from_pitch,
                Memory to, range<3> to_offset, Image to_image, range<3> size) {
  return narrow(request(from, from_image, from_pitch, to, to_image), from_offset, to_offset, size);
}

Request request(const void *from, range<3> from_offset, Image from_image, std::size_t from_pitch,
                void *to, range<3> to_offset, Image to_image, std::size_t to_pitch, range<3> size) {
  return narrow(request(from, from_image, from_pitch, to, to_image, to_pitch), from_offset,
                to_offset, size);
}

template <typename... Arguments> void set_copy(CommandGroup &group, const Arguments &...arguments) {
  group.set_action(failing_as(errc::invalid, [&] {
    const Request asked = request(arguments...);
    return copy_texels(asked.from, asked.to, asked.size, group.queue().device());
  }));
}

} // namespace

#define SCYTHE_IMAGE_COPY(parameters, arguments)                                                   \
  void handler::ext_oneapi_copy parameters { set_copy(*impl_, SCYTHE_SPREAD arguments); }          \
  event queue::ext_oneapi_copy(SCYTHE_SPREAD parameters, Dependencies after) {                     \
    return submit([&](handler &commands) {                                                         \
      commands.depends_on(after);                                                                  \
      commands.ext_oneapi_copy arguments;                                                          \
    });                                                                                            \
  }
#include <sycl/detail/image_copies.def>

SCYTHE_END_SYCL
