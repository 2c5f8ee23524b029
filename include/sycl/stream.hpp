// Formatted output from kernels. It appears when the kernel ends, one work-item after another.
#pragma once

#include <sycl/detail/stream_log.hpp>
#include <sycl/h_item.hpp>
#include <sycl/half_type.hpp>
#include <sycl/handler.hpp>
#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL

inline constexpr auto flush = stream_manipulator::flush;
inline constexpr auto dec = stream_manipulator::dec;
inline constexpr auto hex = stream_manipulator::hex;
inline constexpr auto oct = stream_manipulator::oct;
inline constexpr auto noshowbase = stream_manipulator::noshowbase;
inline constexpr auto showbase = stream_manipulator::showbase;
inline constexpr auto noshowpos = stream_manipulator::noshowpos;
inline constexpr auto showpos = stream_manipulator::showpos;
inline constexpr auto endl = stream_manipulator::endl;
inline constexpr auto fixed = stream_manipulator::fixed;
inline constexpr auto scientific = stream_manipulator::scientific;
inline constexpr auto hexfloat = stream_manipulator::hexfloat;
inline constexpr auto defaultfloat = stream_manipulator::defaultfloat;

namespace detail {
struct StreamSetting {
  Printed kind;
  int value;
};
} // namespace detail

constexpr detail::StreamSetting setprecision(int digits) {
  return {detail::Printed::precision, digits};
}
constexpr detail::StreamSetting setw(int width) { return {detail::Printed::width, width}; }

class SCYTHE_API stream {
  using Printed = detail::Printed;

public:
  /// Output beyond `total_size` characters is dropped. No work-item has a limit of its own.
  stream(std::size_t total_size, std::size_t work_item_size, handler &commands,
         const property_list &properties = {});

  std::size_t size() const noexcept { return total_size_; }
  std::size_t get_size() const { return total_size_; }
  std::size_t get_work_item_buffer_size() const { return work_item_size_; }
  std::size_t get_max_statement_size() const { return work_item_size_; }

  // No property applies to a stream.
  SCYTHE_PROPERTY_INTERFACE(property_list())

  friend bool operator==(const stream &lhs, const stream &rhs) { return lhs.log_ == rhs.log_; }
  friend bool operator!=(const stream &lhs, const stream &rhs) { return lhs.log_ != rhs.log_; }

  template <typename T, SCYTHE_IF(std::is_arithmetic_v<T> ||
                                  (std::is_enum_v<T> && std::is_convertible_v<T, int>))>
  friend const stream &operator<<(const stream &out, T value) {
    if constexpr (std::is_same_v<T, char>)
      return out.append(Printed::text, static_cast<unsigned char>(value));
    else if constexpr (std::is_same_v<T, bool>)
      return out.append(Printed::boolean, value);
    else if constexpr (std::is_same_v<T, float>)
      return out.append(Printed::float32, __builtin_bit_cast(std::uint32_t, value));
    else if constexpr (std::is_floating_point_v<T>)
      return out.append(Printed::float64, __builtin_bit_cast(std::uint64_t, double(value)));
    else if constexpr (std::is_unsigned_v<T>)
      return out.append(Printed::uint64, value);
    else
      return out.append(sizeof(T) <= 4 ? Printed::int32 : Printed::int64,
                        static_cast<std::int64_t>(value));
  }

  friend const stream &operator<<(const stream &out, const char *text) {
    while (*text != 0) {
      std::uint64_t letters = 0;
      for (int shift = 0; shift < 64 && *text != 0; shift += 8)
        letters |= std::uint64_t{static_cast<unsigned char>(*text++)} << shift;
      out.append(Printed::text, letters);
    }
    return out; // NOLINT(bugprone-return-const-ref-from-parameter): the specification's signature
  }

  friend const stream &operator<<(const stream &out, const void *address) {
    return out.append(Printed::address, reinterpret_cast<std::uintptr_t>(address));
  }
  friend const stream &operator<<(const stream &out, stream_manipulator manipulator) {
    return out.append(Printed::manipulator, static_cast<std::uint64_t>(manipulator));
  }
  friend const stream &operator<<(const stream &out, detail::StreamSetting setting) {
    return out.append(setting.kind, setting.value);
  }

private:
  friend std::hash<stream>;

  const stream &append(Printed kind, std::uint64_t value) const {
    namespace abi = scythe::abi;
    const std::uint64_t slot = __scythe_atomic(&log_->count, 1, abi::Atomic::add, abi::Scalar::u64,
                                               abi::Order::relaxed, abi::Scope::device);
    const std::uint64_t work_item = detail::linearise(
        detail::ask<id<3>, __scythe_global_id>(), detail::ask<range<3>, __scythe_global_size>());
    if (slot < log_->capacity)
      log_->entries()[slot] = {work_item << 8 | static_cast<std::uint8_t>(kind), value};
    return *this;
  }

  detail::StreamLog *log_;
  std::size_t total_size_;
  std::size_t work_item_size_;
};

namespace detail {
template <typename Values>
const stream &print_braced(const stream &out, const Values &values, int count) {
  for (int i = 0; i < count; ++i)
    out << (i == 0 ? "{" : ", ") << values[i];
  return out << '}';
}
} // namespace detail

template <typename T, SCYTHE_IF(std::is_same_v<T, half>)>
const stream &operator<<(const stream &out, T value) {
  return out << static_cast<float>(value);
}
template <typename T, int N> const stream &operator<<(const stream &out, const vec<T, N> &values) {
  return detail::print_braced(out, values, N);
}
template <typename T, access::address_space Space, access::decorated Decorated>
const stream &operator<<(const stream &out, const multi_ptr<T, Space, Decorated> &pointer) {
  return out << static_cast<const void *>(pointer.get());
}
template <int D> const stream &operator<<(const stream &out, const id<D> &position) {
  return detail::print_braced(out, position, D);
}
template <int D> const stream &operator<<(const stream &out, const range<D> &extent) {
  return detail::print_braced(out, extent, D);
}
template <int D> const stream &operator<<(const stream &out, const nd_range<D> &space) {
  return out << "nd_range(global_range: " << space.get_global_range()
             << ", local_range: " << space.get_local_range() << ')';
}
template <int D, bool WithOffset>
const stream &operator<<(const stream &out, const item<D, WithOffset> &work_item) {
  return out << "item(range: " << work_item.get_range() << ", id: " << work_item.get_id() << ')';
}
template <int D> const stream &operator<<(const stream &out, const nd_item<D> &work_item) {
  return out << "nd_item(global_id: " << work_item.get_global_id()
             << ", local_id: " << work_item.get_local_id() << ')';
}
template <int D> const stream &operator<<(const stream &out, const h_item<D> &work_item) {
  return out << "h_item(global_id: " << work_item.get_global_id()
             << ", local_id: " << work_item.get_local_id() << ')';
}
template <int D> const stream &operator<<(const stream &out, const group<D> &work_group) {
  return out << "group(id: " << work_group.get_group_id()
             << ", group_range: " << work_group.get_group_range() << ')';
}

SCYTHE_END_SYCL

template <> struct std::hash<sycl::stream> {
  size_t operator()(const sycl::stream &out) const noexcept {
    return hash<const void *>()(out.log_);
  }
};
