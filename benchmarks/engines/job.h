/* What Teff's jobs and cuRAND's share. */
#ifndef TEFF_BENCHMARKS_ENGINES_JOB_H
#define TEFF_BENCHMARKS_ENGINES_JOB_H

#include <teff/random.h>

/* A Sobol dimension is shared among this many items, each with its own run of points. */
enum { SEED = 42, ITEMS_PER_DIMENSION = 1024 };

typedef enum { SINGLE_F32, SINGLE_F64, FOUR_F32, TWO_F64 } draw_kind;

/* Each item loads its state, adds up `draws` uniforms into `sums`, and stores the state. */
typedef struct {
  teff_engine engine;
  draw_kind kind;
  teff_index items;
  int draws;
  double *sums;
  teff_pool pool;
  void *peer_states;
} job;

TEFF_IMPL_BEGIN_C

/* Each takes a job. */
void peer_create(void *context);
void peer_destroy(void *context);
void peer_start(void *context);
void peer_create_and_destroy(void *context);
void peer_draw(void *context);

TEFF_IMPL_END_C

#endif
