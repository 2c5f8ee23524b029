// Calls all of libm that kernel IR may hold.

#define UNARY(name) x[0] += __builtin_##name##f(x[1]), y[0] += __builtin_##name(y[1]);
#define BINARY(name, b, c) x[0] += __builtin_##name##f(x[1], b), y[0] += __builtin_##name(y[1], c);

extern "C" {
float lgammaf_r(float, int *);
double lgamma_r(double, int *);

// clang-format off
void all(void **closure) {
  auto *x = static_cast<volatile float *>(closure[0]);
  auto *y = static_cast<volatile double *>(closure[1]);
  int n = x[2];
  float f, g;
  double d, e;
  UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt)
  UNARY(ceil) UNARY(cos) UNARY(cosh) UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp2) UNARY(exp10)
  UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(ilogb) UNARY(lgamma) UNARY(llrint) UNARY(llround)
  UNARY(log) UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(lrint) UNARY(lround)
  UNARY(nearbyint) UNARY(rint) UNARY(round) UNARY(sin) UNARY(sinh) UNARY(sqrt) UNARY(tan)
  UNARY(tanh) UNARY(tgamma) UNARY(trunc)
  BINARY(atan2, x[2], y[2]) BINARY(copysign, x[2], y[2]) BINARY(fdim, x[2], y[2])
  BINARY(fmax, x[2], y[2]) BINARY(fmin, x[2], y[2]) BINARY(fmod, x[2], y[2])
  BINARY(hypot, x[2], y[2]) BINARY(nextafter, x[2], y[2]) BINARY(pow, x[2], y[2])
  BINARY(remainder, x[2], y[2]) BINARY(ldexp, n, n) BINARY(scalbn, n, n) BINARY(scalbln, n, n)
  BINARY(powi, n, n) BINARY(frexp, &n, &n) BINARY(modf, &f, &d)
  __builtin_sincosf(x[1], &f, &g);
  __builtin_sincos(y[1], &d, &e);
  x[0] = f + g + __builtin_remquof(x[1], x[2], &n) + lgammaf_r(x[1], &n) + n;
  y[0] = d + e + __builtin_remquo(y[1], y[2], &n) + lgamma_r(y[1], &n) + n;
}
// clang-format on
}
