/* The arithmetic of <stdlib.h> and <inttypes.h>. */
#include <inttypes.h>
#include <stdlib.h>

#define ARITHMETIC(Integer, prefix)                         \
  Integer prefix##abs(Integer n) { return n < 0 ? -n : n; } \
  prefix##div_t prefix##div(Integer n, Integer d) { return (prefix##div_t){.quot = n / d, .rem = n % d}; }

ARITHMETIC(int, )
ARITHMETIC(long, l)
ARITHMETIC(long long, ll)
ARITHMETIC(intmax_t, imax)
