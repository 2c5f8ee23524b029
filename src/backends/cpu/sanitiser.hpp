// AddressSanitizer, which is there only if the program was built with it.
#pragma once

#include <cstddef>

extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void *address,
                                                          std::size_t bytes);

namespace scythe::backend::cpu {

inline bool has_address_sanitiser() { return __asan_poison_memory_region != nullptr; }

} // namespace scythe::backend::cpu
