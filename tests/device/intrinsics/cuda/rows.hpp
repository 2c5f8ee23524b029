// The words that the tables use in both of their columns.
#pragma once

/// Runs the rows of a table with their operands in scope. Row `r`'s answers start at `r * count`.
#define OPEN_TABLE(input, count)                                                                   \
  [[maybe_unused]] const u32 a = (input).a, b = (input).b, c = (input).c, index = (input).index;   \
  [[maybe_unused]] const u64 x = (input).x, y = (input).y;                                         \
  [[maybe_unused]] const u32 mask = (input).mask, segments = (input).segments, lane = index % 32;  \
  [[maybe_unused]] const int width = (input).width, distance = (input).distance;                   \
  [[maybe_unused]] const auto side = [&](u32 part) { return part >> lane & 1 ? part : ~part; };    \
  [[maybe_unused]] u32 *const cell = cells + index;                                                \
  u32 row = 0;                                                                                     \
  const auto put = [&](u64 answer) { answers[row++ * (count) + index] = answer; };

// These pack all that a call gives into one answer.
#define WITH_FLAGS(...)                                                                            \
  [&] {                                                                                            \
    bool high = false, low = false;                                                                \
    const u64 result = __VA_ARGS__;                                                                \
    return result << 2 | high << 1 | low;                                                          \
  }()
#define WITH_PRED(...)                                                                             \
  [&] {                                                                                            \
    int pred = 2;                                                                                  \
    const u64 result = __VA_ARGS__;                                                                \
    return result << 2 | pred;                                                                     \
  }()
#define ON_CELL(...)                                                                               \
  [&] {                                                                                            \
    *cell = a;                                                                                     \
    const u64 result = u32(__VA_ARGS__);                                                           \
    return result << 32 | *cell;                                                                   \
  }()

/// Makes the call on one trip of a loop. The loop's length is opaque, so that it stays one.
#define ON_TRIP(wanted, ...)                                                                       \
  [&] {                                                                                            \
    u32 result = 1;                                                                                \
    for (u32 trip = 0; trip < 4U + width; ++trip)                                                  \
      result = result * 3 + (trip == (wanted) ? __VA_ARGS__ : trip);                               \
    return result;                                                                                 \
  }()
