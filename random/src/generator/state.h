/* What a generator holds, and the steps that its calls share. `call` names the caller in error messages. */
#ifndef TEFF_RANDOM_GENERATOR_STATE_H
#define TEFF_RANDOM_GENERATOR_STATE_H

#include "job.h"

#include <teff/core/context.h>
#include <teff/random/generator.h>

/* Where the next value comes from, in the terms of fill_job: `first` values of `kind` into a row. */
typedef struct {
  uint64_t quad;
  uint32_t phase;
  fill_kind kind;
  teff_index first;
} place;

/* What a teff_generator stands for. */
typedef struct {
  teff_engine engine;
  uint64_t seed, offset;
  teff_index dimensions;
  teff_stream *stream; /* its own, or NULL to follow the thread's default */
  teff_stream *last;   /* whose later work follows all of the generator's; NULL before there is any */
  int device;          /* that all its memory is known to be on, or TEFF_IMPL_ANY_DEVICE */
  place at;
  /* The pools' memory is kept from one seed to the next. `spare` is zeroed unless jobs need a second pool. */
  bool started;
  teff_pool lanes, spare;
  teff_index ahead; /* as in a fill_job */
  /* The table of the last mean that had one, and its memory. */
  uint64_t *table;
  teff_index table_words;
  double mean;
  poisson_table poisson;
  double last_mean; /* of any Poisson fill */
  teff_index spent; /* on inverting that mean, in values */
} generator_state;

static inline teff_index row_units(teff_engine engine) { return (teff_index)order_lanes(engine) * order_chunk(engine); }

/* Reports settings that are not valid with `refusal`. */
teff_status teff_impl_generator_check(const char *call, teff_status refusal, const generator_state *g);

/* Makes a generator of a copy of `fields`, which are checked. */
teff_status teff_impl_generator_new(const char *call, generator_state fields, teff_generator **generator);

/* NULL, after reporting TEFF_ERROR_ARGUMENT, for anything but a live generator. */
generator_state *teff_impl_generator_find(const char *call, const teff_generator *generator);

/* For a graph's replay, whose generator may have been destroyed since the recording. */
generator_state *teff_impl_generator_find_recorded(const char *call, const teff_generator *generator);

/* Finds the generator's stream for a call that no graph can replay, and starts Teff. */
teff_status teff_impl_generator_ready(const char *call, const generator_state *g, teff_impl_stream **stream);

/* The generator's stream, if a graph of Teff's is recording it. The second refuses a call of host code alone then. */
teff_impl_stream *teff_impl_generator_recorder(const generator_state *g);
teff_status teff_impl_generator_refuse_recording(const char *call, const generator_state *g);

/* Makes `stream` the generator's last, after its earlier work and with its memory on that device. Then brings the lanes
   to the generator's row, in that stream's order, unless they are there. */
teff_status teff_impl_generator_start(const char *call, generator_state *generator, teff_impl_stream *stream);

/* Later work on `stream` waits for the generator's work so far. */
teff_status teff_impl_generator_precede(const char *call, const generator_state *g, teff_impl_stream *stream);

/* The `next_ahead` of a job with moving lanes, which ends `used` values into a row. */
teff_index teff_impl_generator_ahead(const fill_job *job, teff_index used);

/* Takes a twister's lanes that are ahead back to the row's start, where a checkpoint has them. */
void teff_impl_generator_rewind(generator_state *g);

/* Gives parameters with a valid mean their table, if a fill of `count` values has one. The generator has been started.
 */
teff_status teff_impl_generator_poisson(generator_state *generator, teff_index count, fill_parameters *parameters);

#endif
