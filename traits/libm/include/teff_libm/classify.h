/* What <math.h> classifies and compares with, for the device. nvcc takes these for 0 there without a word, and HIP 5.2
   declares them and defines none. */
#ifndef TEFF_LIBM_CLASSIFY_H
#define TEFF_LIBM_CLASSIFY_H

#include <teff/base/compiler.h>

#include <cmath>
#include <limits>
#include <type_traits>

namespace std {
template <class T> TEFF_IMPL_INLINE int teff_impl_c_fpclassify(T x) {
  using Real = conditional_t<is_same_v<T, float>, float, double>;
  constexpr Real least = numeric_limits<Real>::min(), most = numeric_limits<Real>::max();
  const Real size = x < 0 ? -(Real)x : (Real)x;
  return x != x ? FP_NAN : size > most ? FP_INFINITE : size >= least ? FP_NORMAL : x != 0 ? FP_SUBNORMAL : FP_ZERO;
}

template <class T> TEFF_IMPL_INLINE bool teff_impl_c_isnormal(T x) { return teff_impl_c_fpclassify(x) == FP_NORMAL; }
} // namespace std
using std::teff_impl_c_fpclassify;
using std::teff_impl_c_isnormal;

#define TEFF_IMPL_COMPARISON(name, test)                                                          \
  namespace std {                                                                                 \
  template <class X, class Y> TEFF_IMPL_INLINE bool teff_impl_c_##name(X x, Y y) { return test; } \
  }                                                                                               \
  using std::teff_impl_c_##name;

TEFF_IMPL_COMPARISON(isgreater, x > y)
TEFF_IMPL_COMPARISON(isgreaterequal, x >= y)
TEFF_IMPL_COMPARISON(isless, x < y)
TEFF_IMPL_COMPARISON(islessequal, x <= y)
TEFF_IMPL_COMPARISON(islessgreater, (x < y) || (x > y))
TEFF_IMPL_COMPARISON(isunordered, x != x || y != y)

#define fpclassify teff_impl_c_fpclassify
#define isgreater teff_impl_c_isgreater
#define isgreaterequal teff_impl_c_isgreaterequal
#define isless teff_impl_c_isless
#define islessequal teff_impl_c_islessequal
#define islessgreater teff_impl_c_islessgreater
#define isnormal teff_impl_c_isnormal
#define isunordered teff_impl_c_isunordered

#endif
