/* What a generator holds, and the steps that its calls share. `call` names the caller in error messages. */
#ifndef TEFF_RANDOM_GENERATOR_STATE_H
#define TEFF_RANDOM_GENERATOR_STATE_H

#include "job.h"

#include <teff/random/generator.h>

/* Where the next value comes from, in the terms of fill_job: `first` values of `kind` into a row. */
typedef struct {
  uint64_t quad;
  uint32_t phase;
  fill_kind kind;
  teff_index first;
} place;

struct teff_generator {
  teff_engine engine;
  uint64_t seed, offset;
  teff_index dimensions;
  teff_stream *stream;
  place at;
  /* The pools' memory is kept from one seed to the next. `spare` is zeroed unless jobs need a second pool. */
  bool started;
  teff_pool lanes, spare;
  /* The table of the last mean that had one, in `entries`. */
  uint32_t *entries;
  double mean;
  poisson_table poisson;
};

static inline teff_index row_units(teff_engine engine) { return (teff_index)order_lanes(engine) * order_chunk(engine); }

/* Makes a generator of a copy of `fields`, whose settings it checks. A refused one is reported with `refusal`. */
teff_status teff_impl_generator_new(const char *call, teff_status refusal, teff_generator fields,
                                    teff_generator **generator);

/* Checks the generator and its stream, and starts Teff. */
teff_status teff_impl_generator_check(const char *call, const teff_generator *generator);

/* Brings the lanes to the generator's row, in its stream's order, unless they are there. */
teff_status teff_impl_generator_start(const char *call, teff_generator *generator);

/* Gives the table for a valid mean, or one without entries if the mean is too large to have one. */
teff_status teff_impl_generator_poisson(teff_generator *generator, double mean, poisson_table *table);

#endif
