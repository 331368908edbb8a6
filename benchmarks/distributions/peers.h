/* The other libraries' side of each row. */
#ifndef TEFF_BENCHMARKS_DISTRIBUTIONS_PEERS_H
#define TEFF_BENCHMARKS_DISTRIBUTIONS_PEERS_H

#include <teff/base/compiler.h>

/* In the rows against cuRAND, each item adds up this many values and stores the sum. */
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

/* Sums over `items`, each of which takes a state from an XorShift64 pool, draws, and frees it. */
void kokkos_start(void);
void kokkos_stop(void);
double kokkos_sum_normals(teff_index items);  /* 64 normals */
double kokkos_sum_uniforms(teff_index items); /* the product of two uniforms */

TEFF_IMPL_END_C

#endif
