/* Each static here has a namesake in eos.c or parameters.c. */
#include "opacity.h"

static double factor = 7;
static const double offset[] = {0.5, 0.25};
static double scale(double x) { return factor * x; }

double opacity(int i) { return scale(i) + offset[i % 2]; }
void set_opacity_factor(double value) { factor = value; }
