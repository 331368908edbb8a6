/* The functions of <math.h> that Teff defines. A device source calls each by its copy's name, or under FP_MODEL FAST by
   its own. */
#include <teff/traits/libm/exact.h>
#include <teff/traits/libm/list.h>
#include <teff/traits/math.h>

#define DEFINE(Result, name, own, parameters, arguments) \
  Result name parameters;                                \
  Result name parameters { return own arguments; }
#define DEFINE_BOTH(Result, name, own, parameters, arguments)           \
  DEFINE(Result, TEFF_IMPL_LIBM_COPY(name), own, parameters, arguments) \
  DEFINE(Result, name, own, parameters, arguments)

/* For sincos, which returns nothing. */
#pragma GCC diagnostic ignored "-Wpedantic"
TEFF_IMPL_LIBM_ALL(DEFINE_BOTH)
