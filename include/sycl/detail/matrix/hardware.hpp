// The shapes and types that each architecture's matrix hardware multiplies.
#pragma once

#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/ext/oneapi/matrix/query-types.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

using ext::oneapi::experimental::architecture;
using ext::oneapi::experimental::matrix::combination;
using ext::oneapi::experimental::matrix::matrix_type;

enum class Hardware { none, amx, xmx8, xmx16, cdna2, volta, turing, ampere };

constexpr Hardware hardware_of(architecture design) {
  switch (design) {
  case architecture::intel_cpu_spr:
  case architecture::intel_cpu_gnr:
    return Hardware::amx;
  case architecture::intel_gpu_dg2_g10:
  case architecture::intel_gpu_dg2_g11:
  case architecture::intel_gpu_dg2_g12:
    return Hardware::xmx8;
  case architecture::intel_gpu_pvc:
    return Hardware::xmx16;
  case architecture::amd_gpu_gfx90a:
    return Hardware::cdna2;
  case architecture::nvidia_gpu_sm_70:
    return Hardware::volta;
  case architecture::nvidia_gpu_sm_72:
  case architecture::nvidia_gpu_sm_75:
    return Hardware::turing;
  default:
    return design >= architecture::nvidia_gpu_sm_80 && design <= architecture::nvidia_gpu_sm_90a
               ? Hardware::ampere
               : Hardware::none;
  }
}

struct Shape {
  std::size_t m, n, k;
};

/// A unit multiplies shapes from `least` to `most`. NVIDIA's also multiply what older ones do.
struct Capability {
  Hardware hardware;
  /// Of A and B. `sint8` stands for bytes of either sign.
  matrix_type factors;
  /// Of C and D. NVIDIA's take `fp16` for either, where the factors are.
  matrix_type sums;
  Shape most;
  Shape least = most;
};

/// For each type, the default shape comes first.
inline constexpr Capability capabilities[] = {
    {Hardware::amx, matrix_type::sint8, matrix_type::sint32, {16, 16, 64}, {1, 1, 1}},
    {Hardware::amx, matrix_type::bf16, matrix_type::fp32, {16, 16, 32}, {1, 1, 1}},
    {Hardware::xmx8, matrix_type::sint8, matrix_type::sint32, {8, 8, 32}, {1, 8, 32}},
    {Hardware::xmx8, matrix_type::fp16, matrix_type::fp32, {8, 8, 16}, {1, 8, 16}},
    {Hardware::xmx8, matrix_type::bf16, matrix_type::fp32, {8, 8, 16}, {1, 8, 16}},
    {Hardware::xmx16, matrix_type::sint8, matrix_type::sint32, {8, 16, 32}, {1, 16, 32}},
    {Hardware::xmx16, matrix_type::fp16, matrix_type::fp32, {8, 16, 16}, {1, 16, 16}},
    {Hardware::xmx16, matrix_type::bf16, matrix_type::fp32, {8, 16, 16}, {1, 16, 16}},
    {Hardware::xmx16, matrix_type::tf32, matrix_type::fp32, {8, 16, 8}, {1, 16, 8}},
    {Hardware::cdna2, matrix_type::sint8, matrix_type::sint32, {16, 16, 16}},
    {Hardware::cdna2, matrix_type::sint8, matrix_type::sint32, {32, 32, 8}},
    {Hardware::cdna2, matrix_type::fp16, matrix_type::fp32, {16, 16, 16}},
    {Hardware::cdna2, matrix_type::fp16, matrix_type::fp32, {32, 32, 8}},
    {Hardware::cdna2, matrix_type::bf16, matrix_type::fp32, {16, 16, 16}},
    {Hardware::cdna2, matrix_type::bf16, matrix_type::fp32, {32, 32, 8}},
    {Hardware::cdna2, matrix_type::fp64, matrix_type::fp64, {16, 16, 4}},
    {Hardware::volta, matrix_type::fp16, matrix_type::fp32, {16, 16, 16}},
    {Hardware::volta, matrix_type::fp16, matrix_type::fp32, {8, 32, 16}},
    {Hardware::volta, matrix_type::fp16, matrix_type::fp32, {32, 8, 16}},
    {Hardware::turing, matrix_type::sint8, matrix_type::sint32, {16, 16, 16}},
    {Hardware::turing, matrix_type::sint8, matrix_type::sint32, {8, 32, 16}},
    {Hardware::turing, matrix_type::sint8, matrix_type::sint32, {32, 8, 16}},
    {Hardware::ampere, matrix_type::bf16, matrix_type::fp32, {16, 16, 16}},
    {Hardware::ampere, matrix_type::bf16, matrix_type::fp32, {8, 32, 16}},
    {Hardware::ampere, matrix_type::bf16, matrix_type::fp32, {32, 8, 16}},
    {Hardware::ampere, matrix_type::tf32, matrix_type::fp32, {16, 16, 8}},
    {Hardware::ampere, matrix_type::fp64, matrix_type::fp64, {8, 8, 4}},
};

constexpr bool offers(Hardware hardware, const Capability &row) {
  return row.hardware == hardware || (row.hardware >= Hardware::volta && row.hardware < hardware);
}

constexpr bool takes_factors(const Capability &row, matrix_type type) {
  return type == row.factors || (type == matrix_type::uint8 && row.factors == matrix_type::sint8);
}

constexpr bool takes_sums(const Capability &row, matrix_type type) {
  return type == row.sums || (type == matrix_type::fp16 && row.hardware == Hardware::volta);
}

} // namespace detail::matrices
SCYTHE_END_SYCL
