/* Lanes that are ahead of their row. On a CPU a short fill takes a unit or a chunk from each of a few lanes, out of
   megabytes of them. Saving those at once spares the end of the row from fetching and stepping them all again. */
#include "state.h"

#include <teff/core/checked.h>

/* A GPU's fill that ends a row moves all lanes at once. The narrow order's and mtgp32's stay in a CPU's cache. A
   twister's seeded state has bits that no later term depends on, so it could not be rewound into its first row. */
teff_index teff_impl_generator_ahead(const fill_job *job, teff_index used) {
  const bool twister = teff_impl_is_twister(job->engine);
  if (TEFF_IMPL_POOL_TILE > 1 || order_is_narrow(job->engine) || job->engine == TEFF_MTGP32) return 0;
  if (twister && job->quad == 0 && job->rows == 0) return 0;
  const teff_index together = twister ? order_chunk(job->engine) : AHEAD_LANES;
  return used >> __builtin_ctz(unit_values(job->engine, job->kind)) & -together;
}

enum { MOST_STEPS = 4 * 256 };

/* A term and the middle one give back the high bits of the oldest and the low 31 of the next. */
static void rewind_twister(teff_impl_slot slot, bool wide, int steps) {
  const int ring = wide ? TEFF_IMPL_TWISTER_WORDS / 2 : TEFF_IMPL_TWISTER_WORDS, top = wide ? 63 : 31;
  const int middle = wide ? TEFF_IMPL_TWISTER_MIDDLE_64 / 2 : TEFF_IMPL_TWISTER_MIDDLE_32;
  const uint64_t odd = wide ? teff_impl_twist64(0, 1, 0) : teff_impl_twist32(0, 1, 0), low = 0x7FFFFFFF;
  uint64_t room[1 + MOST_STEPS + TEFF_IMPL_TWISTER_WORDS] = {0}, *const terms = room + 1;
  for (int i = 0; i < ring; ++i)
    terms[steps + i] = wide ? teff_impl_slot_read64(slot, 2 * i) : *teff_impl_slot_word(slot, i);
  for (int i = steps - 1; i >= -1; --i) {
    const uint64_t twisted = terms[i + ring] ^ terms[i + middle], is_odd = twisted >> top;
    const uint64_t joined = (twisted ^ is_odd * odd) << 1 | is_odd;
    terms[i] = joined & ~low;
    terms[i + 1] |= joined & low;
  }
  for (int i = 0; i < ring; ++i) {
    if (wide)
      teff_impl_slot_write64(slot, 2 * i, terms[i]);
    else
      *teff_impl_slot_word(slot, i) = (uint32_t)terms[i];
  }
}

void teff_impl_generator_rewind(generator_state *g) {
  if (!g->ahead) return;
  const teff_index chunk = order_chunk(g->engine);
  const int steps = (int)(chunk * unit_width(g->engine, g->at.kind));
  TEFF_IMPL_AS_DEVICE {
    for (teff_index lane = 0; lane < g->ahead / chunk; ++lane)
      rewind_twister(teff_impl_pool_slot(g->lanes, g->engine, lane), g->engine == TEFF_MT19937_64, steps);
  }
  g->ahead = 0;
}
