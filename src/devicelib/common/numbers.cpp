// The arithmetic of <stdlib.h>, and those functions of <math.h> that are others in disguise.

template <typename T> struct Division {
  T quotient, remainder;
};

namespace {

template <typename T> T magnitude(T x) { return x < 0 ? -x : x; }

/// Any exponent beyond this overflows or underflows just the same.
int clamp_exponent(long exponent) {
  constexpr long limit = 1 << 16;
  return static_cast<int>(exponent < -limit ? -limit : exponent > limit ? limit : exponent);
}

} // namespace

extern "C" {

int abs(int x) { return magnitude(x); }
long labs(long x) { return magnitude(x); }
long long llabs(long long x) { return magnitude(x); }

Division<int> div(int x, int y) { return {x / y, x % y}; }
Division<long> ldiv(long x, long y) { return {x / y, x % y}; }
Division<long long> lldiv(long long x, long long y) { return {x / y, x % y}; }

int ffs(int x) { return __builtin_ffs(x); }
int ffsll(long long x) { return __builtin_ffsll(x); }

int isnanf(float x) { return __builtin_isnan(x); }
int isinff(float x) { return __builtin_isinf_sign(x); }
int finitef(float x) { return __builtin_isfinite(x); }
int finite(double x) { return __builtin_isfinite(x); }

float nanf(const char *) { return __builtin_nanf(""); }
double nan(const char *) { return __builtin_nan(""); }

// libdevice hides this subtraction from LLVM, which leaves constant operands to NVIDIA's driver.
// Version 580 rounds such a difference wrongly.
float fdimf(float x, float y) { return x <= y ? 0 : x - y; }
double fdim(double x, double y) { return x <= y ? 0 : x - y; }

float scalblnf(float x, long exponent) { return __builtin_ldexpf(x, clamp_exponent(exponent)); }
double scalbln(double x, long exponent) { return __builtin_ldexp(x, clamp_exponent(exponent)); }
}
