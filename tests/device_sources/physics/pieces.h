/* Steps of arithmetic that are each safe alone, and tempt a compiler once it has inlined them side by side. */
#ifndef PHYSICS_PIECES_H
#define PHYSICS_PIECES_H

double product(double a, double b);
double product_plus(double a, double b, double c);
float narrowed(double x);
double widened(float x);
double growth(double x);

/* What the function that holds this one's code will return to. */
void *return_address(void);

#endif
