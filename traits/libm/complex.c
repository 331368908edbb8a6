/* What a C file with kernels gets for the functions of <complex.h>, and for complex products and quotients. */
#include <teff/traits/libm/complex_copies.inc>
