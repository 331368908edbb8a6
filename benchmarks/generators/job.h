/* One fill, and cuRAND's side of it. */
#ifndef TEFF_BENCHMARKS_GENERATORS_JOB_H
#define TEFF_BENCHMARKS_GENERATORS_JOB_H

#include <teff/random/generator.h>

#define POISSON_MEAN 20.0

typedef enum { INTEGERS, UNIFORM_F32, UNIFORM_F64, NORMAL_F32, NORMAL_F64, LOGNORMAL_F32, POISSON, KINDS } kind;

typedef struct {
  teff_generator *generator;
  void *peer;
  kind kind;
  void *out;
  teff_index count;
  size_t bytes;
  uint64_t seed; /* if not 0, each call takes a new one first */
} job;

TEFF_IMPL_BEGIN_C

/* cuRAND's generator of the same algorithm, in its default order and on Teff's stream, or NULL if it has none. */
void *peer_create(teff_engine engine);
void peer_destroy(void *peer);
void peer_fill(void *context);
void peer_memset(void *context);

TEFF_IMPL_END_C

#endif
