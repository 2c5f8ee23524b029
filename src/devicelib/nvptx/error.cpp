#include <scythe/abi/descriptor.hpp>

/// The record is in host memory, which is slow to reach, so look before trying to claim it.
extern "C" [[gnu::always_inline]] void __scythe_record_error(scythe::abi::ErrorRecord *record,
                                                             const char *message) {
  if (__atomic_load_n(&record->raised, __ATOMIC_RELAXED) != 0 ||
      __atomic_exchange_n(&record->raised, 1, __ATOMIC_RELAXED) != 0)
    return;
  std::uint32_t length = 0;
#pragma nounroll
  for (; length + 1 < sizeof record->message && message[length] != '\0'; ++length)
    record->message[length] = message[length];
  record->message[length] = '\0';
}
