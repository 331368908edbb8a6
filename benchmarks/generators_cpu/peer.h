/* Another library's Philox, on the calling thread. */
#ifndef TEFF_BENCHMARKS_GENERATORS_CPU_PEER_H
#define TEFF_BENCHMARKS_GENERATORS_CPU_PEER_H

#include <teff/base/compiler.h>

#define POISSON_MEAN 20.0

typedef enum { U32, UNIFORM_F32, UNIFORM_F64, NORMAL_F32, NORMAL_F64, POISSON, FILLS } fill;

/* The name of one of the peer's exact methods for the fill, counting from 0, or NULL after the last. */
const char *peer_method(fill kind, int method);

/* Ends the program if the peer fails. */
void peer_fill(fill kind, int method, void *out, teff_index count);

#endif
