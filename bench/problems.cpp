// Each benchmark's input, and the check of its result.

#include "problems.hpp"

#include "arrays.hpp"
#include "textures.hpp"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

Problem prepare_triad() {
  const int count = sized(1 << 24, 1 << 26);
  const auto a = output<float>(count);
  const auto b = random_array<float>(count, 0, 1, 1);
  const auto c = random_array<float>(count, 0, 1, 2);
  return {[=] { triad(a.device(), b.device(), c.device(), 3, count); },
          [=] {
            a.fetch();
            return all_right(count, [&](int i) { return is_close(a[i], b[i] + 3 * c[i]); });
          }};
}

Problem prepare_dot() {
  const int count = sized(1 << 23, 1 << 25);
  const auto sum = output<double>(1);
  const auto a = random_array<double>(count, 0, 1, 1);
  const auto b = random_array<double>(count, 0, 1, 2);
  return {[=] { dot(sum.device(), a.device(), b.device(), count); },
          [=] {
            return is_close(
                sum.fetch()[0],
                std::inner_product(a.host().begin(), a.host().end(), b.host().begin(), 0.0), 1e-10);
          }};
}

template <auto Kernel, int Stretch> Problem prepare_sums() {
  const int count = sized(1 << 24, 1 << 26);
  const auto sums = output<int>(count / Stretch);
  const auto values = random_array<int>(count, 0, 1000, 1);
  return {[=] { Kernel(sums.device(), values.device(), count); },
          [=] {
            sums.fetch();
            return all_right(count / Stretch, [&](int group) {
              const int *first = &values[group * Stretch];
              return sums[group] == std::accumulate(first, first + Stretch, 0);
            });
          }};
}

Problem prepare_stencil() {
  const int side = sized(4096, 8192);
  const auto out = output<float>(side * side);
  const auto in = random_array<float>(side * side, 0, 1, 1);
  return {[=] { stencil(out.device(), in.device(), side); },
          [=] {
            out.fetch();
            return all_right((side - 2) * (side - 2), [&](int inside) {
              const int i = (inside / (side - 2) + 1) * side + inside % (side - 2) + 1;
              return is_close(5 * out[i],
                              in[i] + in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
            });
          }};
}

Problem prepare_transpose() {
  const int side = sized(2000, 8192);
  const auto out = output<float>(side * side);
  const auto in = random_array<float>(side * side, 0, 1, 1);
  return {[=] { transpose(out.device(), in.device(), side); },
          [=] {
            out.fetch();
            return all_right(side * side,
                             [&](int i) { return out[i] == in[i % side * side + i / side]; });
          }};
}

Problem prepare_matrix_product() {
  const int side = sized(640, 2048);
  const auto c = output<float>(side * side);
  const auto a = random_array<float>(side * side, -1, 1, 1);
  const auto b = random_array<float>(side * side, -1, 1, 2);
  return {[=] { matrix_product(c.device(), a.device(), b.device(), side); },
          [=] {
            c.fetch();
            return all_right(side * side, [&](int i) {
              double sum = 0;
              for (int k = 0; k < side; ++k)
                sum += static_cast<double>(a[i / side * side + k]) * b[k * side + i % side];
              return is_close(c[i], sum);
            });
          }};
}

Problem prepare_black_scholes() {
  const int count = sized(1 << 22, 1 << 24);
  const auto call = output<float>(count);
  const auto put = output<float>(count);
  const auto price = random_array<float>(count, 5, 30, 1);
  const auto strike = random_array<float>(count, 1, 100, 2);
  const auto years = random_array<float>(count, 0.25, 10, 3);
  const auto is_right = [=](int i) {
    const auto normal = [](double d) { return std::erfc(-d / std::sqrt(2.0)) / 2; };
    const double spread = volatility * std::sqrt(years[i]);
    const double discounted = strike[i] * std::exp(-interest_rate * years[i]);
    const double d1 = std::log(price[i] / discounted) / spread + spread / 2;
    const double value = price[i] * normal(d1) - discounted * normal(d1 - spread);
    return is_close(call[i], value) && is_close(put[i], value + discounted - price[i]);
  };
  return {[=] {
            black_scholes(call.device(), put.device(), price.device(), strike.device(),
                          years.device(), count);
          },
          [=] {
            call.fetch();
            put.fetch();
            return all_right(count, is_right);
          }};
}

Problem prepare_n_body() {
  const int count = sized(4096, 1 << 16);
  Random random{1};
  std::vector<Body> cloud(count);
  for (Body &body : cloud)
    body = {random.next(), random.next(), random.next(), random.next() / count};
  const Array<Body> bodies(cloud);
  const Array<Body> acceleration(cloud);
  const auto is_right = [=](int i) {
    Vector sum{};
    for (const Body &other : bodies.host()) {
      const Vector d{other.x - bodies[i].x, other.y - bodies[i].y, other.z - bodies[i].z};
      const float squared = inner(d, d) + softening;
      sum = sum + d * (other.mass / (squared * std::sqrt(squared)));
    }
    const Body &found = acceleration[i];
    return is_close(found.x, sum.x) && is_close(found.y, sum.y) && is_close(found.z, sum.z);
  };
  return {[=] { n_body(acceleration.device(), bodies.device(), count); },
          [=] {
            acceleration.fetch();
            return all_right(count, is_right);
          }};
}

// Rounding decides a few points of the next two, which are chaotic.

Problem prepare_mandelbrot() {
  const int side = sized(1024, 8192);
  const auto turns = output<int>(side * side);
  const auto is_right = [=](int i) {
    const int row = i / side;
    const double cx = i % side * 2.5 / side - 2;
    const double cy = row * 2.5 / side - 1.25;
    int turn = 0;
    for (double x = 0, y = 0; turn < mandelbrot_limit && x * x + y * y < 4; ++turn) {
      const double next = x * x - y * y + cx;
      y = 2 * x * y + cy;
      x = next;
    }
    return turns[i] == turn;
  };
  return {[=] { mandelbrot(turns.device(), side); },
          [=] {
            turns.fetch();
            return share_right(side * side, is_right) > 0.99;
          }};
}

Problem prepare_ray_trace() {
  const int side = sized(256, 2048);
  Random random{1};
  std::vector<Sphere> scene{{{0, -100, 0}, 100, 0.8F, Material::matte}};
  for (int row = 0; row < 4; ++row)
    for (int column = 0; column < 6; ++column)
      scene.push_back({{column - 3 + 0.2F * random.next(), 0.4F, row - 2 + 0.2F * random.next()},
                       0.4F,
                       0.5F + 0.5F * random.next(),
                       static_cast<Material>((row + column) % 4)});
  const int count = scene.size();
  const Array<Sphere> spheres(scene);
  const auto image = output<float>(side * side);
  const auto is_right = [=](int i) {
    return is_close(image[i], shade(spheres.host().data(), count, i % side, i / side, side), 1e-3);
  };
  return {[=] { ray_trace(image.device(), spheres.device(), count, side); },
          [=] {
            image.fetch();
            return share_right(side * side, is_right) > 0.97;
          }};
}

Problem prepare_sparse_product() {
  const int rows = sized(1 << 18, 1 << 21);
  Random random{1};
  std::vector<int> starts{0};
  for (int row = 0; row < rows; ++row)
    starts.push_back(starts.back() + 4 + static_cast<int>(24 * random.next()));
  const Array<int> row_start(starts);
  const auto column = random_array<int>(starts.back(), 0, rows - 1, 2);
  const auto value = random_array<float>(starts.back(), -1, 1, 3);
  const auto x = random_array<float>(rows, -1, 1, 4);
  const auto y = output<float>(rows);
  return {[=] {
            sparse_product(y.device(), row_start.device(), column.device(), value.device(),
                           x.device(), rows);
          },
          [=] {
            y.fetch();
            return all_right(rows, [&](int row) {
              double sum = 0;
              for (int k = row_start[row]; k < row_start[row + 1]; ++k)
                sum += value[k] * x[column[k]];
              return is_close(y[row], sum);
            });
          }};
}

template <auto Kernel> Problem prepare_histogram() {
  const int count = sized(1 << 23, 1 << 27);
  const auto bins = output<unsigned>(histogram_bins);
  const auto values = random_array<std::uint8_t>(count, 0, histogram_bins, 1);
  return {[=] { Kernel(bins.device(), values.device(), count); },
          [=] {
            std::vector<unsigned> expected(histogram_bins);
            for (std::uint8_t value : values.host())
              ++expected[value];
            return bins.fetch() == expected;
          }};
}

Problem prepare_softmax() {
  constexpr int columns = 512;
  const int rows = sized(1 << 13, 1 << 16);
  const auto out = output<float>(rows * columns);
  const auto in = random_array<float>(rows * columns, -4, 4, 1);
  return {[=] { softmax(out.device(), in.device(), rows, columns); },
          [=] {
            out.fetch();
            return all_right(rows * columns, [&](int i) {
              double sum = 0;
              for (int k = 0; k < columns; ++k)
                sum += std::exp(in[i - i % columns + k]);
              return is_close(out[i] * sum, std::exp(in[i]));
            });
          }};
}

Problem prepare_scan() {
  const int count = sized(1 << 22, 1 << 25);
  const auto out = output<int>(count);
  const auto in = random_array<int>(count, 0, 1000, 1);
  return {[=] { scan(out.device(), in.device(), count); },
          [=] {
            out.fetch();
            return all_right(count, [&](int i) {
              return out[i] == std::accumulate(&in[i - i % group_size], &in[i] + 1, 0);
            });
          }};
}

Problem prepare_bitonic_sort() {
  constexpr int stretch = 2 * group_size;
  const int count = sized(1 << 20, 1 << 24);
  const auto out = output<unsigned>(count);
  const auto in = random_array<unsigned>(count, 0, 4e9, 1);
  return {[=] { bitonic_sort(out.device(), in.device(), count); },
          [=] {
            out.fetch();
            return all_right(count / stretch, [&](int group) {
              std::vector<unsigned> keys(&in[group * stretch], &in[group * stretch] + stretch);
              std::sort(keys.begin(), keys.end());
              return std::equal(keys.begin(), keys.end(), &out[group * stretch]);
            });
          }};
}

Problem prepare_memcpy() {
  const int count = sized(1 << 24, 1 << 26);
  const auto out = output<float>(count);
  const auto in = random_array<float>(count, 0, 1, 1);
  return {[=] { copy(out.device(), in.device(), count * sizeof(float)); },
          [=] { return out.fetch() == in.host(); }};
}

template <bool WaitsForEach> Problem prepare_launch() {
  const Array<int> counter(std::vector<int>{41});
  return {[=] {
            increment(counter.device());
            if (WaitsForEach)
              wait();
          },
          [=] { return counter.fetch()[0] == 42; }};
}

} // namespace

const std::vector<Benchmark> benchmarks = {
    {"triad", "range", prepare_triad},
    {"dot", "range", prepare_dot},
    {"tree_sum", "nd_range", prepare_sums<tree_sum, 8 * group_size>},
    {"stencil", "range", prepare_stencil},
    {"transpose", "nd_range", prepare_transpose},
    {"matrix_product", "nd_range", prepare_matrix_product},
    {"black_scholes", "nd_range", prepare_black_scholes},
    {"n_body", "nd_range", prepare_n_body},
    {"mandelbrot", "range", prepare_mandelbrot},
    {"ray_trace", "nd_range", prepare_ray_trace},
    {"sparse_product", "range", prepare_sparse_product},
    {"histogram", "nd_range", prepare_histogram<histogram>},
    {"softmax", "nd_range", prepare_softmax},
    {"scan", "nd_range", prepare_scan},
    {"bitonic_sort", "nd_range", prepare_bitonic_sort},
    {"shuffle_sum", "nd_range", prepare_sums<shuffle_sum, 32>},
    {"match_histogram", "nd_range", prepare_histogram<match_histogram>},
    {"image_warp", "nd_range", prepare_image_warp},
    {"colour_warp", "nd_range", prepare_colour_warp},
    {"volume_march", "nd_range", prepare_volume_march},
    {"memcpy", "runtime", prepare_memcpy},
    {"launch", "runtime", prepare_launch<false>},
    {"launch_and_wait", "runtime", prepare_launch<true>},
};

} // namespace bench
