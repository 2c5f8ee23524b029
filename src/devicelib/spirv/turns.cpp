#include "devicelib/spirv/turns.hpp"

#include "devicelib/reduce.hpp"

#include <scythe/abi/spirv_image.hpp>

#include <algorithm>

using namespace scythe;
using namespace scythe::spirv;

extern "C" void __scythe_spirv_raise(abi::SpirvOutbox *outbox, const char *message);

// `uses` is constant in a kernel, and folds only in what is inlined there.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)

namespace {

using Lanes = std::uint32_t;

void for_each_lane(Lanes lanes, auto visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(std::countr_zero(lanes));
}

class SubGroup {
public:
  SubGroup(Seat *seats, std::uint32_t count, std::uint32_t size, std::uint32_t uses)
      : seats_(seats), existing_(~Lanes{0} >> (32 - count)), size_(size), uses_(uses) {}

  /// Masked operations that have all their members go first, and otherwise the earliest other one.
  /// Returns whether any went.
  bool advance() {
    Lanes party = may(Wait::masked_barrier, Wait::match_all) ? complete_party() : 0;
    if (party == 0)
      party = earliest_party();
    if (party == 0)
      return false;
    carry_out(party, seats_[std::countr_zero(party)]);
    for_each_lane(party, [&](int lane) { seats_[lane].wait = Wait::none; });
    return true;
  }

private:
  bool may(Wait first, Wait last) const {
    return (uses_ & (2 * use_of(last) - use_of(first))) != 0;
  }

  Lanes those(Lanes among, auto test) const {
    Lanes found = 0;
    for_each_lane(among, [&](int lane) { found |= Lanes{test(seats_[lane])} << lane; });
    return found;
  }

  Lanes earliest_party() const {
    Lanes party = 0;
    std::uint32_t earliest = ~0U;
    for_each_lane(existing_, [&](int lane) {
      const Seat &seat = seats_[lane];
      if (seat.wait < Wait::sub_group_barrier || seat.wait > Wait::reduce || seat.place > earliest)
        return;
      party = (seat.place == earliest ? party : 0) | Lanes{1} << lane;
      earliest = seat.place;
    });
    return party;
  }

  Lanes complete_party() const {
    const Lanes alive = those(existing_, [](const Seat &seat) { return seat.wait != Wait::ended; });
    Lanes left = those(alive, [](const Seat &seat) { return seat.wait >= Wait::masked_barrier; });
    while (left != 0) {
      const Seat &first = seats_[std::countr_zero(left)];
      const Lanes members = first.members & alive;
      const Lanes arrived = those(left, [&](const Seat &seat) {
        return seat.wait == first.wait && (seat.members & alive) == members;
      });
      if ((members & ~arrived) == 0)
        return arrived;
      left &= ~arrived;
    }
    return 0;
  }

  void carry_out(Lanes party, const Seat first) {
    const auto is = [&](Wait wait) { return may(wait, wait) && first.wait == wait; };
    if (is(Wait::ballot) || is(Wait::masked_ballot)) {
      give_all(party, those(party, [](const Seat &seat) { return seat.value != 0; }));
    } else if (is(Wait::shuffle) || is(Wait::masked_shuffle)) {
      shuffle(party);
    } else if (is(Wait::reduce)) {
      with_type(static_cast<abi::Scalar>(first.detail), [&]<typename T>(T) {
        if (uses_ & use_of(scalar_of<T>))
          give_all(party, reduce<T>(party, static_cast<abi::Combine>(first.members)));
      });
    } else if (is(Wait::match_any) || is(Wait::match_all)) {
      match(party, first.wait == Wait::match_all);
    }
  }

  void give_all(Lanes lanes, std::uint64_t result) {
    for_each_lane(lanes, [&](int lane) { seats_[lane].value = result; });
  }

  void shuffle(Lanes party) {
    for_each_lane(party, [&](int lane) {
      const std::uint32_t source = seats_[lane].detail % size_;
      seats_[lane].members = seats_[party >> source & 1 ? source : lane].value;
    });
    for_each_lane(party, [&](int lane) { seats_[lane].value = seats_[lane].members; });
  }

  void match(Lanes party, bool needs_all) {
    for (Lanes left = party; left != 0;) {
      const std::uint64_t value = seats_[std::countr_zero(left)].value;
      const Lanes equals = those(left, [&](const Seat &seat) { return seat.value == value; });
      give_all(equals, needs_all && equals != party ? 0 : equals);
      left &= ~equals;
    }
  }

  /// Folds the upper half of the lanes into the lower until one is left.
  template <typename T> std::uint64_t reduce(Lanes present, abi::Combine operation) {
    Bits<T> partial[abi::max_sub_group_size];
    for_each_lane(present, [&](int lane) { partial[lane] = seats_[lane].value; });
    for (std::uint32_t half = size_ / 2; half > 0; half /= 2) {
      for_each_lane(present >> half, [&](int lane) {
        T value = std::bit_cast<T>(partial[lane + half]);
        if (present >> lane & 1)
          value = combine(operation, std::bit_cast<T>(partial[lane]), value);
        partial[lane] = std::bit_cast<Bits<T>>(value);
      });
      present = (present | present >> half) & ((Lanes{1} << half) - 1);
    }
    return partial[0];
  }

  template <typename T>
  static constexpr abi::Scalar scalar_of =
      std::is_floating_point_v<T> ? (sizeof(T) == 4 ? abi::Scalar::f32 : abi::Scalar::f64)
      : std::is_signed_v<T>       ? (sizeof(T) == 4 ? abi::Scalar::i32 : abi::Scalar::i64)
                                  : (sizeof(T) == 4 ? abi::Scalar::u32 : abi::Scalar::u64);

  Seat *seats_;
  Lanes existing_;
  std::uint32_t size_;
  std::uint32_t uses_;
};

enum class Progress { running, finished, stranded };

Progress advance(Seat *seats, std::uint32_t count, std::uint32_t size, std::uint32_t uses) {
  bool any_went = false;
  for (std::uint32_t first = 0; first < count; first += size)
    any_went |= SubGroup(seats + first, std::min(size, count - first), size, uses).advance();
  if (any_went)
    return Progress::running;

  Progress progress = Progress::finished;
  for (Seat *seat = seats; seat != seats + count; ++seat) {
    if (seat->wait >= Wait::masked_barrier)
      return Progress::stranded;
    if (seat->wait == Wait::work_group_barrier) {
      seat->wait = Wait::none;
      progress = Progress::running;
    }
  }
  return progress;
}

} // namespace

extern "C" {

void __scythe_spirv_wait(Seat *seat, std::uint32_t wait, std::uint32_t place, std::uint64_t value,
                         std::uint32_t members, std::uint32_t detail) {
  *seat = {value, members, static_cast<std::uint16_t>(place), static_cast<Wait>(wait),
           static_cast<std::uint8_t>(detail)};
}

/// All `count` work-items of the group call this together. Returns whether the kernel has ended.
/// `outbox` is null unless it has masked operations.
bool __scythe_spirv_take_turn(Room *room, std::uint32_t id, std::uint32_t count,
                              std::uint32_t sub_group_size, std::uint32_t uses,
                              abi::SpirvOutbox *outbox) {
  __scythe_work_group_barrier();
  if (id == 0) {
    const Progress progress = advance(room->seats, count, sub_group_size, uses);
    if (outbox && progress == Progress::stranded)
      __scythe_spirv_raise(outbox, abi::stranded_lanes_message);
    room->is_over = progress != Progress::running;
  }
  __scythe_work_group_barrier();
  return room->is_over;
}

bool __scythe_spirv_may_go(const Seat *seat) { return seat->wait == Wait::none; }
std::uint64_t __scythe_spirv_result(const Seat *seat) { return seat->value; }
}

#pragma clang attribute pop
