/* Sets aside any macros for the functions of <math.h> that Teff's headers call, until restore_macros.inc. One from
   <tgmath.h> would choose another width, and may repeat its arguments, so that a polynomial fills the memory. In C++
   the only such macros are Teff's own. */
#ifndef __cplusplus
#pragma GCC system_header
#pragma push_macro("ceil")
#undef ceil
#pragma push_macro("copysign")
#undef copysign
#pragma push_macro("fabs")
#undef fabs
#pragma push_macro("floor")
#undef floor
#pragma push_macro("fma")
#undef fma
#pragma push_macro("fmax")
#undef fmax
#pragma push_macro("fmin")
#undef fmin
#pragma push_macro("fmod")
#undef fmod
#pragma push_macro("logb")
#undef logb
#pragma push_macro("remainder")
#undef remainder
#pragma push_macro("rint")
#undef rint
#pragma push_macro("round")
#undef round
#pragma push_macro("sqrt")
#undef sqrt

/* <math.h> may have been read while a macro renamed one. */
extern double ceil(double), copysign(double, double), fabs(double), floor(double), fma(double, double, double),
    fmax(double, double), fmin(double, double), fmod(double, double), logb(double), remainder(double, double),
    rint(double), round(double), sqrt(double);
#endif
