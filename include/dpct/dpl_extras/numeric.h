// Thrust's sequences and inner product, and CUB's reductions to an index and its histograms.
#pragma once

#include <dpct/dpl_extras/iterators.h>

namespace dpct {

template <typename Policy, typename Iterator, typename Function>
void for_each_index(Policy &&policy, Iterator first, Iterator last, Function function) {
  oneapi::dpl::transform(policy, detail::indices(), detail::indices() + (last - first), first,
                         function);
}

template <typename Policy, typename Iterator, typename T = detail::ValueOf<Iterator>>
void iota(Policy &&policy, Iterator first, Iterator last, T start = T(0), T step = T(1)) {
  dpct::for_each_index(policy, first, last, [=](std::ptrdiff_t i) { return T(start + step * i); });
}

/// `operations` are none, or the sum and the product.
template <typename Policy, typename A, typename B, typename T, typename... Operations>
T inner_product(Policy &&policy, A first, A last, B other, T start, Operations... operations) {
  return oneapi::dpl::transform_reduce(policy, first, last, other, start, operations...);
}

namespace detail {

/// An empty range gives the index 1 and `none`, as in CUB.
template <typename Policy, typename In, typename Out, typename Choose>
void reduce_to_index(const Policy &policy, In input, Out output, std::ptrdiff_t count,
                     Choose choose, ValueOf<In> none) {
  using Pair = ValueOf<Out>;
  const auto pairs = dpl::make_zip_iterator(indices(), input);
  const Pair last_resort(count == 0 ? 1 : count, none);
  const auto keep_real = [=](const Pair &a, const Pair &b) {
    return a.key == last_resort.key ? b : b.key == last_resort.key ? a : choose(a, b);
  };
  dpl::fill_n(policy, output, 1,
              dpl::transform_reduce(policy, pairs, pairs + count, last_resort, keep_real,
                                    MakePair<Pair>()));
}

template <typename Policy, typename In, typename Out, typename Offsets, typename Choose>
void reduce_segments_to_index(const Policy &policy, In input, Out output, std::ptrdiff_t segments,
                              Offsets begins, Offsets ends, Choose choose, ValueOf<In> none) {
  using Pair = ValueOf<Out>;
  const std::ptrdiff_t count = dpl::reduce(policy, ends, ends + segments, ValueOf<Offsets>(0),
                                           dpl::maximum<ValueOf<Offsets>>());
  const Scratch<ValueOf<In>> copy(policy, input, count);
  const auto reduce = [=, values = copy.get()](auto &&best, std::ptrdiff_t begin,
                                               std::ptrdiff_t end) {
    Pair found = begin < end ? Pair(0, values[begin]) : Pair(1, none);
    for (std::ptrdiff_t i = begin + 1; i < end; ++i)
      found = choose(found, Pair(i - begin, values[i]));
    best = found;
  };
  detail::for_each_of(policy, segments, reduce, output, begins, ends);
}

/// One channel of some rows of interleaved samples.
template <typename Samples>
auto channel_of(Samples samples, int channel, int channels, std::size_t columns,
                std::size_t row_bytes) {
  const std::size_t row_step = row_bytes / sizeof(ValueOf<Samples>);
  return dpl::make_permutation_iterator(samples, [=](std::size_t i) {
    return i / columns * row_step + i % columns * channels + channel;
  });
}

} // namespace detail

#define SCYTHE_ARG_REDUCTION(choose, limit)                                                        \
  template <typename Policy, typename In, typename Out>                                            \
  void reduce_##choose(Policy &&policy, In input, Out output, std::size_t count) {                 \
    detail::reduce_to_index(policy, input, output, count, choose(),                                \
                            std::numeric_limits<detail::ValueOf<In>>::limit());                    \
  }                                                                                                \
  template <typename Policy, typename In, typename Out, typename Offsets>                          \
  void segmented_reduce_##choose(Policy &&policy, In input, Out output, std::int64_t segments,     \
                                 Offsets begins, Offsets ends) {                                   \
    detail::reduce_segments_to_index(policy, input, output, segments, begins, ends, choose(),      \
                                     std::numeric_limits<detail::ValueOf<In>>::limit());           \
  }
SCYTHE_ARG_REDUCTION(argmin, max)
SCYTHE_ARG_REDUCTION(argmax, lowest)
#undef SCYTHE_ARG_REDUCTION

// `levels` is one more than the number of bins.

template <typename Policy, typename Samples, typename Bins, typename T, typename Size>
void histogram_even(Policy &&policy, Samples samples, Bins bins, int levels, T lower, T upper,
                    Size count) {
  oneapi::dpl::histogram(policy, samples, samples + count, levels - 1, lower, upper, bins);
}
template <typename Policy, typename Samples, typename Bins, typename Bounds, typename Size>
void histogram_range(Policy &&policy, Samples samples, Bins bins, int levels, Bounds bounds,
                     Size count) {
  oneapi::dpl::histogram(policy, samples, samples + count, bounds, bounds + levels, bins);
}

// The forms for a region of an image, for interleaved channels, and for both. `one` and `many` are
// the parameters that bound the bins of one channel and of several.
#define SCYTHE_LIST(...) __VA_ARGS__
#define SCYTHE_HISTOGRAMS(name, one, many, of_one, of_channel)                                     \
  template <typename Policy, typename Samples, typename Bins, typename T, typename Size>           \
  void name##_roi(Policy &&policy, Samples samples, Bins bins, int levels, SCYTHE_LIST one,        \
                  Size columns, Size rows, std::size_t row_bytes) {                                \
    dpct::name(policy, detail::channel_of(samples, 0, 1, columns, row_bytes), bins, levels,        \
               SCYTHE_LIST of_one, std::size_t(columns) * rows);                                   \
  }                                                                                                \
  template <int Channels, int Active, typename Policy, typename Samples, typename Bins,            \
            typename T, typename Size>                                                             \
  void multi_##name##_roi(Policy &&policy, Samples samples, Bins bins[], const int levels[],       \
                          SCYTHE_LIST many, Size columns, Size rows, std::size_t row_bytes) {      \
    for (int c = 0; c < Active; ++c)                                                               \
      dpct::name(policy, detail::channel_of(samples, c, Channels, columns, row_bytes), bins[c],    \
                 levels[c], SCYTHE_LIST of_channel, std::size_t(columns) * rows);                  \
  }                                                                                                \
  template <int Channels, int Active, typename Policy, typename Samples, typename Bins,            \
            typename T, typename Size>                                                             \
  void multi_##name(Policy &&policy, Samples samples, Bins bins[], const int levels[],             \
                    SCYTHE_LIST many, Size pixels) {                                               \
    dpct::multi_##name##_roi<Channels, Active>(policy, samples, bins, levels, SCYTHE_LIST of_one,  \
                                               pixels, Size(1), 0);                                \
  }
SCYTHE_HISTOGRAMS(histogram_even, (T lower, T upper), (T lower[], T upper[]), (lower, upper),
                  (lower[c], upper[c]))
SCYTHE_HISTOGRAMS(histogram_range, (T bounds), (T bounds[]), (bounds), (bounds[c]))
#undef SCYTHE_HISTOGRAMS
#undef SCYTHE_LIST

} // namespace dpct
