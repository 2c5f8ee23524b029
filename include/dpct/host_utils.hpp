// The parts of `util.hpp` that are for the host.
#pragma once

#include <dpct/memory.hpp>
#include <scythe/compat/arguments.hpp>

namespace dpct {

#include <scythe/compat/names/host_utils.inc>

template <int... Values> struct integer_sequence {};

namespace detail {
template <int... Values>
integer_sequence<Values...> own_form(std::integer_sequence<int, Values...>);
} // namespace detail

template <int Count>
struct make_index_sequence : decltype(detail::own_form(std::make_integer_sequence<int, Count>())){};

/// What a library calls `T`: a pair is a complex number. Programs specialise it.
template <typename T> struct DataType {
  using T2 = T;
};
template <typename T> struct DataType<sycl::vec<T, 2>> {
  using T2 = std::complex<T>;
};

inline namespace SCYTHE_DPCT_MODE {

/// 0, 1 and 2 are CUDA's handles of the default stream.
inline queue_ptr int_as_queue_ptr(std::uintptr_t handle) {
  return handle > 2 ? reinterpret_cast<queue_ptr>(handle) : &get_default_queue();
}

/// `cublasSetMatrix` and `cublasGetMatrix`.
inline void matrix_mem_copy(void *to, const void *from, std::int64_t to_stride,
                            std::int64_t from_stride, std::int64_t rows, std::int64_t columns,
                            std::int64_t element_size, memcpy_direction direction = automatic,
                            sycl::queue &queue = get_default_queue(), bool async = false) {
  detail::core::check_direction(direction);
  sycl::event done = detail::core::copy_matrix(queue, to, from, to_stride, from_stride, rows,
                                               columns, element_size);
  if (!async)
    done.wait();
}
template <typename T>
void matrix_mem_copy(T *to, const T *from, std::int64_t to_stride, std::int64_t from_stride,
                     std::int64_t rows, std::int64_t columns,
                     memcpy_direction direction = automatic,
                     sycl::queue &queue = get_default_queue(), bool async = false) {
  dpct::matrix_mem_copy(static_cast<void *>(to), from, to_stride, from_stride, rows, columns,
                        sizeof(T), direction, queue, async);
}

} // namespace SCYTHE_DPCT_MODE
} // namespace dpct
