// `__device__`, `__constant__` and `__managed__` variables, and arrays of them inside a kernel.
#pragma once

#include <scythe/compat/copies.hpp>
#include <sycl/local_accessor.hpp>

namespace scythe::compat {

enum memory_region { global, constant, local, shared, usm_shared = shared };

template <typename T, memory_region Region, int Rank>
using SyclAccessor = std::conditional_t<
    Region == local, sycl::local_accessor<std::remove_cv_t<T>, Rank>,
    sycl::accessor<T, Rank,
                   Region == constant ? sycl::access_mode::read : sycl::access_mode::read_write>>;

/// An array of two or three dimensions, whose extents are known only at run time.
template <typename T, memory_region Region, std::size_t Rank> class accessor {
public:
  using element_t = std::conditional_t<Region == constant, const T, T>;
  using pointer_t = T *;
  using accessor_t = SyclAccessor<T, Region, Rank>;

  accessor(element_t *data, const sycl::range<Rank> &extent)
      : data_(const_cast<T *>(data)), extent_(extent) {}
  accessor(const accessor_t &source, const sycl::range<Rank> &extent)
      : accessor(source.template get_multi_ptr<sycl::access::decorated::no>().get(), extent) {}
  accessor(const accessor_t &source) : accessor(source, source.get_range()) {}

  auto operator[](std::size_t index) const {
    if constexpr (Rank == 2)
      return data_ + index * extent_[1];
    else
      return accessor<T, Region, 2>(data_ + index * extent_[1] * extent_[2],
                                    {extent_[1], extent_[2]});
  }
  T *get_ptr() const { return data_; }

private:
  T *data_;
  sycl::range<Rank> extent_;
};

/// The memory of a variable: a copy for each device, made on first use. It starts as zeros.
class SCYTHE_API Variable {
public:
  Variable(Mode mode, memory_region region, std::size_t bytes);

  /// Sets part of the initial contents.
  void preset(std::size_t offset, const void *data, std::size_t bytes);
  /// From now on it is this memory, on every device.
  void refer_to(void *memory, std::size_t bytes);

  /// The contents are in place on return, so any queue may use them.
  void *on(const sycl::queue &queue) const;
  std::size_t size() const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Throws if there are more initial values than places.
SCYTHE_API void check_initialisers(std::size_t given, std::size_t places);

template <typename T, memory_region Region, std::size_t Dimensions, Mode M> class device_memory {
  static_assert(Region != local, "a variable is in global, constant or shared memory");

  static constexpr int rank = Dimensions == 0 ? 1 : Dimensions;
  using Extent = sycl::range<rank>;
  /// The queue to use when a call names none. If empty, it is the current device's.
  using Home = std::optional<sycl::queue>;

public:
  using value_t = std::remove_cv_t<T>;
  using accessor_t = SyclAccessor<T, Region, Dimensions>;

  device_memory() : device_memory(Home(), ones()) {}
  device_memory(const sycl::queue &home) : device_memory(Home(home), ones()) {}

  template <std::size_t D = Dimensions, SCYTHE_IF(D == 0)>
  device_memory(const value_t &value, const Home &home = {}) : device_memory(home, ones()) {
    memory_.preset(0, std::addressof(value), sizeof(T));
  }

  template <std::size_t D = Dimensions, SCYTHE_IF(D != 0)>
  device_memory(const Extent &extent, const Home &home = {}) : device_memory(home, extent) {}
  template <std::size_t D = Dimensions, SCYTHE_IF(D == 1)>
  device_memory(std::size_t count, const Home &home = {}) : device_memory(home, Extent(count)) {}
  template <std::size_t D = Dimensions, SCYTHE_IF(D == 2)>
  device_memory(std::size_t rows, std::size_t columns, const Home &home = {})
      : device_memory(home, Extent(rows, columns)) {}
  template <std::size_t D = Dimensions, SCYTHE_IF(D == 3)>
  device_memory(std::size_t slices, std::size_t rows, std::size_t columns, const Home &home = {})
      : device_memory(home, Extent(slices, rows, columns)) {}

  device_memory(const Extent &extent, std::initializer_list<value_t> values, const Home &home = {})
      : device_memory(home, extent) {
    preset(0, values, extent.size());
  }
  template <std::size_t D = Dimensions, SCYTHE_IF(D == 2)>
  device_memory(const Extent &extent, std::initializer_list<std::initializer_list<value_t>> rows,
                const Home &home = {})
      : device_memory(home, extent) {
    check_initialisers(rows.size(), extent[0]);
    for (std::size_t row = 0; row < rows.size(); ++row)
      preset(row * extent[1], rows.begin()[row], extent[1]);
  }

  void init() { get_ptr(); }
  void init(const sycl::queue &queue) { get_ptr(queue); }
  value_t *get_ptr() { return get_ptr(home_ ? *home_ : current_queue()); }
  value_t *get_ptr(const sycl::queue &queue) { return static_cast<value_t *>(memory_.on(queue)); }
  /// In bytes.
  std::size_t get_size() const { return memory_.size(); }

  void assign(value_t *memory, std::size_t bytes) {
    memory_.refer_to(memory, bytes);
    extent_ = ones();
    extent_[rank - 1] = bytes / sizeof(T);
  }

  /// For the host, so with pointers the memory must be shared.
  T &operator[](std::size_t index) {
    static_assert(rank == 1, "only a variable of one dimension has subscripts on the host");
    return (M == Mode::buffer_mode ? get_host_ptr<value_t>(get_ptr()) : get_ptr())[index];
  }

  auto get_access([[maybe_unused]] sycl::handler &commands) {
    if constexpr (M == Mode::buffer_mode) {
      auto elements = find_buffer_part(get_ptr(), get_size())->template reinterpret<T>(extent_);
      return accessor_t(elements, commands);
    } else {
      static_assert(rank > 1, "pass get_ptr() to the kernel, or define DPCT_USM_LEVEL_NONE");
      return accessor<T, Region, rank>(get_ptr(), extent_);
    }
  }

private:
  device_memory(Home home, const Extent &extent)
      : memory_(M, Region, bytes_of(extent)), extent_(extent), home_(std::move(home)) {}

  static Extent ones() {
    Extent extent;
    for (int d = 0; d < rank; ++d)
      extent[d] = 1;
    return extent;
  }
  static std::size_t bytes_of(const Extent &extent) {
    std::size_t bytes = sizeof(T);
    for (int d = 0; d < rank; ++d)
      bytes = saturating_product(bytes, extent[d]);
    return bytes;
  }
  void preset(std::size_t first, std::initializer_list<value_t> values, std::size_t places) {
    check_initialisers(values.size(), places);
    memory_.preset(first * sizeof(T), values.begin(), values.size() * sizeof(T));
  }

  Variable memory_;
  Extent extent_;
  Home home_;
};

} // namespace scythe::compat
