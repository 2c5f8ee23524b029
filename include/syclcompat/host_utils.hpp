// The parts of `util.hpp` that are for the host.
#pragma once

#include <scythe/compat/arguments.hpp>
#include <syclcompat/memory.hpp>

namespace syclcompat {

#include <scythe/compat/names/host_utils.inc>

/// 0, 1 and 2 are CUDA's handles of the default stream.
inline queue_ptr int_as_queue_ptr(std::uintptr_t handle) {
  return handle > 2 ? reinterpret_cast<queue_ptr>(handle) : get_current_device().default_queue();
}

namespace detail {

/// What a library calls `T`: a pair is a complex number.
template <typename T> struct DataType {
  using T2 = T;
};
template <typename T> struct DataType<sycl::vec<T, 2>> {
  using T2 = complex_type<T>;
};

/// `cublasSetMatrix` and `cublasGetMatrix`.
inline void matrix_mem_copy(void *to, const void *from, std::int64_t to_stride,
                            std::int64_t from_stride, std::int64_t rows, std::int64_t columns,
                            std::int64_t element_size, sycl::queue queue = get_default_queue(),
                            bool async = false) {
  sycl::event done =
      core::copy_matrix(queue, to, from, to_stride, from_stride, rows, columns, element_size);
  if (!async)
    done.wait();
}
template <typename T>
void matrix_mem_copy(T *to, const T *from, std::int64_t to_stride, std::int64_t from_stride,
                     std::int64_t rows, std::int64_t columns,
                     const sycl::queue &queue = get_default_queue(), bool async = false) {
  detail::matrix_mem_copy(static_cast<void *>(to), from, to_stride, from_stride, rows, columns,
                          sizeof(T), queue, async);
}

} // namespace detail
} // namespace syclcompat
