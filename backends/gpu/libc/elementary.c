/* The functions of <math.h> that Teff defines. A device source calls each by its copy's name, or under FP_MODEL FAST by
   its own. */
#include <teff/traits/libm/exact.h>
#include <teff/traits/libm/list.h>
#include <teff/traits/math.h>

#define DEFINE(Result, name, own, parameters, arguments) \
  Result name parameters;                                \
  Result name parameters { return own arguments; }
#define COPY(Result, name, ...) DEFINE(Result, TEFF_IMPL_LIBM_COPY(name), __VA_ARGS__)

/* For sincos, which returns nothing. */
#pragma GCC diagnostic ignored "-Wpedantic"
TEFF_IMPL_LIBM_ALL(DEFINE)
TEFF_IMPL_LIBM_ALL(COPY)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_POWER, COPY)
