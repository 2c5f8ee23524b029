#include <scythe/compat/images/bindless_texture.hpp>

#include "../text.hpp"
#include "array.hpp"
#include "descriptions.hpp"

#include <map>
#include <mutex>

namespace scythe::compat::experimental {
namespace {

using bindless::sampled_image_handle;
using bindless::unsampled_image_handle;

/// Where an image was made. It holds no queue, which would keep a stream alive.
struct Home {
  explicit Home(const sycl::queue &queue)
      : device(queue.get_device()), context(queue.get_context()) {}

  sycl::device device;
  sycl::context context;
};

struct Record {
  Home home;
  image_data data{};
  sampling_info how{};
  image_mem_wrapper *array = nullptr;
  std::shared_ptr<void> buffer_memory{};
};

class Registry {
public:
  /// It is never destroyed, because global texture references use it in their destructors.
  static Registry &get() {
    static Registry &immortal = *new Registry;
    return immortal;
  }

  void add(AnyHandle handle, Record record) {
    const std::lock_guard lock(mutex_);
    // An old record remains if `destroy_image_handle` was given the handle.
    if (const auto old = find(handle, record.home.device);
        old != records_.end() && old->second.home.device == record.home.device)
      records_.erase(old);
    records_.emplace(key_of(handle), std::move(record));
  }

  std::optional<Record> take(AnyHandle handle, const sycl::device &preferred) {
    const std::lock_guard lock(mutex_);
    const auto found = find(handle, preferred);
    return found == records_.end() ? std::nullopt
                                   : std::optional(std::move(records_.extract(found).mapped()));
  }

  /// Calls `use` with the record, or null, while no other thread can change it.
  template <typename Use> decltype(auto) visit(AnyHandle handle, const Use &use) {
    const sycl::device preferred = current_device();
    const std::lock_guard lock(mutex_);
    const auto found = find(handle, preferred);
    return use(found == records_.end() ? nullptr : &found->second);
  }

private:
  using Key = std::pair<std::uint64_t, bool>;
  using Records = std::multimap<Key, Record>;

  static Key key_of(AnyHandle handle) { return {handle.bits, handle.is_sampled}; }

  Records::iterator find(AnyHandle handle, const sycl::device &preferred) {
    const auto [first, last] = records_.equal_range(key_of(handle));
    for (auto each = first; each != last; ++each)
      if (each->second.home.device == preferred || std::next(first) == last)
        return each;
    return records_.end();
  }

  std::mutex mutex_;
  Records records_;
};

template <typename Field> decltype(auto) field_of(AnyHandle handle, const Field &field) {
  return Registry::get().visit(handle, [&](Record *record) -> decltype(auto) {
    if (record == nullptr)
      refuse(text("the image handle ", handle.bits,
                  " is unknown: create_bindless_image did not make it, or it has been destroyed"));
    return field(*record);
  });
}

bindless::bindless_image_sampler sampler_of(const sampling_info &how) {
  const sycl::addressing_mode modes[] = {how.get_addressing_mode(0), how.get_addressing_mode(1),
                                         how.get_addressing_mode(2)};
  return {modes,
          how.get_coordinate_normalization_mode(),
          how.get_filtering_mode(),
          how.get_mipmap_filtering(),
          how.get_min_mipmap_level_clamp(),
          how.get_max_mipmap_level_clamp(),
          how.get_max_anisotropy()};
}

/// For a pointer of the buffer mode, that of the device's copy, which it brings up to date.
void *address_of(const Surface &surface, Record &record, sycl::queue queue) {
  if (!is_buffer_pointer(surface.start))
    return surface.start;
  void *address = nullptr;
  queue
      .submit([&](sycl::handler &commands) {
        address = address_in(commands, surface.start, sycl::access_mode::read_write);
      })
      .wait();
  record.buffer_memory =
      sycl::detail::count_as_usm(address, surface.bytes, record.home.device, record.home.context);
  return address;
}

/// Makes a sampled image if it is given a sampler.
template <typename... Sampler>
auto create(Record record, const sycl::queue &queue, const Sampler &...sampler) {
  check_attached(record.data);
  const auto make = [&] {
    if (record.data.get_data_type() == image_data_type::matrix) {
      record.array = static_cast<image_mem_wrapper *>(record.data.get_data_ptr());
      record.data.set_data(record.array);
      return create_image(record.array->get_handle(), sampler..., record.array->get_desc(), queue);
    }
    const Surface surface(record.data, queue);
    return create_image(address_of(surface, record, queue), surface.pitch, sampler...,
                        describe_array(record.data.get_channel(),
                                       {surface.width, surface.height, 0},
                                       bindless::image_type::standard, 1),
                        queue);
  };
  const auto handle = make();
  Registry::get().add(handle, std::move(record));
  return handle;
}

void destroy(AnyHandle handle, Home home) {
  if (std::optional<Record> record = Registry::get().take(handle, home.device))
    home = record->home;
  if (handle.is_sampled)
    destroy_image_handle(sampled_image_handle(handle.bits), home.device, home.context);
  else
    destroy_image_handle(unsampled_image_handle(handle.bits), home.device, home.context);
}

} // namespace

sampled_image_handle create_bindless_image(const image_data &data, const sampling_info &how,
                                           const sycl::queue &queue) {
  return create({Home(queue), data, how}, queue, sampler_of(sampling_for(data, how)));
}

unsampled_image_handle create_bindless_image(const image_data &data, const sycl::queue &queue) {
  return create({Home(queue), data}, queue);
}

void destroy_bindless_image(AnyHandle handle, const sycl::queue &queue) {
  if (handle.bits != 0)
    destroy(handle, Home(queue));
}

image_data get_data(AnyHandle handle) {
  return field_of(handle, [](Record &record) { return record.data; });
}

sampling_info get_sampling_info(sampled_image_handle handle) {
  return field_of(handle, [](Record &record) { return record.how; });
}

image_mem_wrapper *&get_img_mem(AnyHandle handle) {
  return field_of(handle, [](Record &record) -> auto & { return record.array; });
}

void set_img_mem(AnyHandle handle, image_mem_wrapper *array) {
  const bool is_known = Registry::get().visit(handle, [&](Record *record) {
    if (record != nullptr)
      record->array = array;
    return record != nullptr;
  });
  if (!is_known)
    Registry::get().add(handle, {Home(current_queue()), array, {}, array});
}

/// Attached memory, with a handle for each sampling that has been asked of it.
class bindless_image_wrapper_base::Binding {
public:
  Binding(const image_data &data, sycl::queue queue) : data(data), queue_(std::move(queue)) {}
  Binding(const Binding &) = delete;
  Binding &operator=(const Binding &) = delete;

  ~Binding() {
    for (const auto &made : handles_)
      report_errors_of([&] { destroy(made.second, Home(queue_)); });
  }

  sampled_image_handle handle_for(const sampling_info &how) {
    const std::lock_guard lock(mutex_);
    for (const auto &[sampling, handle] : handles_)
      if (sampling.is_same_sampling(how))
        return handle;
    return handles_.emplace_back(how, create_bindless_image(data, how, queue_)).second;
  }

  const image_data data;

private:
  sycl::queue queue_;
  std::mutex mutex_;
  std::vector<std::pair<sampling_info, sampled_image_handle>> handles_;
};

using Reference = bindless_image_wrapper_base;

Reference::bindless_image_wrapper_base() = default;
Reference::bindless_image_wrapper_base(Reference &&) noexcept = default;
Reference &Reference::operator=(Reference &&) noexcept = default;
bindless_image_wrapper_base::~bindless_image_wrapper_base() = default;

void Reference::bind(const image_data &data, const sycl::queue &queue) {
  auto binding = std::make_unique<Binding>(data, queue);
  binding->handle_for(*this);
  binding_ = std::move(binding);
}

void Reference::attach(const bindless::image_descriptor *image, const void *start,
                       std::size_t pitch, const sycl::queue &queue) {
  const image_channel channel = make_channel(image->channel_type, image->num_channels);
  if (image->height == 0)
    attach(start, saturating_product(image->width, channel.get_total_size()), channel, queue);
  else
    attach(start, image->width, image->height, pitch, channel, queue);
}

void Reference::attach(image_mem_wrapper *array, const image_channel &channel,
                       const sycl::queue &queue) {
  const auto show = [](const image_channel &format) {
    constexpr const char *kinds[] = {"signed", "unsigned", "floating-point"};
    return text(format.get_channel_num(), ' ',
                kinds[static_cast<int>(format.get_channel_data_type())], " channels of ",
                format.get_channel_size(), " bits");
  };
  if (array != nullptr && show(array->get_channel()) != show(channel))
    refuse(text("an array with ", show(array->get_channel()), " cannot be attached as one with ",
                show(channel)));
  attach(array, queue);
}

void Reference::detach() { binding_.reset(); }

sampled_image_handle Reference::get_handle() const {
  return binding_ ? binding_->handle_for(*this) : sampled_image_handle();
}

image_mem_wrapper *Reference::get_attached_mipmap_data() const {
  if (!binding_)
    refuse("nothing is attached to the texture, so it has no mipmap");
  auto *array = static_cast<image_mem_wrapper *>(binding_->data.get_data_ptr());
  if (binding_->data.get_data_type() != image_data_type::matrix || !is_mipmap(array->get_desc()))
    refuse("what is attached to the texture is not a mipmap");
  return array;
}

} // namespace scythe::compat::experimental
