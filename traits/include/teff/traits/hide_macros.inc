/* Sets aside any macros for the functions of <math.h> that Teff's headers call, until restore_macros.inc. One from
   <tgmath.h> would choose another width, and may repeat its arguments, so that a polynomial fills the memory. In C++
   the only such macros are Teff's own. */
#ifndef __cplusplus
#pragma GCC system_header
#pragma push_macro("ceil")
#pragma push_macro("copysign")
#pragma push_macro("fabs")
#pragma push_macro("floor")
#pragma push_macro("fma")
#pragma push_macro("fmax")
#pragma push_macro("fmin")
#pragma push_macro("fmod")
#pragma push_macro("logb")
#pragma push_macro("remainder")
#pragma push_macro("rint")
#pragma push_macro("round")
#pragma push_macro("sqrt")

#if defined(ceil) || defined(copysign) || defined(fabs) || defined(floor) || defined(fma) || defined(fmax) ||   \
    defined(fmin) || defined(fmod) || defined(logb) || defined(remainder) || defined(rint) || defined(round) || \
    defined(sqrt)
#undef ceil
#undef copysign
#undef fabs
#undef floor
#undef fma
#undef fmax
#undef fmin
#undef fmod
#undef logb
#undef remainder
#undef rint
#undef round
#undef sqrt
/* <math.h> may have been read while a macro renamed one, and in some C libraries its float form with it. */
extern double ceil(double), copysign(double, double), fabs(double), floor(double), fma(double, double, double),
    fmax(double, double), fmin(double, double), fmod(double, double), logb(double), remainder(double, double),
    rint(double), round(double), sqrt(double);
extern float(ceilf)(float), (copysignf)(float, float), (fabsf)(float), (floorf)(float), (fmaf)(float, float, float),
    (fmaxf)(float, float), (fminf)(float, float), (fmodf)(float, float), (logbf)(float), (remainderf)(float, float),
    (rintf)(float), (roundf)(float), (sqrtf)(float);
#endif
#endif
