// The types that CUDA's libraries share. `mkl_get_version` is left out with the rest of oneMKL.
#pragma once

#include <dpct/util.hpp>

namespace dpct {

/// `libraryPropertyType`.
enum class version_field : int { major, minor, update, patch };

/// `cudaDataType`.
enum class library_data_t : unsigned char {
#define SCYTHE_REAL_AND_COMPLEX(type) real_##type, complex_##type,
  // clang-format off
  SCYTHE_REAL_AND_COMPLEX(float) SCYTHE_REAL_AND_COMPLEX(double)
  SCYTHE_REAL_AND_COMPLEX(half)  SCYTHE_REAL_AND_COMPLEX(bfloat16)
  SCYTHE_REAL_AND_COMPLEX(int4)  SCYTHE_REAL_AND_COMPLEX(uint4)
  SCYTHE_REAL_AND_COMPLEX(int8)  SCYTHE_REAL_AND_COMPLEX(uint8)
  SCYTHE_REAL_AND_COMPLEX(int16) SCYTHE_REAL_AND_COMPLEX(uint16)
  SCYTHE_REAL_AND_COMPLEX(int32) SCYTHE_REAL_AND_COMPLEX(uint32)
  SCYTHE_REAL_AND_COMPLEX(int64) SCYTHE_REAL_AND_COMPLEX(uint64)
  real_int8_4, real_int8_32, real_uint8_4, real_f8_e4m3, real_f8_e5m2,
  library_data_t_size
// clang-format on
#undef SCYTHE_REAL_AND_COMPLEX
};

/// `cublasComputeType_t`.
enum class compute_type : int {
  // clang-format off
  f16, f16_standard, f32, f32_standard, f32_fast_bf16, f32_fast_tf32, f64, f64_standard,
  i32, i32_standard
  // clang-format on
};

template <typename T, SCYTHE_IF(!std::is_reference_v<T>)> T &rvalue_ref_to_lvalue_ref(T &&value) {
  return static_cast<T &>(value);
}

namespace detail {

/// A number for a `switch` on several types.
template <typename... Types> constexpr std::uint64_t get_type_combination_id(Types... types) {
  static_assert(sizeof...(Types) <= 8 && (std::is_same_v<Types, library_data_t> && ...));
  std::uint64_t id = 0;
  int shift = 0;
  for (const library_data_t type : {types...}) {
    id |= static_cast<std::uint64_t>(type) << shift;
    shift += 8;
  }
  return id;
}

} // namespace detail

/// Reads a scalar that may be in any memory. A pair comes back as a complex number.
template <typename T> auto get_value(const T *scalar, sycl::queue &queue) {
  typename DataType<T>::T2 value;
  detail::core::copy_bytes(queue, &value, scalar, sizeof value).wait();
  return value;
}

} // namespace dpct
