// Properties that name the cache into which to prefetch.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class cache_level { L1, L2, L3, L4 };

struct nontemporal;

struct prefetch_hint_key : sycl::detail::PropertyKey {
  template <cache_level Level, typename Hint>
  using value_t =
      property_value<prefetch_hint_key, std::integral_constant<cache_level, Level>, Hint>;
};
template <cache_level Level, typename Hint>
inline constexpr prefetch_hint_key::value_t<Level, Hint> prefetch_hint{};

#define SCYTHE_HINTS(level)                                                                        \
  inline constexpr auto prefetch_hint_##level = prefetch_hint<cache_level::level, void>;           \
  inline constexpr auto prefetch_hint_##level##_nt = prefetch_hint<cache_level::level, nontemporal>;
SCYTHE_HINTS(L1)
SCYTHE_HINTS(L2)
SCYTHE_HINTS(L3)
SCYTHE_HINTS(L4)
#undef SCYTHE_HINTS

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
