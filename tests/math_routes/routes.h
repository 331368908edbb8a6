/* The ways in which a compiler can build the maths for a CPU. */
#ifndef TEFF_TESTS_MATH_ROUTES_H
#define TEFF_TESTS_MATH_ROUTES_H

#include "math_cases.h"

/* Applies a function to one pair of arguments, which are floats if `single`. */
typedef double math_route(int function, bool single, double x, double y);

math_route inlined_route, unoptimised_route;

#endif
