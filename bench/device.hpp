// What the benchmarks ask of a device. sycl.cpp and cuda.cu each implement it, with the same
// kernel bodies. Every command is asynchronous and in order.
#pragma once

#include "scene.hpp"

#include <cstddef>
#include <cstdint>
#include <string>

namespace bench {

std::string device_name();
bool device_is_gpu();
void *allocate(std::size_t bytes);
void release(void *memory);
void copy(void *destination, const void *source, std::size_t bytes);
void wait();

/// The size of every one-dimensional work-group.
inline constexpr int group_size = 256;
/// The side of every square work-group.
inline constexpr int tile = 16;
inline constexpr int histogram_bins = 256;
inline constexpr int mandelbrot_limit = 256;
inline constexpr float interest_rate = 0.02F;
inline constexpr float volatility = 0.3F;
inline constexpr float softening = 0.01F;

struct alignas(16) Body {
  float x, y, z, mass;
};

// Sizes are multiples of the work-group's.

void triad(float *a, const float *b, const float *c, float scale, std::size_t count);
void dot(double *sum, const double *a, const double *b, std::size_t count);
/// Each group sums a stretch of 8 * `group_size` values.
void tree_sum(int *sums, const int *values, int count);
/// The five-point mean of the inside of a square.
void stencil(float *out, const float *in, int side);
void transpose(float *out, const float *in, int side);
void matrix_product(float *c, const float *a, const float *b, int side);
void black_scholes(float *call, float *put, const float *price, const float *strike,
                   const float *years, int count);
void n_body(Body *acceleration, const Body *bodies, int count);
void mandelbrot(int *turns, int side);
void sparse_product(float *y, const int *row_start, const int *column, const float *value,
                    const float *x, int rows);
/// Each group counts a stretch of 64 * `group_size` values.
void histogram(unsigned *bins, const std::uint8_t *values, int count);
/// The same, where the lanes that hold equal values count them once.
void match_histogram(unsigned *bins, const std::uint8_t *values, int count);
/// The sums of rows of 32 values, by shuffles. Each group takes a stretch of 8 * `group_size`.
void shuffle_sum(int *sums, const int *values, int count);
/// A sub-group for each row.
void softmax(float *out, const float *in, int rows, int columns);
/// The inclusive sums within each stretch of `group_size` values.
void scan(int *out, const int *in, int count);
/// Sorts each stretch of 2 * `group_size` keys.
void bitonic_sort(unsigned *out, const unsigned *in, int count);
void ray_trace(float *image, const Sphere *spheres, int sphere_count, int side);
void increment(int *counter);

} // namespace bench
