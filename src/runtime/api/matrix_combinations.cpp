#include <sycl/detail/matrix/hardware.hpp>
#include <sycl/device.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental::info::device {
namespace {

using namespace sycl::detail::matrices;

/// Adds `sizes` with each choice of types that `row` takes.
void add_types(std::vector<combination> &all, const Capability &row, combination sizes) {
  using enum matrix_type;
  for (const matrix_type factors : {bf16, fp16, tf32, fp64, sint8, uint8})
    for (const matrix_type c : {fp32, fp16, fp64, sint32})
      for (const matrix_type d : {fp32, fp16, fp64, sint32})
        if (takes_factors(row, factors) && takes_sums(row, c) && takes_sums(row, d)) {
          sizes.atype = sizes.btype = factors;
          sizes.ctype = c;
          sizes.dtype = d;
          all.push_back(sizes);
        }
}

} // namespace

// Every device multiplies all of these, with tensor cores or without. A CPU has no favourite
// shapes, and lists those of the GPUs first for programs that look for an exact one.
std::vector<combination> matrix_combinations::of(const sycl::device &subject) {
  std::vector<combination> exact;
  std::vector<combination> ranges;
  const Capability *previous = nullptr;
  for (const Capability &row : capabilities) {
    if (!offers(Hardware::ampere, row))
      continue;
    add_types(exact, row, {0, 0, 0, row.most.m, row.most.n, row.most.k, {}, {}, {}, {}});
    if (subject.is_cpu() && (previous == nullptr || previous->factors != row.factors))
      add_types(ranges, row, {max_size, max_size, max_size, 0, 0, 0, {}, {}, {}, {}});
    previous = &row;
  }
  exact.insert(exact.end(), ranges.begin(), ranges.end());
  return exact;
}

} // namespace ext::oneapi::experimental::info::device
SCYTHE_END_SYCL
