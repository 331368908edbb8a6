/* <math.h>, <tgmath.h> and _Complex. */
#ifndef PHYSICS_MATHS_H
#define PHYSICS_MATHS_H

double real_functions(int i);
double uncontracted(int i);
double type_generic(int i);
double gaussian_integers(int i);
double complex_products(int i);
double complex_quotients(int i);
double complex_functions(int i);
double complex_operators(int i);
double complex_constants(int i);
double every_complex_function(int i);
double complex_function_pointers(int i);

double _Complex impedance(double _Complex z, float _Complex w);

#endif
