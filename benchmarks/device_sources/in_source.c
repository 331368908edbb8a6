/* A device source whose kernels call another. */
#include "eos.h"

#define JOB(name) name##_in_source
#include "jobs.inc"
