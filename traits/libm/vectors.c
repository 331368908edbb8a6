/* The copies of exp, log and pow for whole vectors, under the names that x86-64's vector ABI gives them. Only a file
   that is built for AVX2 and FMA calls any. */
#include <teff/traits/math.h>

#include <string.h>

/* An array, as compilers do not vectorise a loop over the lanes of a vector. */
#define UNPACK(Real, lanes, vector) \
  Real vector##s[lanes];            \
  memcpy(vector##s, &vector, sizeof vector)

#define DEFINE(symbol, isa, Vector, lanes, parameters, unpack, lane)        \
  __attribute__((weak, target(isa))) Vector symbol parameters;              \
  __attribute__((flatten, target(isa))) Vector symbol parameters {          \
    unpack;                                                                 \
    _Pragma("GCC unroll 1") for (int i = 0; i < (lanes); i++) xs[i] = lane; \
    memcpy(&x, xs, sizeof x);                                               \
    return x;                                                               \
  }

#define UNARY(abi, isa, Real, Vector, lanes, name)                                                             \
  DEFINE(_ZGV##abi##N##lanes##v_teff_impl_libm_##name, isa, Vector, lanes, (Vector x), UNPACK(Real, lanes, x), \
         TEFF_IMPL_ALGORITHM(teff_##name)(xs[i]))

#define ONE_WIDTH(abi, isa, Real, f, lanes)                                                   \
  typedef Real Real##_##abi __attribute__((vector_size(sizeof(Real) * (lanes))));             \
  UNARY(abi, isa, Real, Real##_##abi, lanes, exp##f)                                          \
  UNARY(abi, isa, Real, Real##_##abi, lanes, log##f)                                          \
  DEFINE(_ZGV##abi##N##lanes##vv_teff_impl_libm_teff_impl_power##f, isa, Real##_##abi, lanes, \
         (Real##_##abi x, Real##_##abi y), UNPACK(Real, lanes, x);                            \
         UNPACK(Real, lanes, y), TEFF_IMPL_ALGORITHM(teff_pow##f)(xs[i], ys[i]))
#define BOTH_WIDTHS(abi, isa, doubles, floats) \
  ONE_WIDTH(abi, isa, double, , doubles) ONE_WIDTH(abi, isa, float, f, floats)

// NOLINTBEGIN(bugprone-reserved-identifier)
BOTH_WIDTHS(b, "avx2,fma", 2, 4)
BOTH_WIDTHS(c, "avx2,fma", 4, 8)
BOTH_WIDTHS(d, "avx2,fma", 4, 8)
BOTH_WIDTHS(e, "avx512f,fma", 8, 16)
// NOLINTEND(bugprone-reserved-identifier)
