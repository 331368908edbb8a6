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

/* A point is linear in the bits of its index. So a batch is the point at the multiple of BATCH before it, xored with a
   pattern that is the same for all batches, and from the next multiple on with the change to that one's point. */
enum { BATCH_BITS = 6 };
_Static_assert(BATCH == 1 << BATCH_BITS, "a batch is an index's low bits");

/* gcc unrolls a loop after vectorising it, and clang does so unasked. */
#ifdef __clang__
#define UNROLL_VECTORS
#else
#define UNROLL_VECTORS _Pragma("GCC unroll 4")
#endif

/* `value` is what to write for the point x. */
#define DEFINE_SOBOL(name, bits, out, value)                                                                 \
  LOOP name(const word##bits *slot, uint64_t index, size_t points, out *restrict to) {                       \
    typedef uint##bits##_t word;                                                                             \
    const word##bits *const vectors = slot + 2;                                                              \
    const word phase = (word)index % BATCH, base = (word)index - phase;                                      \
    const word first[BATCH_BITS] = {vectors[0], vectors[1], vectors[2], vectors[3], vectors[4], vectors[5]}; \
    word point = slot[1], pattern[BATCH], is_past[BATCH];                                                    \
    for (word j = 0; j < bits; ++j) point ^= vectors[j] & (0 - ((base ^ base >> 1) >> j & 1));               \
    for (word i = 0; i < BATCH; ++i) {                                                                       \
      const word low = (phase + i) % BATCH;                                                                  \
      word sum = 0;                                                                                          \
      TEFF_IMPL_UNROLL                                                                                       \
      for (int j = 0; j < BATCH_BITS; ++j) sum ^= (low ^ low >> 1) & 1u << j ? first[j] : 0;                 \
      pattern[i] = sum;                                                                                      \
      is_past[i] = 0 - (phase + i) / BATCH;                                                                  \
    }                                                                                                        \
    for (size_t done = 0; done < points; done += BATCH, to += BATCH) {                                       \
      const word change =                                                                                    \
          first[BATCH_BITS - 1] ^ vectors[teff_impl_sobol_lowest_bit(bits == 64, base + done + BATCH)];      \
      UNROLL_VECTORS                                                                                         \
      for (size_t i = 0; i < BATCH; ++i) {                                                                   \
        const word x = point ^ pattern[i] ^ (is_past[i] & change);                                           \
        to[i] = value;                                                                                       \
      }                                                                                                      \
      point ^= change;                                                                                       \
    }                                                                                                        \
  }

DEFINE_SOBOL(sobol32_points, 32, word32, x)
DEFINE_SOBOL(sobol64_points, 64, word64, x)
DEFINE_SOBOL(sobol32_floats, 32, word32, teff_f32_as_u32(teff_uniform_f32_from_u32(x)))
DEFINE_SOBOL(sobol32_curand_floats, 32, word32, teff_f32_as_u32(teff_uniform_f32_from_u32_curand(x)))
DEFINE_SOBOL(sobol32_doubles, 32, word64, teff_f64_as_u64(teff_uniform_f64_from_u32(x)))

static void sobol_points(teff_engine engine, fill_kind kind, const uint32_t *slot, uint64_t index, size_t points,
                         void *to) {
  if (teff_impl_raw_bits(engine) == 64)
    sobol64_points((const word64 *)slot, index, points, to);
  else if (kind == FILL_UNIFORM_F32)
    (teff_impl_is_curand(engine) ? sobol32_curand_floats : sobol32_floats)(slot, index, points, to);
  else if (kind == FILL_UNIFORM_F64)
    sobol32_doubles(slot, index, points, to);
  else
    sobol32_points(slot, index, points, to);
}
