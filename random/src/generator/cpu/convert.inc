/* From raw outputs to values, as make_unit defines them, but in passes over a piece. An engine's outputs are first
   made to look like Philox's, so that each costly loop is compiled only once. */

typedef void pass(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p);

/* Where the piece is, and the buffer that the next pass writes. A pass waits until it is known not to be the last,
   which may write to the output. */
typedef struct {
  void *now, *other;
  const fill_parameters *parameters;
  pass *waiting;
  size_t count;
} piece;

static void apply(piece *at, pass *loop, size_t count) {
  void *const to = at->other;
  if (at->waiting) {
    at->waiting(at->count, at->now, to, at->parameters);
    at->other = at->now;
    at->now = to;
  }
  at->waiting = loop;
  at->count = count;
}

/* A pass that makes `value` of each x. DEFINE_MAP runs on to the end of a batch, which a scalar loop should not. */
#define DEFINE_PASS(name, end, in, out, value)                                                               \
  LOOP name(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) { \
    (void)p;                                                                                                 \
    for (size_t i = 0; i != (end); ++i) {                                                                    \
      const in x = ((const in *)from)[i];                                                                    \
      ((out *)to)[i] = (out)(value);                                                                         \
    }                                                                                                        \
  }
#define DEFINE_MAP(name, in, out, value) DEFINE_PASS(name, whole_batches(count), in, out, value)

DEFINE_MAP(high_words, word64, word32, x >> 32)
DEFINE_MAP(top_bytes, word32, uint8_t, x >> 24)
DEFINE_MAP(top_halves, word32, word16, x >> 16)
DEFINE_MAP(widen, word32, word64, teff_impl_join_words(0, x))
DEFINE_MAP(cell_middles, word32, word64, teff_impl_join_words(0x80000000u, x))

DEFINE_MAP(mrg32k3a_words, word32, word32, teff_u32_from_mrg32k3a(x))
DEFINE_MAP(mrg32k3a_curand_words, word32, word32, teff_u32_from_mrg32k3a_curand(x))
DEFINE_MAP(mrg31k3p_words, word32, word32, teff_u32_from_mrg31k3p(x))
DEFINE_MAP(mrg32k3a_middles, word32, word32, teff_impl_normal_word(TEFF_MRG32K3A, x, 0))
DEFINE_MAP(mrg31k3p_middles, word32, word32, teff_impl_normal_word(TEFF_MRG31K3P, x, 0))

/* The passes over an MRG's pairs of outputs, which count units. */
#define DEFINE_PAIRS(name, engine)                                                        \
  DEFINE_MAP(name##_digits, word64, word64, teff_impl_modular_digits(engine, x, x >> 32)) \
  DEFINE_MAP(name##_normal_words, word64, word64,                                         \
             teff_impl_modular_radius(engine, x, x >> 32) >> 32 |                         \
                 teff_impl_modular_fraction(engine, x >> 32) >> 32 << 32)                 \
  LOOP name##_fractions(size_t count, const void *restrict from, void *restrict to,       \
                        const fill_parameters *restrict p) {                              \
    (void)p;                                                                              \
    for (size_t i = 0; i != whole_batches(count); ++i) {                                  \
      const uint64_t x = ((const word64 *)from)[i];                                       \
      ((word64 *)to)[2 * i] = teff_impl_modular_radius(engine, x, x >> 32);               \
      ((word64 *)to)[2 * i + 1] = teff_impl_modular_fraction(engine, x >> 32);            \
    }                                                                                     \
  }

DEFINE_PAIRS(mrg32k3a, TEFF_MRG32K3A)
DEFINE_PAIRS(mrg31k3p, TEFF_MRG31K3P)

DEFINE_MAP(halves, word16, word16, teff_uniform_f16_from_u16(x).bits)

DEFINE_MAP(floats, word32, word32, teff_f32_as_u32(teff_uniform_f32_from_u32(x)))
DEFINE_MAP(curand_floats, word32, word32, teff_f32_as_u32(teff_uniform_f32_from_u32_curand(x)))
DEFINE_MAP(mrg32k3a_floats, word32, word32, teff_f32_as_u32(teff_impl_output_to_f32(TEFF_MRG32K3A, x)))
DEFINE_MAP(mrg31k3p_floats, word32, word32, teff_f32_as_u32(teff_impl_output_to_f32(TEFF_MRG31K3P, x)))

DEFINE_MAP(word_doubles, word32, word64, teff_f64_as_u64(teff_uniform_f64_from_u32(x)))
DEFINE_MAP(wide_doubles, word64, word64, teff_f64_as_u64(teff_uniform_f64_from_u64(x)))
DEFINE_MAP(wide_curand_doubles, word64, word64, teff_f64_as_u64(teff_uniform_f64_from_u64_curand(x)))
DEFINE_MAP(mrg32k3a_doubles, word32, word64, teff_f64_as_u64(teff_uniform_f64_from_mrg32k3a(x)))
DEFINE_MAP(mrg31k3p_doubles, word32, word64, teff_f64_as_u64(teff_uniform_f64_from_mrg31k3p(x)))

/* The two rules for a pair of words, kept at 64 bits, as a vectoriser would split the pair and join it again. */
DEFINE_MAP(pair_doubles, word64, word64,
           teff_f64_as_u64(teff_impl_uniform53((x >> 11 & ~(uint64_t)UINT32_MAX) | (x & UINT32_MAX), 0x1p-53)))
DEFINE_MAP(pair_curand_doubles, word64, word64,
           teff_f64_as_u64(teff_impl_uniform53(x >> 32 << 21 ^ (x & UINT32_MAX), 0x1p-54)))

DEFINE_MAP(word_open_units, word32, word64, teff_f64_as_u64(teff_uniform_f64_from_u32(x) - 0x1p-33))
DEFINE_MAP(wide_open_units, word64, word64, teff_f64_as_u64(teff_impl_open_unit(x)))
DEFINE_MAP(exponentials_f32, word32, word32, teff_f32_as_u32(teff_expf(teff_u32_as_f32(x))))
DEFINE_MAP(exponentials_f64, word64, word64, teff_f64_as_u64(teff_exp(teff_u64_as_f64(x))))

DEFINE_MAP(poisson_aliases, word32, word32, poisson_alias(p->poisson, x))
DEFINE_MAP(poisson_by_steps, word32, word32, poisson_step(p->poisson, x))
DEFINE_MAP(discrete_aliases, word64, word32, teff_impl_discrete_alias(p->discrete, x))

DEFINE_PASS(discrete_quantiles, count, word64, word32, teff_impl_discrete_quantile(p->discrete, x))

/* Vectors would take both sides of a quantile's branch, so these two leave the one value in a thousand that lies in a
   tail to a second loop. */

LOOP quantiles_f32(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) {
  for (size_t done = 0; done < count; done += BATCH) {
    const word32 *const in = (const word32 *)from + done;
    word32 *const out = (word32 *)to + done;
    uint8_t in_tail[BATCH], tails = 0;
    for (size_t i = 0; i < BATCH; ++i) {
      const teff_impl_quantile centre = teff_impl_quantile_centre(in[i]);
      out[i] = shape_f32(FILL_NORMAL_F32, p, teff_impl_quantile_signed(centre.size, in[i]));
      tails |= in_tail[i] = centre.y > TEFF_IMPL_QUANTILE_TAIL;
    }
    for (size_t i = 0; tails && i < BATCH; ++i)
      if (in_tail[i]) out[i] = shape_f32(FILL_NORMAL_F32, p, teff_impl_normal_quantile_f32(in[i]));
  }
}

static __attribute__((noinline)) uint64_t tail_quantile(const fill_parameters *p, uint64_t u) {
  return shape_f64(FILL_NORMAL_F64, p, teff_normcdfinv(teff_u64_as_f64(u)));
}

/* One loop for both steps of the centre would be too long for a processor to overlap its turns. */
LOOP quantiles_f64(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) {
  for (size_t done = 0; done < count; done += BATCH) {
    const word64 *const in = (const word64 *)from + done;
    word64 *const out = (word64 *)to + done;
    double high[BATCH], low[BATCH];
    uint16_t in_tail[BATCH], tails = 0; /* at this width the loop works on four vectors at once */
    for (size_t i = 0; i < BATCH; ++i) {
      const double u = teff_u64_as_f64(in[i]), argument = 4 * fma(-u, u, u);
      double k;
      const double m = teff_impl_split_normal(argument, teff_impl_log_start(), -teff_impl_shifted_bias(), &k);
      const teff_impl_pair w = teff_impl_minus_log(m, k);
      high[i] = w.hi, low[i] = w.lo;
      tails |= in_tail[i] = teff_impl_is_normal_tail(argument);
    }
    for (size_t i = 0; i < BATCH; ++i) {
      const teff_impl_pair w = teff_impl_make_pair(high[i], low[i]);
      out[i] = shape_f64(FILL_NORMAL_F64, p, teff_impl_normal_centre(teff_u64_as_f64(in[i]), w));
    }
    for (size_t i = 0; tails && i < BATCH; ++i)
      if (in_tail[i]) out[i] = tail_quantile(p, in[i]);
  }
}

LOOP poisson_guesses(size_t count, word32 *restrict words, const fill_parameters *restrict p) {
  const poisson_table table = p->poisson;
  if (table.steps) {
    for (size_t i = 0; i != whole_batches(count); ++i)
      words[i] = poisson_step(table, words[i]) | (0 - (uint32_t)poisson_is_near_step(table, words[i]));
    return;
  }
  const poisson_series series = poisson_series_of(p->mean);
  for (size_t i = 0; i != whole_batches(count); ++i) words[i] = poisson_guess(&series, words[i]);
}

/* The C library searches in vectors, which a compiler would not. */
static size_t next_doubt(const word32 *guesses, size_t first, size_t count) {
  _Static_assert(sizeof(wchar_t) == sizeof(uint32_t), "a wide character is a word");
  const wchar_t *const start = (const wchar_t *)guesses, *const found =
                                                             wmemchr(start + first, (wchar_t)-1, count - first);
  return found ? (size_t)(found - start) : count;
}

/* In these two, `index` is the place of the piece in the job's output. */

LOOP poisson_by_inversion(const fill_job *job, teff_index index, size_t count, const word32 *in, word32 *out) {
  const teff_engine engine = job->engine;
  const double mean = job->parameters.mean;
  const bool quick = mean >= 16;
  if (quick && teff_impl_is_mrg(engine))
    (engine == TEFF_MRG31K3P ? mrg31k3p_middles : mrg32k3a_middles)(count, in, out, &job->parameters);
  else if (quick)
    memcpy(out, in, whole_batches(count) * sizeof *out);
  if (quick) poisson_guesses(count, out, &job->parameters);
  const uint64_t key = further_key(job);
  for (size_t i = quick ? next_doubt(out, 0, count) : 0; i < count; i = quick ? next_doubt(out, i + 1, count) : i + 1)
    out[i] = poisson_inverse(engine, mean, in[i], further_bits(key, index + (teff_index)i));
}

LOOP poisson_by_table(const fill_job *job, teff_index index, size_t count, const word32 *in, word32 *out) {
  const poisson_table table = job->parameters.poisson;
  poisson_aliases(count, in, out, &job->parameters);
  uint32_t least = UINT32_MAX;
  for (size_t i = 0; i != whole_batches(count); ++i) least = in[i] << table.bits < least ? in[i] << table.bits : least;
  if (least >= table.aside) return;
  for (size_t i = 0; i < count; ++i)
    if (poisson_is_aside(table, in[i]))
      out[i] = poisson_rest(table, further_bits(further_key(job), index + (teff_index)i));
}

LOOP normal_pairs_f32(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) {
  const word32 *const in = from;
  word32 *const out = to;
  for (size_t i = 0; i != whole_batches(count); ++i) {
    const teff_f32x2 pair = teff_impl_box_muller_f32(in[2 * i], in[2 * i + 1]);
    out[2 * i] = shape_f32(FILL_NORMAL_F32, p, pair.x);
    out[2 * i + 1] = shape_f32(FILL_NORMAL_F32, p, pair.y);
  }
}

#ifdef TAKE_ROOTS
/* With the roots in a loop of their own. Scaling a point of the unit circle rounds as making it at its length does. */
LOOP normal_pairs_f64(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) {
  for (size_t done = 0; done < count; done += BATCH) {
    const word64 *const in = (const word64 *)from + 2 * done;
    word64 *const out = (word64 *)to + 2 * done;
    _Alignas(LINE_BYTES) double lengths[BATCH], x[BATCH], y[BATCH];
    for (size_t i = 0; i < BATCH; ++i) {
      const teff_f64x2 point = teff_impl_point_on_circle_f64(1.0, in[2 * i + 1]);
      lengths[i] = teff_impl_radius_squared_f64(teff_impl_open_unit(in[2 * i]));
      x[i] = point.x;
      y[i] = point.y;
    }
    TAKE_ROOTS(lengths);
    for (size_t i = 0; i < BATCH; ++i) {
      out[2 * i] = shape_f64(FILL_NORMAL_F64, p, lengths[i] * x[i]);
      out[2 * i + 1] = shape_f64(FILL_NORMAL_F64, p, lengths[i] * y[i]);
    }
  }
}
#else
LOOP normal_pairs_f64(size_t count, const void *restrict from, void *restrict to, const fill_parameters *restrict p) {
  const word64 *const in = from;
  word64 *const out = to;
  for (size_t i = 0; i != whole_batches(count); ++i) {
    const teff_f64x2 pair = teff_impl_box_muller_f64(in[2 * i], in[2 * i + 1]);
    out[2 * i] = shape_f64(FILL_NORMAL_F64, p, pair.x);
    out[2 * i + 1] = shape_f64(FILL_NORMAL_F64, p, pair.y);
  }
}
#endif

static pass *uniform_f32_pass(teff_engine engine) {
  if (teff_impl_is_mrg(engine)) return engine == TEFF_MRG31K3P ? mrg31k3p_floats : mrg32k3a_floats;
  return teff_impl_is_curand(engine) ? curand_floats : floats;
}

static pass *uniform_f64_pass(teff_engine engine) {
  const bool curand = teff_impl_is_curand(engine);
  if (teff_impl_is_mrg(engine)) return engine == TEFF_MRG31K3P ? mrg31k3p_doubles : mrg32k3a_doubles;
  if (teff_impl_raw_bits(engine) == 64) return curand ? wide_curand_doubles : wide_doubles;
  if (teff_impl_is_sobol(engine)) return word_doubles;
  return curand ? pair_curand_doubles : pair_doubles;
}

/* An MRG's outputs do not fill their words, and each kind stretches them in its own way. */
static pass *mrg_pass(teff_engine engine, fill_kind kind) {
  const bool small = engine == TEFF_MRG31K3P;
  if (is_gaussian(kind) && value_bytes(kind) == 8) return small ? mrg31k3p_fractions : mrg32k3a_fractions;
  if (is_gaussian(kind)) return small ? mrg31k3p_normal_words : mrg32k3a_normal_words;
  if (kind == FILL_DISCRETE) return small ? mrg31k3p_digits : mrg32k3a_digits;
  return small ? mrg31k3p_words : engine == TEFF_MRG32K3A ? mrg32k3a_words : mrg32k3a_curand_words;
}

/* These two leave the kinds that do not differ between them to `convert`. */

static void convert_pseudo(piece *at, teff_engine engine, fill_kind kind, size_t units) {
  const size_t outputs = units * unit_width(engine, kind);
  const bool uniform = kind == FILL_UNIFORM_F32 || kind == FILL_UNIFORM_F64;
  const bool normal_f32 = kind == FILL_NORMAL_F32 || kind == FILL_LOGNORMAL_F32;
  const bool inverted = kind == FILL_POISSON && !at->parameters->poisson.entries;
  if (teff_impl_is_mrg(engine) && !uniform && !inverted)
    apply(at, mrg_pass(engine, kind), is_gaussian(kind) || kind == FILL_DISCRETE ? units : outputs);
  if (teff_impl_raw_bits(engine) == 64 && (normal_f32 || kind == FILL_UNIFORM_F32 || kind == FILL_POISSON))
    apply(at, high_words, outputs);

  if (is_gaussian(kind)) apply(at, normal_f32 ? normal_pairs_f32 : normal_pairs_f64, units);
  if (kind == FILL_UNIFORM_F16) apply(at, halves, units * unit_values(engine, kind));
  if (kind == FILL_DISCRETE) apply(at, discrete_aliases, units);
}

static void convert_quasi(piece *at, teff_engine engine, fill_kind kind, size_t units) {
  const bool wide = teff_impl_raw_bits(engine) == 64;
  if (wide && value_bytes(kind) < 8 && kind != FILL_DISCRETE) apply(at, high_words, units);
  if (value_bytes(kind) < 4) apply(at, kind == FILL_U8 ? top_bytes : top_halves, units);
  if (kind == FILL_UNIFORM_F16) apply(at, halves, units);
  if (kind == FILL_U64 && !wide) apply(at, widen, units);
  if (kind == FILL_NORMAL_F32 || kind == FILL_LOGNORMAL_F32) apply(at, quantiles_f32, units);
  if (kind == FILL_NORMAL_F64 || kind == FILL_LOGNORMAL_F64) {
    apply(at, wide ? wide_open_units : word_open_units, units);
    apply(at, quantiles_f64, units);
  }
  if (at->parameters->poisson.steps) apply(at, poisson_by_steps, units);
  if (kind == FILL_DISCRETE) {
    if (!wide) apply(at, cell_middles, units);
    apply(at, discrete_quantiles, units);
  }
}

static const void *convert(const fill_job *job, teff_index first, size_t units, void *raw, void *spare, void *out) {
  const teff_engine engine = job->engine;
  const fill_kind kind = job->kind;
  const bool quasi = teff_impl_is_sobol(engine);
  piece at = {raw, spare, &job->parameters, NULL, 0};
  if (quasi)
    convert_quasi(&at, engine, kind, units);
  else
    convert_pseudo(&at, engine, kind, whole_batches(units));

  if (kind == FILL_UNIFORM_F32) apply(&at, uniform_f32_pass(engine), units);
  if (kind == FILL_UNIFORM_F64) apply(&at, uniform_f64_pass(engine), units);
  if (kind == FILL_LOGNORMAL_F32) apply(&at, exponentials_f32, quasi ? units : 2 * units);
  if (kind == FILL_LOGNORMAL_F64) apply(&at, exponentials_f64, quasi ? units : 2 * units);
  const bool by_words = kind == FILL_POISSON && !(quasi && job->parameters.poisson.steps);
  if (out && !by_words) at.other = out;
  apply(&at, NULL, 0);
  if (!by_words) return at.now;
  void *const to = out ? out : at.other;
  (job->parameters.poisson.entries ? poisson_by_table : poisson_by_inversion)(job, first - job->first, units, at.now,
                                                                              to);
  return to;
}
