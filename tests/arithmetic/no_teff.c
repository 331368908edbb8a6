/* A kernel file that includes no header, and declares a function for itself. */
extern double exp(double);
double exp_without_teff(double x);

double exp_without_teff(double x) { return exp(x); }
