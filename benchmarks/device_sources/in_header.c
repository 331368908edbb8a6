/* A kernel file that includes the equation of state. */
#include <teff/core.h>

#define EOS_FUNCTION TEFF_KERNEL
#include "eos.inc"

#define JOB(name) name##_in_header
#include "jobs.inc"
