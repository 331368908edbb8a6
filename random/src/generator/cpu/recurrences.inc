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

/* Vectorisers know no stride of six words, but do one of three pairs. */

TEFF_IMPL_INLINE void split_slots(lane_group *restrict group, const word64 *restrict slots, size_t pairs,
                                  size_t lanes) {
  for (size_t i = 0; i != whole_batches(lanes); ++i) {
    TEFF_IMPL_UNROLL
    for (size_t k = 0; k < pairs; ++k) {
      group->words[2 * k][i] = (uint32_t)slots[i * pairs + k];
      group->words[2 * k + 1][i] = (uint32_t)(slots[i * pairs + k] >> 32);
    }
  }
}

TEFF_IMPL_INLINE void join_slots(word64 *restrict slots, const lane_group *restrict group, size_t pairs, size_t lanes) {
  for (size_t i = 0; i != whole_batches(lanes); ++i) {
    TEFF_IMPL_UNROLL
    for (size_t k = 0; k < pairs; ++k)
      slots[i * pairs + k] = teff_impl_join_words(group->words[2 * k][i], group->words[2 * k + 1][i]);
  }
}

LOOP load_group(lane_group *restrict group, const uint32_t *restrict slots, int words, size_t lanes) {
  if (words == 4)
    split_slots(group, (const word64 *)slots, 2, lanes);
  else
    split_slots(group, (const word64 *)slots, 3, lanes);
}

LOOP store_group(uint32_t *restrict slots, const lane_group *restrict group, int words, size_t lanes) {
  if (words == 4)
    join_slots((word64 *)slots, group, 2, lanes);
  else
    join_slots((word64 *)slots, group, 3, lanes);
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

/* (a x - b y) mod m. Doubles hold these products exactly, and a vectoriser's wide integers cost twice as much. Terms
   are offset by 2^31, since AVX2 converts only signed ones. */
TEFF_IMPL_INLINE uint32_t mrg_term(double a, uint32_t x, double b, uint32_t y, uint32_t m) {
  const double p = fma(a, (int32_t)(x ^ 0x80000000u), fma(-b, (int32_t)(y ^ 0x80000000u), (a - b) * 0x1p31));
  const int32_t nearest = (int32_t)fma(0x1.8p52 - fma(p, 1.0 / m, 0x1.8p52), m, p);
  return (uint32_t)nearest + (nearest < 0 ? m : 0);
}

LOOP step_mrg32k3a_in_doubles(lane_group *restrict group, size_t lanes, word32 *restrict outputs) {
  const uint32_t m1 = teff_impl_mrg_modulus(TEFF_MRG32K3A, 0), m2 = teff_impl_mrg_modulus(TEFF_MRG32K3A, 1);
  for (size_t i = 0; i != whole_batches(lanes); ++i) {
    const teff_impl_slot slot = {(uint32_t *)group + i, GROUP_STRIDE, 0, 0};
    teff_impl_mrg g;
    teff_impl_mrg_load(&g, TEFF_MRG32K3A, slot);
    g.x = (teff_impl_terms){g.x.b, g.x.c, mrg_term(1403580, g.x.b, 810728, g.x.a, m1)};
    g.y = (teff_impl_terms){g.y.b, g.y.c, mrg_term(527612, g.y.c, 1370589, g.y.a, m2)};
    outputs[i] = g.x.c - g.y.c + (g.x.c <= g.y.c ? m1 : 0);
    teff_impl_mrg_store(&g, TEFF_MRG32K3A, slot);
  }
}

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
      (TERMS > 1 ? step_mrg32k3a_in_doubles : step_mrg32k3a)(group, lanes, outputs);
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

/* A point is linear in the bits of its index, so an aligned run of points is its first, xored with the first run. A
   batch is four runs. */
enum { RUN_BITS = 4, RUN = 1 << RUN_BITS };
_Static_assert(BATCH == 4 * RUN, "a batch is four runs");

#define DEFINE_SOBOL(name, word, wide)                                                                                \
  LOOP name(const word *slot, uint64_t index, size_t points, word *restrict raw) {                                    \
    const word *const vectors = slot + 2;                                                                             \
    word first_run[RUN] = {0}, point = slot[1];                                                                       \
    TEFF_IMPL_UNROLL                                                                                                  \
    for (unsigned i = 1; i < RUN; ++i) first_run[i] = first_run[i - 1] ^ vectors[__builtin_ctz(i)];                   \
    for (word gray = (word)index ^ (word)index >> 1; gray; gray &= gray - 1) point ^= vectors[__builtin_ctzll(gray)]; \
    const word odd = vectors[RUN_BITS - 1] ^ vectors[RUN_BITS], upper = vectors[RUN_BITS] ^ vectors[RUN_BITS + 1];    \
    for (size_t done = 0; done < points; done += BATCH, raw += BATCH) {                                               \
      _Pragma("GCC unroll 1") for (size_t i = 0; i < RUN; ++i) {                                                      \
        raw[i] = point ^ first_run[i];                                                                                \
        raw[i + RUN] = point ^ first_run[i] ^ odd;                                                                    \
        raw[i + RUN + RUN] = point ^ first_run[i] ^ upper;                                                            \
        raw[i + BATCH - RUN] = point ^ first_run[i] ^ upper ^ odd;                                                    \
      }                                                                                                               \
      point ^= vectors[RUN_BITS + 1] ^ vectors[teff_impl_sobol_lowest_bit(wide, index + done + BATCH)];               \
    }                                                                                                                 \
  }

DEFINE_SOBOL(sobol32_runs, word32, false)
DEFINE_SOBOL(sobol64_runs, word64, true)

static void *sobol_points(bool wide, const uint32_t *slot, uint64_t index, size_t points, void *raw) {
  const size_t skipped = index % BATCH, all = skipped + whole_batches(points);
  if (wide)
    sobol64_runs((const word64 *)slot, index - skipped, all, raw);
  else
    sobol32_runs(slot, index - skipped, all, raw);
  return (char *)raw + skipped * (wide ? 8 : 4);
}
