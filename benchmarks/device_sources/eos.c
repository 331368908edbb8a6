/* The equation of state in a device source, which knows nothing of Teff. */
#include "eos.h"

#define EOS_FUNCTION
#include "eos.inc"
