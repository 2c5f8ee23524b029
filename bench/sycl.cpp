#include "sycl.hpp"

namespace bench {
namespace {

template <sycl::memory_scope Scope, sycl::access::address_space Space>
using Counter = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, Scope, Space>;
using LocalCounter =
    Counter<sycl::memory_scope::work_group, sycl::access::address_space::local_space>;
using GlobalCounter =
    Counter<sycl::memory_scope::device, sycl::access::address_space::global_space>;

float normal_distribution(float d) {
  const float k = 1 / (1 + 0.2316419F * sycl::fabs(d));
  const float series =
      k * (0.31938153F +
           k * (-0.356563782F + k * (1.781477937F + k * (-1.821255978F + k * 1.330274429F))));
  const float tail = 0.39894228F * sycl::exp(-0.5F * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

} // namespace

std::string device_name() {
  const sycl::device device = queue().get_device();
  const std::string name = device.get_info<sycl::info::device::name>();
  const unsigned threads = device.get_info<sycl::info::device::max_compute_units>();
  return device.is_cpu() ? name + ", " + std::to_string(threads) + " threads" : name;
}

bool device_is_gpu() { return queue().get_device().is_gpu(); }
void *allocate(std::size_t bytes) { return sycl::malloc_device(bytes, queue()); }
void release(void *memory) { sycl::free(memory, queue()); }
void wait() { queue().wait_and_throw(); }

void copy(void *destination, const void *source, std::size_t bytes) {
  queue().memcpy(destination, source, bytes);
}

void triad(float *a, const float *b, const float *c, float scale, std::size_t count) {
  queue().parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { a[i] = b[i] + scale * c[i]; });
}

void dot(double *sum, const double *a, const double *b, std::size_t count) {
  queue().parallel_for(sycl::range<1>(count),
                       sycl::reduction(sum, sycl::plus<double>(),
                                       sycl::property::reduction::initialize_to_identity()),
                       [=](sycl::id<1> i, auto &total) { total += a[i] * b[i]; });
}

void tree_sum(int *sums, const int *values, int count) {
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> partial(group_size, handler);
    handler.parallel_for(line(count / 8), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      const int group = item.get_group(0);
      int sum = 0;
      for (int k = 0; k < 8; ++k)
        sum += values[(group * 8 + k) * group_size + id];
      partial[id] = sum;
      for (int stride = group_size / 2; stride > 0; stride /= 2) {
        sycl::group_barrier(item.get_group());
        if (id < stride)
          partial[id] += partial[id + stride];
      }
      if (id == 0)
        sums[group] = partial[0];
    });
  });
}

void stencil(float *out, const float *in, int side) {
  queue().parallel_for(sycl::range<2>(side - 2, side - 2), [=](sycl::id<2> id) {
    const int i = (static_cast<int>(id[0]) + 1) * side + static_cast<int>(id[1]) + 1;
    out[i] = 0.2F * (in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
  });
}

void transpose(float *out, const float *in, int side) {
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<float> block(tile * (tile + 1), handler);
    handler.parallel_for(square(side), [=](sycl::nd_item<2> item) {
      const int x = item.get_local_id(1);
      const int y = item.get_local_id(0);
      const int left = item.get_group(1) * tile;
      const int top = item.get_group(0) * tile;
      block[y * (tile + 1) + x] = in[(top + y) * side + left + x];
      sycl::group_barrier(item.get_group());
      out[(left + y) * side + top + x] = block[x * (tile + 1) + y];
    });
  });
}

void matrix_product(float *c, const float *a, const float *b, int side) {
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<float> a_tile(tile * tile, handler);
    sycl::local_accessor<float> b_tile(tile * tile, handler);
    handler.parallel_for(square(side), [=](sycl::nd_item<2> item) {
      const int x = item.get_local_id(1);
      const int y = item.get_local_id(0);
      const int column = item.get_global_id(1);
      const int row = item.get_global_id(0);
      float sum = 0;
      for (int start = 0; start < side; start += tile) {
        a_tile[y * tile + x] = a[row * side + start + x];
        b_tile[y * tile + x] = b[(start + y) * side + column];
        sycl::group_barrier(item.get_group());
        for (int k = 0; k < tile; ++k)
          sum += a_tile[y * tile + k] * b_tile[k * tile + x];
        sycl::group_barrier(item.get_group());
      }
      c[row * side + column] = sum;
    });
  });
}

void black_scholes(float *call, float *put, const float *price, const float *strike,
                   const float *years, int count) {
  queue().parallel_for(line(count), [=](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    const float s = price[i];
    const float x = strike[i];
    const float t = years[i];
    const float spread = volatility * sycl::sqrt(t);
    const float d1 =
        (sycl::log(s / x) + (interest_rate + 0.5F * volatility * volatility) * t) / spread;
    const float n1 = normal_distribution(d1);
    const float n2 = normal_distribution(d1 - spread);
    const float discounted = x * sycl::exp(-interest_rate * t);
    call[i] = s * n1 - discounted * n2;
    put[i] = discounted * (1 - n2) - s * (1 - n1);
  });
}

void n_body(Body *acceleration, const Body *bodies, int count) {
  queue().parallel_for(line(count), [=](sycl::nd_item<1> item) {
    const int i = item.get_global_id(0);
    const Body self = bodies[i];
    Body sum{};
    for (int j = 0; j < count; ++j) {
      const Body other = bodies[j];
      const float dx = other.x - self.x;
      const float dy = other.y - self.y;
      const float dz = other.z - self.z;
      const float inverse = sycl::rsqrt(dx * dx + dy * dy + dz * dz + softening);
      const float pull = other.mass * inverse * inverse * inverse;
      sum.x += dx * pull;
      sum.y += dy * pull;
      sum.z += dz * pull;
    }
    acceleration[i] = sum;
  });
}

void mandelbrot(int *turns, int side) {
  const float step = 2.5F / side;
  queue().parallel_for(sycl::range<2>(side, side), [=](sycl::id<2> id) {
    const int column = id[1];
    const int row = id[0];
    const float cx = column * step - 2;
    const float cy = row * step - 1.25F;
    float x = 0;
    float y = 0;
    int turn = 0;
    for (; turn < mandelbrot_limit && x * x + y * y < 4; ++turn) {
      const float next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
    turns[row * side + column] = turn;
  });
}

void sparse_product(float *y, const int *row_start, const int *column, const float *value,
                    const float *x, int rows) {
  queue().parallel_for(sycl::range<1>(rows), [=](sycl::id<1> id) {
    const int row = id[0];
    float sum = 0;
    for (int k = row_start[row]; k < row_start[row + 1]; ++k)
      sum += value[k] * x[column[k]];
    y[row] = sum;
  });
}

void histogram(unsigned *bins, const std::uint8_t *values, int count) {
  queue().memset(bins, 0, histogram_bins * sizeof *bins);
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> counts(histogram_bins, handler);
    handler.parallel_for(line(count / 64), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      const int group = item.get_group(0);
      counts[id] = 0;
      sycl::group_barrier(item.get_group());
      for (int k = 0; k < 64; ++k)
        LocalCounter(counts[values[(group * 64 + k) * group_size + id]]).fetch_add(1);
      sycl::group_barrier(item.get_group());
      GlobalCounter(bins[id]).fetch_add(counts[id]);
    });
  });
}

void softmax(float *out, const float *in, int rows, int columns) {
  queue().parallel_for(
      line(rows * 32), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
        const sycl::sub_group lanes = item.get_sub_group();
        const int lane = lanes.get_local_linear_id();
        const int start = static_cast<int>(item.get_global_id(0)) / 32 * columns;
        float largest = -INFINITY;
        for (int k = lane; k < columns; k += 32)
          largest = sycl::fmax(largest, in[start + k]);
        largest = sycl::reduce_over_group(lanes, largest, sycl::maximum<float>());
        float sum = 0;
        for (int k = lane; k < columns; k += 32)
          sum += sycl::exp(in[start + k] - largest);
        const float scale = 1 / sycl::reduce_over_group(lanes, sum, sycl::plus<float>());
        for (int k = lane; k < columns; k += 32)
          out[start + k] = sycl::exp(in[start + k] - largest) * scale;
      });
}

void scan(int *out, const int *in, int count) {
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<int> totals(group_size / 32, handler);
    handler.parallel_for(line(count), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
      const sycl::sub_group lanes = item.get_sub_group();
      const int lane = lanes.get_local_linear_id();
      const int part = lanes.get_group_linear_id();
      const int i = item.get_global_id(0);
      int sum = in[i];
      for (int distance = 1; distance < 32; distance *= 2) {
        const int earlier = sycl::shift_group_right(lanes, sum, distance);
        if (lane >= distance)
          sum += earlier;
      }
      if (lane == 31)
        totals[part] = sum;
      sycl::group_barrier(item.get_group());
      for (int k = 0; k < part; ++k)
        sum += totals[k];
      out[i] = sum;
    });
  });
}

void bitonic_sort(unsigned *out, const unsigned *in, int count) {
  queue().submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> keys(2 * group_size, handler);
    handler.parallel_for(line(count / 2), [=](sycl::nd_item<1> item) {
      const int id = item.get_local_id(0);
      const int start = item.get_group(0) * 2 * group_size;
      keys[id] = in[start + id];
      keys[id + group_size] = in[start + id + group_size];
      for (int size = 2; size <= 2 * group_size; size *= 2)
        for (int stride = size / 2; stride > 0; stride /= 2) {
          sycl::group_barrier(item.get_group());
          const int low = 2 * id - (id & (stride - 1));
          const unsigned a = keys[low];
          const unsigned b = keys[low + stride];
          if ((a > b) == ((low & size) == 0)) {
            keys[low] = b;
            keys[low + stride] = a;
          }
        }
      sycl::group_barrier(item.get_group());
      out[start + id] = keys[id];
      out[start + id + group_size] = keys[id + group_size];
    });
  });
}

void ray_trace(float *image, const Sphere *spheres, int sphere_count, int side) {
  queue().parallel_for(square(side), [=](sycl::nd_item<2> item) {
    const int x = item.get_global_id(1);
    const int y = item.get_global_id(0);
    image[y * side + x] = shade(spheres, sphere_count, x, y, side);
  });
}

void increment(int *counter) {
  queue().single_task([=] { ++*counter; });
}

} // namespace bench
