/* One fill, and the peer's side of it: cuRAND's on a GPU, and MKL's on a CPU. */
#ifndef TEFF_BENCHMARKS_GENERATORS_JOB_H
#define TEFF_BENCHMARKS_GENERATORS_JOB_H

#include <teff/random/generator.h>

/* Only the sweep has those after POISSON. */
typedef enum {
  U32,
  UNIFORM_F32,
  UNIFORM_F64,
  NORMAL_F32,
  NORMAL_F64,
  LOGNORMAL_F32,
  POISSON,
  POISSON_1E4,
  POISSON_3E5,
  LOGNORMAL_F64,
  U8,
  U16,
  U64,
  UNIFORM_F16,
  DISCRETE,
  KINDS
} fill_kind;

typedef struct {
  teff_engine engine;
  teff_generator *generator;
  void *peer;
  fill_kind kind;
  int method; /* the peer's */
  void *out;
  teff_index count;
  uint64_t seed; /* if not 0, each call takes a new one first */
  teff_discrete discrete;
} job;

/* Teff inverts the last. cuRAND refuses a mean above 400000. */
static inline double poisson_mean(fill_kind k) { return k == POISSON ? 20 : k == POISSON_1E4 ? 1e4 : 3e5; }

TEFF_IMPL_BEGIN_C

const char *kind_name(fill_kind k);
size_t job_bytes(const job *j);
bool has_generator(teff_engine engine);

/* Teff's side. Both sides take a job, and end the program if they fail. */
void fill(void *context);

/* The peer's generator of the same algorithm, in its default order, or NULL if it has none. */
void *peer_create(teff_engine engine);
void peer_destroy(void *context);

/* The name of the peer's method for the job, or NULL if that is past the last of those that count from 0. */
const char *peer_method(const job *j);
void peer_fill(void *context);

/* cuRAND's file alone has this. */
void peer_memset(void *context);

/* A whole program, given the arguments after --sweep. */
int sweep(int count, char **arguments);

TEFF_IMPL_END_C

#endif
