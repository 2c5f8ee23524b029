// Calls that real programs make must compile, and choose the type that DPC++ chooses.
#include <sycl/sycl.hpp>

#include <math.h>

namespace {

#define GIVES(Type, ...) static_assert(std::is_same_v<decltype(__VA_ARGS__), Type>)

enum { enumerator = 3 };

GIVES(float, sycl::pow(2.0F, 2));
GIVES(float, sycl::fmax(1.0F, 0));
GIVES(double, sycl::fmax(1.0F, 0.0));
GIVES(double, sycl::sqrt(2));
GIVES(float, sycl::abs(-1.0F));
GIVES(short, sycl::abs(short{-1}));
GIVES(float, sycl::max<float>(1, 2));
GIVES(int, sycl::min(1, enumerator));
GIVES(std::size_t, sycl::min(sycl::id<1>(), 4));
GIVES(sycl::half, sycl::exp(sycl::half()));
GIVES(float, sycl::fma(sycl::half(), 1.0F, 1.0F));
GIVES(sycl::float2, sycl::sin(sycl::float4().lo()));
GIVES(sycl::mfloat3, sycl::ldexp(sycl::mfloat3(), 2));
GIVES(sycl::long2, sycl::isnan(sycl::double2()));
GIVES(sycl::short2, sycl::isnan(sycl::half2()));
GIVES(sycl::mbool2, sycl::isnan(sycl::mfloat2()));
GIVES(bool, sycl::isnan(1.0F));
GIVES(sycl::double2, sycl::nan(sycl::ulong2()));

// The specification's own template parameters.
GIVES(float, sycl::frexp<int *>(1.0F, nullptr));
GIVES(sycl::float2, sycl::frexp<sycl::float2, sycl::int2 *>({}, nullptr));
GIVES(sycl::float2, sycl::step<sycl::float2>(1.0F, sycl::float2()));

namespace beside_the_standard_library {
using namespace sycl;
using namespace std;

GIVES(float, sqrt(2.0F));
GIVES(double, sqrt(2));
GIVES(double, pow(2.0F, 2));
GIVES(int, abs(-1));
GIVES(const int &, max(1, 2));
GIVES(const int &, clamp(1, 2, 3));
GIVES(long, max(1, 2L));
GIVES(bool, isnan(1));
GIVES(double, ldexp(1, 2));
GIVES(double, frexp(1, static_cast<int *>(nullptr)));
GIVES(double, nan(""));
GIVES(float4, fabs(float4()));
GIVES(int, plus<int>()(1, 2));
GIVES(std::ptrdiff_t, distance("", ""));
} // namespace beside_the_standard_library

// Programs from CUDA bring their own versions of these.
namespace beside_the_programs_own {
struct Own {};
[[maybe_unused]] Own operator+(sycl::float4, sycl::float4) { return {}; }
[[maybe_unused]] Own dot(sycl::float3, sycl::float3) { return {}; }
template <typename T> Own min(T, T);
template <typename T> Own length(T);
template <typename T> Own operator*(sycl::vec<T, 2>, T);

GIVES(Own, sycl::float4() + sycl::float4());
GIVES(Own, sycl::float2() * 1.0F);
GIVES(Own, dot(sycl::float3(), sycl::float3()));
GIVES(Own, min(sycl::float3(), sycl::float3()));
GIVES(Own, min(sycl::half(), sycl::half()));
GIVES(Own, length(sycl::float3()));
} // namespace beside_the_programs_own

} // namespace
