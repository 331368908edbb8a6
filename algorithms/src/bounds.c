#include "items.h"
#include "job.h"

#include <teff/core.h>

typedef struct {
  teff_impl_keys keys;
  const void *needles;
  teff_index count, needle_count;
  teff_index *places;
  bool level;
} search;

typedef struct {
  job_state job;
  search s;
} search_job;

#define BOUND_AS(T, s, n) \
  TEFF_IMPL_SEARCH((const T *)NULL)((const T *)(s).keys.start, (s).count, ((const T *)(s).needles)[n], (s).level)

TEFF_KERNEL void bound_needle(teff_index n, search s) {
  switch (s.keys.type) {
  case TEFF_IMPL_KEY_I32: s.places[n] = BOUND_AS(int32_t, s, n); break;
  case TEFF_IMPL_KEY_I64: s.places[n] = BOUND_AS(int64_t, s, n); break;
  case TEFF_IMPL_KEY_U32: s.places[n] = BOUND_AS(uint32_t, s, n); break;
  case TEFF_IMPL_KEY_U64: s.places[n] = BOUND_AS(uint64_t, s, n); break;
  case TEFF_IMPL_KEY_F32: s.places[n] = BOUND_AS(float, s, n); break;
  default: s.places[n] = BOUND_AS(double, s, n); break;
  }
}

static void bound_needles(job_state *job) {
  const search s = ((const search_job *)job)->s;
  JOB_TRY(job, teff_parallel_for(bound_needle, job_range(job, s.needle_count), s));
}

teff_status teff_impl_bounds_of(const char *call, teff_impl_keys keys, teff_index count, const void *needles,
                                teff_index needle_count, teff_index *places, bool level, teff_stream *stream) {
  search_job j;
  const search s = {keys, needles, count, needle_count, places, level};
  j.s = s;
  teff_impl_job_open(&j.job, call, false, stream);
  teff_impl_job_reads(&j.job, "key", keys.start, count, key_bytes(keys));
  teff_impl_job_reads(&j.job, "needle", needles, needle_count, key_bytes(keys));
  teff_impl_job_writes(&j.job, "place", places, needle_count, sizeof *places);
  return teff_impl_job_submit(&j.job, bound_needles, sizeof j);
}
