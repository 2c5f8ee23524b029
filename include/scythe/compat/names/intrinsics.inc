// What both faces have of `intrinsics/` and `occupancy.hpp`, apart from atomics.
using ::scythe::compat::byte_level_permute;
using ::scythe::compat::byte_level_permute_custom;
using ::scythe::compat::cast_double_to_int;
using ::scythe::compat::cast_ints_to_double;
using ::scythe::compat::ffs;
using ::scythe::compat::match_all_over_sub_group;
using ::scythe::compat::match_any_over_sub_group;
using ::scythe::compat::permute_sub_group_by_xor;
using ::scythe::compat::reverse_bits;
using ::scythe::compat::select_from_sub_group;
using ::scythe::compat::shift_sub_group_left;
using ::scythe::compat::shift_sub_group_right;
using ::scythe::compat::ternary_logic_op;

namespace experimental {
using ::scythe::compat::experimental::barrier_memory_order;
using ::scythe::compat::experimental::calculate_max_active_wg_per_xecore;
using ::scythe::compat::experimental::calculate_max_potential_wg;
using ::scythe::compat::experimental::group;
using ::scythe::compat::experimental::group_base;
using ::scythe::compat::experimental::group_type;
using ::scythe::compat::experimental::logical_group;
using ::scythe::compat::experimental::nd_range_barrier;
using ::scythe::compat::experimental::permute_sub_group_by_xor;
using ::scythe::compat::experimental::select_from_sub_group;
using ::scythe::compat::experimental::shift_sub_group_left;
using ::scythe::compat::experimental::shift_sub_group_right;
} // namespace experimental
