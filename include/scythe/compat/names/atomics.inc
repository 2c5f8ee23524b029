// What both faces have of `intrinsics/atomics.hpp`.
using ::scythe::compat::atomic;
using ::scythe::compat::atomic_compare_exchange_strong;
using ::scythe::compat::atomic_exchange;
using ::scythe::compat::atomic_fetch_add;
using ::scythe::compat::atomic_fetch_and;
using ::scythe::compat::atomic_fetch_compare_dec;
using ::scythe::compat::atomic_fetch_compare_inc;
using ::scythe::compat::atomic_fetch_max;
using ::scythe::compat::atomic_fetch_min;
using ::scythe::compat::atomic_fetch_or;
using ::scythe::compat::atomic_fetch_sub;
using ::scythe::compat::atomic_fetch_xor;
