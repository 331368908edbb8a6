/* Comes before the compiler's or the C library's <tgmath.h> in a file with kernels. */
#pragma GCC system_header

#include_next <tgmath.h>

/* clang's gives the conjugate of a real number an imaginary part of +0, where C has -0. */
#if defined(__CLANG_TGMATH_H) && !defined(__cplusplus)
#undef conj
#define conj(z) __tg_conj((__typeof__(__tg_promote(z) + _Complex_I))(z))
#endif
