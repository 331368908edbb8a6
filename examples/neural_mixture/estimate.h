/* Estimates a node's mean and variance over several launches, with each work item's RANLUX state kept in a pool. */
#ifndef TEFF_EXAMPLES_NEURAL_MIXTURE_ESTIMATE_H
#define TEFF_EXAMPLES_NEURAL_MIXTURE_ESTIMATE_H

#include "network.h"

typedef struct {
  double sum, squares;
} moments;

TEFF_FUNCTION void clear_moments(moments *m) { m->sum = m->squares = 0; }

TEFF_FUNCTION void join_moments(moments *into, const moments *later) {
  into->sum += later->sum;
  into->squares += later->squares;
}

TEFF_REDUCER(sum_moments, moments, clear_moments, join_moments);

/* `evidence` arrives by value, so each item fills in a copy of its own. */
TEFF_KERNEL void add_sample(teff_index i, moments *m, teff_pool pool, const node *nodes, int target,
                            assignment evidence) {
  teff_ranluxcl rng;
  teff_pool_get(pool, i, &rng);
  const double x = sample_node(nodes, target, &evidence, &rng);
  teff_pool_put(pool, i, &rng);
  m->sum += x;
  m->squares += x * x;
}

typedef struct {
  double mean, variance;
} estimate;

/* Each launch takes one sample from each of the pool's streams, with the nodes that `evidence` knows held fixed. */
static inline teff_status estimate_node(estimate *result, teff_pool pool, const node *nodes, int target,
                                        assignment evidence, int launches) {
  moments total = {0, 0}, part;
  for (int launch = 0; launch < launches; launch++) {
    const teff_status status = teff_parallel_reduce(add_sample, sum_moments, teff_range(pool.begin, pool.end), &part,
                                                    pool, nodes, target, evidence);
    if (status != TEFF_OK) return status;
    join_moments(&total, &part);
  }
  const double count = (double)(pool.end - pool.begin) * launches;
  result->mean = total.sum / count;
  result->variance = (total.squares - total.sum * result->mean) / (count - 1);
  return TEFF_OK;
}

#endif
