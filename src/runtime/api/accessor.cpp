// Buffer accessors, and the handler's commands on them.
#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/command_group.hpp"
#include "runtime/immortal.hpp"

#include <sycl/handler.hpp>
#include <sycl/properties.hpp>

#include <cstring>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace detail {
namespace {

Use use_of(const Buffer &buffer, const Window &window, access_mode mode,
           const property_list &properties) {
  check_bounds(window, "an accessor");
  const bool has_no_init = properties.has_property<property::no_init>();
  if (has_no_init && mode == access_mode::read)
    fail(errc::invalid, "a read-only accessor with no_init would have nothing to read");

  const bool discards =
      has_no_init || mode == access_mode::discard_write || mode == access_mode::discard_read_write;
  // What lies outside the window must survive.
  return {.region = buffer.region(),
          .needs_contents = !discards || window.size != window.extent,
          .writes = mode != access_mode::read};
}

} // namespace

AccessorHandle::AccessorHandle(const BufferHandle &buffer, handler *commands, const Window &window,
                               access_mode mode, target where, const property_list &properties)
    : is_placeholder_(commands == nullptr && where != target::host_buffer) {
  const std::shared_ptr<Buffer> &source = Handles::impl(buffer);
  const auto record = std::make_shared<Access>(
      *source, use_of(*source, window, mode, properties),
      where == target::host_task || where == target::host_buffer, properties);

  if (commands != nullptr) {
    address_ = Handles::impl(*commands)->require(*record);
  } else if (!is_placeholder_) {
    address_ = record->address_at(host_place);
    record->hold(source);
  }
  record->retain();
  record_ = record.get();
}

void AccessorHandle::retain_or_bind() noexcept {
  CommandGroup *group = CommandGroup::capturing();
  if (group != nullptr)
    address_ = group->bind(*record_);
  if (group != nullptr && group->launches_kernel())
    record_ = nullptr;
  else
    record_->retain();
}

void AccessorHandle::release() noexcept { record_->release(); }

const property_list &AccessorHandle::properties() const noexcept {
  return record_ != nullptr ? record_->properties() : immortal<property_list>();
}

} // namespace detail

void *handler::require_view(const detail::AccessorView &view) {
  Access *record = Handles::record_of(view.handle);
  return record != nullptr ? impl_->require(*record) : nullptr;
}

void handler::update_host_view(const detail::AccessorView &view) {
  impl_->set_action({});
  impl_->run_on_host();
  require_view(view);
}

void handler::fill_view(const detail::AccessorView &destination, const void *pattern) {
  const std::size_t bytes = destination.window.element_size;
  impl_->set_action(fill_of(require_view(destination), destination.window));
  std::memcpy(impl_->reserve_payload(bytes, 1), pattern, bytes);
}

void handler::copy_view(const detail::AccessorView &source,
                        const detail::AccessorView &destination) {
  if (bytes_in(source.window) > bytes_in(destination.window))
    fail(errc::invalid, "cannot copy an accessor of ", bytes_in(source.window), " bytes to one of ",
         bytes_in(destination.window));
  impl_->set_action(copy_between(require_view(destination), destination.window,
                                 require_view(source), source.window));
}

void handler::copy_view(const detail::AccessorView &source, void *destination) {
  const Window whole = packed(source.window);
  check_address(destination, "destination of a copy", bytes_in(whole));
  impl_->set_action(copy_between(destination, whole, require_view(source), source.window));
}

void handler::copy_view(const void *source, const detail::AccessorView &destination) {
  const Window whole = packed(destination.window);
  check_address(source, "source of a copy", bytes_in(whole));
  impl_->set_action(copy_between(require_view(destination), destination.window, source, whole));
}

void handler::keep_until_complete(std::shared_ptr<const void> memory) {
  impl_->keep_until_complete(std::move(memory));
}

SCYTHE_END_SYCL
