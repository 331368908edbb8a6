#ifndef TEFF_TESTS_ARCHIVED_H
#define TEFF_TESTS_ARCHIVED_H

/* The sum of the first opacities, by a launch inside the library. */
double total_opacity(int count);

#endif
