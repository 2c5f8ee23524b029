// Kernels as they are after migration from CUDA, written with syclcompat's helpers.

#include "sycl.hpp"

#include <syclcompat/atomic.hpp>
#include <syclcompat/util.hpp>

namespace bench {

constexpr unsigned all_lanes = ~0U;

void shuffle_sum(int *sums, const int *values, int count) {
  queue().parallel_for(line(count / 8),
                       [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
                         const int id = item.get_local_id(0);
                         const int group = item.get_group(0);
                         for (int k = 0; k < 8; ++k) {
                           const int i = (group * 8 + k) * group_size + id;
                           int sum = values[i];
                           for (int distance = 16; distance > 0; distance /= 2)
                             sum += syclcompat::experimental::shift_sub_group_left(
                                 all_lanes, item.get_sub_group(), sum, distance);
                           if (id % 32 == 0)
                             sums[i / 32] = sum;
                         }
                       });
}

void match_histogram(unsigned *bins, const std::uint8_t *values, int count) {
  queue().memset(bins, 0, histogram_bins * sizeof *bins);
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> counts(histogram_bins, handler);
    handler.parallel_for(
        line(count / 64), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
          const int id = item.get_local_id(0);
          const int group = item.get_group(0);
          counts[id] = 0;
          sycl::group_barrier(item.get_group());
          for (int k = 0; k < 64; ++k) {
            const unsigned value = values[(group * 64 + k) * group_size + id];
            const unsigned peers =
                syclcompat::match_any_over_sub_group(item.get_sub_group(), all_lanes, value);
            if (syclcompat::ffs(peers) - 1 == id % 32)
              syclcompat::atomic_fetch_add(&counts[value], sycl::popcount(peers));
          }
          sycl::group_barrier(item.get_group());
          syclcompat::atomic_fetch_add(&bins[id], counts[id]);
        });
  });
}

} // namespace bench
