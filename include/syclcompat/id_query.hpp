// `threadIdx`, `blockIdx` and their kin, for any function that an `nd_range` kernel calls.
#pragma once

#include <sycl/ext/oneapi/free_function_queries.hpp>

namespace syclcompat {

using sycl::ext::oneapi::this_work_item::get_nd_item;

SCYTHE_INLINE void wg_barrier() { get_nd_item<3>().barrier(); }

#define SCYTHE_AXES(name, query)                                                                   \
  namespace name {                                                                                 \
  SCYTHE_INLINE std::size_t x() { return get_nd_item<3>().query(2); }                              \
  SCYTHE_INLINE std::size_t y() { return get_nd_item<3>().query(1); }                              \
  SCYTHE_INLINE std::size_t z() { return get_nd_item<3>().query(0); }                              \
  }
SCYTHE_AXES(local_id, get_local_id)
SCYTHE_AXES(local_range, get_local_range)
SCYTHE_AXES(work_group_id, get_group)
SCYTHE_AXES(work_group_range, get_group_range)
SCYTHE_AXES(global_id, get_global_id)
SCYTHE_AXES(global_range, get_global_range)
#undef SCYTHE_AXES

} // namespace syclcompat
