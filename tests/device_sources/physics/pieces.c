#include "pieces.h"

#include <math.h>

double product(double a, double b) { return a * b; }
double product_plus(double a, double b, double c) { return a * b + c; }
float narrowed(double x) { return (float)x; }
double widened(float x) { return x; }
double growth(double x) { return exp(x); }

void *return_address(void) { return __builtin_return_address(0); }
