// Points, directions and colours. This is plain C++, so GCC compiles it for the host program and
// Scythe for the kernels.
#pragma once

#include <cmath>

namespace tracer {

inline constexpr float pi = 3.14159265F;

struct Vec2 {
  float x, y;
};

struct Vec3 {
  float x, y, z;

  float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

inline float min(float a, float b) { return a < b ? a : b; }
inline float max(float a, float b) { return a > b ? a : b; }
inline float clamp(float a, float low, float high) { return min(max(a, low), high); }
inline float square(float a) { return a * a; }

inline Vec3 grey(float level) { return {level, level, level}; }
inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec3 operator*(Vec3 a, float b) { return a * grey(b); }
inline Vec3 operator/(Vec3 a, float b) { return a * (1 / b); }
inline Vec3 operator-(Vec3 a) { return a * -1; }
inline Vec3 &operator+=(Vec3 &a, Vec3 b) { return a = a + b; }

inline Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
inline Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
inline float smallest(Vec3 a) { return min(min(a.x, a.y), a.z); }
inline float largest(Vec3 a) { return max(max(a.x, a.y), a.z); }
inline float mean(Vec3 a) { return (a.x + a.y + a.z) * (1.0F / 3); }
inline Vec3 mix(Vec3 a, Vec3 b, float share) { return a + (b - a) * share; }

inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 normalize(Vec3 a) { return a / length(a); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

} // namespace tracer
