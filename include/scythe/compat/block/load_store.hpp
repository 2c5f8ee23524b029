// CUB's `BlockLoad` and `BlockStore`. Where a count of valid elements is given, the tile's other
// elements are not touched; a load may also be given a value to put in their place.
#pragma once

#include <scythe/compat/block/arrangement.hpp>

namespace scythe::compat::block {

inline bool is_valid(unsigned /*place*/) { return true; }
template <typename Number, typename... Filler>
bool is_valid(unsigned place, Number valid_count, const Filler &...) {
  return valid_count > 0 && place < static_cast<std::make_unsigned_t<Number>>(valid_count);
}

template <typename T, typename... Number> void fill(T &, Number...) {}
template <typename T, typename Number, typename Filler>
void fill(T &element, Number, const Filler &filler) {
  element = filler;
}

#define SCYTHE_DIRECT(arrangement)                                                                 \
  template <typename T, std::size_t Count, typename Iterator, typename Item, typename... Guard>    \
  void load_direct_##arrangement(const Item &item, Iterator input, T(&elements)[Count],            \
                                 Guard... guard) {                                                 \
    const Arrangement place = arrangement<Count>(item);                                            \
    SCYTHE_EACH_ELEMENT                                                                            \
    for (unsigned i = 0; i < Count; ++i) {                                                         \
      if (block::is_valid(place(i), guard...))                                                     \
        elements[i] = input[std::size_t{place.first} + i * place.step];                            \
      else                                                                                         \
        block::fill(elements[i], guard...);                                                        \
    }                                                                                              \
  }                                                                                                \
  template <typename T, std::size_t Count, typename Iterator, typename Item, typename... Guard>    \
  void store_direct_##arrangement(const Item &item, Iterator output, const T(&elements)[Count],    \
                                  Guard... guard) {                                                \
    const Arrangement place = arrangement<Count>(item);                                            \
    SCYTHE_EACH_ELEMENT                                                                            \
    for (unsigned i = 0; i < Count; ++i)                                                           \
      if (block::is_valid(place(i), guard...))                                                     \
        output[std::size_t{place.first} + i * place.step] = elements[i];                           \
  }
SCYTHE_DIRECT(blocked)
SCYTHE_DIRECT(striped)
SCYTHE_DIRECT(sub_group_striped)
#undef SCYTHE_DIRECT

// A transposing algorithm gives what `blocked` gives, so it is done that way, with no local memory.
enum class group_load_algorithm { blocked, striped, transpose, sub_group_transpose };
enum class group_store_algorithm { blocked, striped, transpose, sub_group_transpose };

struct WithoutLocalMemory {
  static constexpr std::size_t get_local_memory_size(std::size_t /*group_size*/) { return 0; }
  WithoutLocalMemory(std::uint8_t * /*local_memory*/ = nullptr) {}
};

#define SCYTHE_TRANSFER(verb, Elements)                                                            \
  template <typename T, std::size_t Count,                                                         \
            group_##verb##_algorithm Algorithm = group_##verb##_algorithm::blocked>                \
  struct group_##verb : WithoutLocalMemory {                                                       \
    using WithoutLocalMemory::WithoutLocalMemory;                                                  \
    template <typename Item, typename Iterator, typename... Guard>                                 \
    void verb(const Item &item, Iterator memory, Elements (&elements)[Count], Guard... guard) {    \
      if constexpr (Algorithm == group_##verb##_algorithm::striped)                                \
        block::verb##_direct_striped(item, memory, elements, guard...);                            \
      else                                                                                         \
        block::verb##_direct_blocked(item, memory, elements, guard...);                            \
    }                                                                                              \
  };
SCYTHE_TRANSFER(load, T)
SCYTHE_TRANSFER(store, const T)
#undef SCYTHE_TRANSFER

// The rest are earlier spellings.

enum load_algorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED };

#define SCYTHE_OLD_LOAD(name, arrangement)                                                         \
  template <std::size_t Count, typename T, typename Iterator, typename Item>                       \
  void name(const Item &item, Iterator input, T(&elements)[Count]) {                               \
    block::load_direct_##arrangement(item, input, elements);                                       \
  }
SCYTHE_OLD_LOAD(load_blocked, blocked)
SCYTHE_OLD_LOAD(load_striped, striped)
SCYTHE_OLD_LOAD(uninitialized_load_subgroup_striped, sub_group_striped)
#undef SCYTHE_OLD_LOAD

template <std::size_t Count, load_algorithm Algorithm, typename T, typename Iterator, typename Item>
using workgroup_load = group_load<T, Count,
                                  Algorithm == BLOCK_LOAD_STRIPED ? group_load_algorithm::striped
                                                                  : group_load_algorithm::blocked>;

} // namespace scythe::compat::block
