/* The engines that have a state: those that run a lane in each part of a vector, the rings and Sobol. */

/* From `width` runs of `count` outputs to units. */
LOOP interleave(uint32_t width, size_t count, const word32 *restrict runs, word32 *restrict raw) {
  count = whole_batches(count);
  if (width == 2) {
    for (size_t i = 0; i != count; ++i) {
      raw[2 * i] = runs[i];
      raw[2 * i + 1] = runs[count + i];
    }
  } else {
    for (size_t i = 0; i != count; ++i) {
      raw[4 * i] = runs[i];
      raw[4 * i + 1] = runs[count + i];
      raw[4 * i + 2] = runs[2 * count + i];
      raw[4 * i + 3] = runs[3 * count + i];
    }
  }
}

#define DEFINE_STEP(name, algorithm, engine)                                      \
  LOOP name(lane_group *restrict group, size_t lanes, word32 *restrict outputs) { \
    for (size_t i = 0; i != whole_batches(lanes); ++i) {                          \
      const teff_impl_slot slot = {(uint32_t *)group + i, GROUP_STRIDE, 0, 0};    \
      teff_impl_##algorithm g;                                                    \
      teff_impl_##algorithm##_load(&g, engine, slot);                             \
      outputs[i] = (uint32_t)teff_impl_##algorithm##_next(&g, engine);            \
      teff_impl_##algorithm##_store(&g, engine, slot);                            \
    }                                                                             \
  }

DEFINE_STEP(step_xorwow, xorwow, TEFF_XORWOW)
DEFINE_STEP(step_mrg32k3a, mrg, TEFF_MRG32K3A)
DEFINE_STEP(step_mrg31k3p, mrg, TEFF_MRG31K3P)
DEFINE_STEP(step_lfsr113, lfsr113, TEFF_LFSR113)

static void step_group(teff_engine engine, lane_group *group, uint32_t width, size_t lanes, void *raw, void *spare) {
  for (size_t k = 0; k < width; ++k) {
    word32 *const outputs = width == 1 ? (word32 *)raw : (word32 *)spare + k * lanes;
    if (teff_impl_is_xorwow(engine))
      step_xorwow(group, lanes, outputs);
    else if (engine == TEFF_MRG31K3P)
      step_mrg31k3p(group, lanes, outputs);
    else if (engine == TEFF_LFSR113)
      step_lfsr113(group, lanes, outputs);
    else
      step_mrg32k3a(group, lanes, outputs);
  }
  if (width > 1) interleave(width, lanes, spare, raw);
}

/* No term depends on the 255 before it, so a vector takes successive ones. */
static void step_mtgp32(mtgp32_lane *lane, uint32_t width, void *raw, void *spare) {
  const uint32_t shape = lane->slot[TEFF_IMPL_MTGP32_SHAPE];
  const uint32_t pick = shape & 0xFF, left = shape >> 8 & 0xFF, right = shape >> 16 & 0xFF;
  const size_t count = (size_t)width * RING_CHUNK;
  uint32_t recursion[16], tempering[16], *const w = lane->terms;
  memcpy(recursion, lane->slot + TEFF_IMPL_MTGP32_RECURSION, sizeof recursion);
  memcpy(tempering, lane->slot + TEFF_IMPL_MTGP32_TEMPERING, sizeof tempering);
  word32 *const outputs = width == 1 ? raw : spare;
  for (size_t n = 0; n < count; n += TERMS) {
    const term_words x = (load_terms(w + n) & 0xFFF80000u) ^ load_terms(w + n + 1);
    const term_words y = x ^ x << left ^ load_terms(w + n + pick) >> right, term = y ^ look_up(recursion, y);
    term_words t = load_terms(w + n + pick - 1);
    t ^= t >> 16;
    const term_words output = term ^ look_up(tempering, t ^ t >> 8);
    store_terms(w + n + TEFF_IMPL_MTGP32_RING, term);
    store_terms(outputs + n, output);
  }
  memmove(w, w + count, TEFF_IMPL_MTGP32_RING * sizeof *w);
  if (width > 1) interleave(width, RING_CHUNK, spare, raw);
}

/* No term depends on the 155 before it. */
#define DEFINE_TWIST(bits)                                                                                     \
  LOOP twist##bits(word##bits *restrict w, size_t count, word##bits *restrict outputs) {                       \
    enum { RING = TEFF_IMPL_TWISTER_WORDS * 32 / bits, MIDDLE = TEFF_IMPL_TWISTER_MIDDLE_##bits * 32 / bits }; \
    for (size_t n = 0; n != whole_batches(count); ++n)                                                         \
      outputs[n] = teff_impl_temper##bits(w[n + RING] = teff_impl_twist##bits(w[n], w[n + 1], w[n + MIDDLE])); \
  }

DEFINE_TWIST(32)
DEFINE_TWIST(64)

static void step_twister(teff_engine engine, twister_lane *lane, uint32_t width, void *raw) {
  const size_t count = (size_t)width * RING_CHUNK, words = engine == TEFF_MT19937_64 ? 2 * count : count;
  if (lane->oldest + words > TWISTER_ROOM) {
    memcpy(lane->words, lane->words + lane->oldest, TEFF_IMPL_TWISTER_WORDS * sizeof *lane->words);
    lane->oldest = 0;
  }
  if (engine == TEFF_MT19937_64)
    twist64((word64 *)(lane->words + lane->oldest), count, raw);
  else
    twist32(lane->words + lane->oldest, count, raw);
  lane->oldest += words;
}

/* A point is linear in the bits of its index, so an aligned run of points is its first, xored with the first run. */
enum { RUN_BITS = 4, RUN = 1 << RUN_BITS };

#define DEFINE_SOBOL(name, word, wide)                                                                                \
  LOOP name(const word *slot, uint64_t index, size_t points, word *restrict raw) {                                    \
    const word *const vectors = slot + 2;                                                                             \
    word first_run[RUN] = {0}, point = slot[1];                                                                       \
    TEFF_IMPL_UNROLL                                                                                                  \
    for (unsigned i = 1; i < RUN; ++i) first_run[i] = first_run[i - 1] ^ vectors[__builtin_ctz(i)];                   \
    for (word gray = (word)index ^ (word)index >> 1; gray; gray &= gray - 1) point ^= vectors[__builtin_ctzll(gray)]; \
    for (size_t done = 0; done < points; done += RUN) {                                                               \
      _Pragma("GCC unroll 1") for (size_t i = 0; i < RUN; ++i) raw[done + i] = point ^ first_run[i];                  \
      point ^= vectors[RUN_BITS - 1] ^ vectors[teff_impl_sobol_lowest_bit(wide, index + done + RUN)];                 \
    }                                                                                                                 \
  }

DEFINE_SOBOL(sobol32_runs, word32, false)
DEFINE_SOBOL(sobol64_runs, word64, true)

static void *sobol_points(bool wide, const uint32_t *slot, uint64_t index, size_t points, void *raw) {
  const size_t skipped = index % RUN, all = skipped + whole_batches(points);
  if (wide)
    sobol64_runs((const word64 *)slot, index - skipped, all, raw);
  else
    sobol32_runs(slot, index - skipped, all, raw);
  return (char *)raw + skipped * (wide ? 8 : 4);
}
