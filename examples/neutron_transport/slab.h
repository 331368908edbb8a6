/* Sood's one-group benchmark PUa-1-0-SL, a bare slab of plutonium that is just critical. */
#ifndef NEUTRON_SLAB_H
#define NEUTRON_SLAB_H

#include <teff/teff.h>

#define HALF_THICKNESS 1.853722 /* cm */

/* The slab is symmetric, so births are tallied by their distance from its middle. */
enum { BINS = 64 };

/* Follows a range of the neutrons of the generation with this number, whose births are in proportion to `source`, and
   gives the births that they cause. Both arrays are the host's. */
void follow_generation(uint64_t seed, uint64_t number, teff_range1 neutrons, const double source[BINS],
                       teff_exact_f64 births[BINS]);

#endif
