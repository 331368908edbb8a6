/* The build defines TEFF_IMPL_LIBM_RENAMED for a C file that is read as C++, TEFF_IMPL_LIBM_REPLACED for any other
   kernel file, and neither under FP_MODEL FAST. */
#ifndef TEFF_LIBM_MODE_H
#define TEFF_LIBM_MODE_H

/* These options would break Teff's algorithms, and have given up the same bits anyway. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#undef TEFF_IMPL_LIBM_RENAMED
#undef TEFF_IMPL_LIBM_REPLACED
#endif

#endif
