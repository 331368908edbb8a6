/* cuRAND's side of each row. */
#ifndef TEFF_BENCHMARKS_DISTRIBUTIONS_PEERS_H
#define TEFF_BENCHMARKS_DISTRIBUTIONS_PEERS_H

#include <teff/base/compiler.h>

/* Each item adds up this many values and stores the sum. */
enum { VALUES = 256, SEED = 5 };

typedef struct {
  teff_index items;
  double *sums; /* on the device, one for each item */
  double mean;  /* of the Poisson rows */
} workload;

TEFF_IMPL_BEGIN_C

/* Philox starts in the kernel. The other engines load and store a state, which curand_start makes. The jobs take a
   workload. */
void curand_start(teff_index items);
void curand_stop(void);
void curand_philox_normal_f32(void *work), curand_philox_normal2_f32(void *work), curand_philox_normal4_f32(void *work);
void curand_philox_normal_f64(void *work), curand_philox_normal2_f64(void *work);
void curand_xorwow_normal2_f32(void *work), curand_xorwow_normal2_f64(void *work);
void curand_mrg_normal2_f32(void *work), curand_mrg_normal2_f64(void *work);
void curand_philox_poisson(void *work);

TEFF_IMPL_END_C

#endif
