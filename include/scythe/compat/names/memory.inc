// Follows the face's `detail::device_memory`.
using ::scythe::compat::access_wrapper;
using ::scythe::compat::accessor;
using ::scythe::compat::buffer_t;
using ::scythe::compat::byte_t;
using ::scythe::compat::get_buffer;
using ::scythe::compat::get_buffer_and_offset;
using ::scythe::compat::get_host_ptr;
using ::scythe::compat::is_device_ptr;
using ::scythe::compat::memory_region;
using ::scythe::compat::pitched_data;
using ::scythe::compat::pointer_attributes;

template <typename T, std::size_t Dimensions>
using global_memory = detail::device_memory<T, memory_region::global, Dimensions>;
template <typename T, std::size_t Dimensions>
using constant_memory = detail::device_memory<T, memory_region::constant, Dimensions>;
template <typename T, std::size_t Dimensions>
using shared_memory = detail::device_memory<T, memory_region::shared, Dimensions>;

namespace detail {
using ::scythe::compat::get_pointer_attribute;
using ::scythe::compat::pointer_access_attribute;
} // namespace detail
