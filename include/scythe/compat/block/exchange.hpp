// CUB's `BlockExchange` and `BlockShuffle`. The local memory is free again when a call returns.
#pragma once

#include <scythe/compat/block/arrangement.hpp>

namespace scythe::compat::block {

template <typename T, std::size_t Count> class exchange {
public:
  static constexpr std::size_t get_local_memory_size(std::size_t group_size) {
    return Storage<T>::bytes_for(padded(static_cast<unsigned>(group_size * Count)));
  }

  exchange(std::uint8_t *local_memory) : tile_(Storage<T>::in(local_memory)) {}

#define SCYTHE_REARRANGE(from, to)                                                                 \
  template <typename Item>                                                                         \
  void from##_to_##to(const Item &item, const T(&input)[Count], T(&output)[Count]) {               \
    move(item, input, from<Count>(item), output, to<Count>(item));                                 \
  }                                                                                                \
  template <typename Item> void from##_to_##to(const Item &item, T(&elements)[Count]) {            \
    from##_to_##to(item, elements, elements);                                                      \
  }
  SCYTHE_REARRANGE(blocked, striped)
  SCYTHE_REARRANGE(striped, blocked)
  SCYTHE_REARRANGE(blocked, sub_group_striped)
  SCYTHE_REARRANGE(sub_group_striped, blocked)
#undef SCYTHE_REARRANGE

  // `ranks` gives each element's place in the tile.
#define SCYTHE_SCATTER(to)                                                                         \
  template <typename Item, typename Rank>                                                          \
  void scatter_to_##to(const Item &item, T(&elements)[Count], const Rank(&ranks)[Count]) {         \
    const auto rank_of = [&](unsigned i) { return static_cast<unsigned>(ranks[i]); };              \
    move(item, elements, rank_of, elements, to<Count>(item));                                      \
  }
  SCYTHE_SCATTER(blocked)
  SCYTHE_SCATTER(striped)
#undef SCYTHE_SCATTER

private:
  /// Items that each take an even run of the tile would all use the same few banks of memory.
  static constexpr unsigned padded(unsigned place) {
    return Count % 2 == 0 ? place + place / 32 : place;
  }

  template <typename Item, typename From>
  void move(const Item &item, const T *input, const From &from, T *output, Arrangement to) {
    SCYTHE_EACH_ELEMENT
    for (unsigned i = 0; i < Count; ++i)
      tile_[padded(from(i))] = input[i];
    sycl::group_barrier(item.get_group());
    SCYTHE_EACH_ELEMENT
    for (unsigned i = 0; i < Count; ++i)
      output[i] = tile_[padded(to(i))];
    sycl::group_barrier(item.get_group());
  }

  T *tile_;
};

/// An output whose source is outside the group is left as it is.
template <typename T, int SizeX, int SizeY = 1, int SizeZ = 1> class group_shuffle {
  static constexpr unsigned size = SizeX * SizeY * SizeZ;

public:
  static constexpr std::size_t get_local_memory_size(std::size_t group_size) {
    return Storage<T>::bytes_for(group_size);
  }

  group_shuffle(std::uint8_t *local_memory) : slots_(Storage<T>::in(local_memory)) {}

  /// `Offset`: the input of the item `distance` further on.
  template <typename Item> void select(const Item &item, T input, T &output, int distance = 1) {
    share(item, input, [&] { read(id_of(item) + distance, output); });
  }

  /// `Rotate`: the same, going round.
  template <typename Item>
  void select2(const Item &item, T input, T &output, unsigned distance = 1) {
    share(item, input, [&] { read((id_of(item) + distance % size) % size, output); });
  }

  /// `Up`: moves a blocked tile one place on. `last` gets the element that falls off its end.
  template <int Count, typename Item>
  void shuffle_right(const Item &item, T (&input)[Count], T (&output)[Count], T &last) {
    share(item, input[Count - 1], [&] {
      SCYTHE_EACH_ELEMENT
      for (int i = Count - 1; i > 0; --i)
        output[i] = input[i - 1];
      read(id_of(item) - 1, output[0]);
      read(size - 1, last);
    });
  }

  /// `Down`: moves it one place back.
  template <int Count, typename Item>
  void shuffle_left(const Item &item, T (&input)[Count], T (&output)[Count], T &first) {
    share(item, input[0], [&] {
      SCYTHE_EACH_ELEMENT
      for (int i = 1; i < Count; ++i)
        output[i - 1] = input[i];
      read(id_of(item) + 1, output[Count - 1]);
      read(0, first);
    });
  }

  template <int Count, typename Item>
  void shuffle_right(const Item &item, T (&input)[Count], T (&output)[Count]) {
    T unwanted = input[0];
    shuffle_right(item, input, output, unwanted);
  }
  template <int Count, typename Item>
  void shuffle_left(const Item &item, T (&input)[Count], T (&output)[Count]) {
    T unwanted = input[0];
    shuffle_left(item, input, output, unwanted);
  }

private:
  template <typename Item, typename Function>
  void share(const Item &item, const T &value, const Function &use) {
    slots_[id_of(item)] = value;
    sycl::group_barrier(item.get_group());
    use();
    sycl::group_barrier(item.get_group());
  }

  void read(unsigned source, T &output) const {
    if (source < size)
      output = slots_[source];
  }

  T *slots_;
};

} // namespace scythe::compat::block
