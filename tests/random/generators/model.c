#include "model.h"

#include <inttypes.h>

#define MEAN 0.25
#define DEVIATION 1.5
#define LARGE_MEAN 1e6

static teff_discrete table, table_on_host;

void make_tables(void) {
  const double weights[] = {3, 0, 1, 4, 1, 5, 9, 2, 6};
  assert_ok(teff_discrete_create(&table, weights, 9));
  table_on_host = table;
  table_on_host.impl_table = download(table.impl_table, 3 * sizeof(uint64_t) << teff_impl_alias_bits(table.count));
}

void free_tables(void) {
  assert_ok(teff_free(table_on_host.impl_table));
  assert_ok(teff_discrete_destroy(&table));
}

size_t bytes_of(kind k) {
  static const size_t bytes[KINDS] = {4, 1, 2, 4, 8, 2, 4, 8, 4, 8, 4, 8, 4, 4, 4};
  return bytes[k];
}

uint64_t value_at(const void *values, kind k, teff_index i) {
  uint64_t value = 0;
  memcpy(&value, (const char *)values + i * bytes_of(k), bytes_of(k));
  return value;
}

teff_status generate(teff_generator *g, kind k, void *out, teff_index count) {
  switch (k) {
  case U8: return teff_generate_u8(g, out, count);
  case U16: return teff_generate_u16(g, out, count);
  case U32: return teff_generate_u32(g, out, count);
  case U64: return teff_generate_u64(g, out, count);
  case F16: return teff_generate_uniform_f16(g, out, count);
  case F32: return teff_generate_uniform_f32(g, out, count);
  case F64: return teff_generate_uniform_f64(g, out, count);
  case NORMAL32: return teff_generate_normal_f32(g, out, count, MEAN, DEVIATION);
  case NORMAL64: return teff_generate_normal_f64(g, out, count, MEAN, DEVIATION);
  case LOGNORMAL32: return teff_generate_lognormal_f32(g, out, count, MEAN, DEVIATION);
  case LOGNORMAL64: return teff_generate_lognormal_f64(g, out, count, MEAN, DEVIATION);
  case DISCRETE: return teff_generate_discrete(g, out, count, table);
  default: return teff_generate_poisson(g, out, count, k == POISSON ? LARGE_MEAN : 20);
  }
}

teff_generator *generator_of(teff_engine engine, uint64_t seed, uint64_t offset, uint64_t dimensions) {
  teff_generator *g;
  assert_ok(teff_generator_create(&g, engine));
  assert_ok(teff_generator_set_offset(g, offset));
  assert_ok(teff_generator_set_seed(g, seed));
  assert_ok(teff_generator_set_dimensions(g, (teff_index)dimensions));
  return g;
}

void *fill_and_fetch(teff_generator *g, kind k, teff_index count, int shift) {
  enum { MARGIN = 64, GUARD = 0xA5 };
  const size_t before = MARGIN + shift * bytes_of(k), bytes = count * bytes_of(k), all = before + bytes + MARGIN;
  uint8_t *device = TEFF_NEW_UNINIT(uint8_t, (teff_index)all, TEFF_DEVICE),
          *host = TEFF_NEW_UNINIT(uint8_t, (teff_index)all, TEFF_HOST);
  memset(host, GUARD, all);
  assert_ok(teff_copy(device, host, all));
  assert_ok(generate(g, k, device + before, count));
  assert_ok(teff_fence());
  assert_ok(teff_copy(host, device, all));
  assert_ok(teff_free(device));
  for (size_t i = 0; i < all; i = i + 1 == before ? before + bytes : i + 1)
    if (host[i] != GUARD)
      ck_abort_msg("%" PRId64 " values of kind %d wrote byte %td", count, k, (ptrdiff_t)(i - before));
  return memmove(host, host + before, bytes);
}

bool steps(teff_engine engine) { return engine == TEFF_MTGP32 || engine == TEFF_MT19937 || engine == TEFF_MT19937_64; }

static uint64_t lanes_of(teff_engine engine) {
  if (engine == TEFF_PHILOX4X32_10_CURAND) return 65536;
  if (engine == TEFF_XORWOW_CURAND) return 4096;
  if (engine == TEFF_MRG32K3A_CURAND) return 81920;
  if (steps(engine)) return engine == TEFF_MTGP32 ? 512 : 1024;
  return engine >= TEFF_XORWOW && engine <= TEFF_LFSR113 ? 131072 : 1;
}

static uint64_t chunk_of(teff_engine engine) {
  return steps(engine) ? 256 : engine == TEFF_PHILOX4X32_10_CURAND ? 4 : 1;
}

typedef struct {
  int outputs, values;
} shape;

/* The manual's table. */
static shape shape_of(teff_engine engine, kind k) {
  static const shape words[KINDS] = {{1, 1}, {1, 4}, {1, 2}, {1, 1}, {2, 1}, {1, 2}, {1, 1}, {2, 1},
                                     {2, 2}, {4, 2}, {2, 2}, {4, 2}, {1, 1}, {2, 1}, {1, 1}};
  static const shape mrg[KINDS] = {{1, 1}, {1, 4}, {1, 2}, {1, 1}, {2, 1}, {1, 2}, {1, 1}, {1, 1},
                                   {2, 2}, {2, 2}, {2, 2}, {2, 2}, {1, 1}, {2, 1}, {1, 1}};
  static const shape wide[KINDS] = {{1, 1}, {1, 8}, {1, 4}, {1, 2}, {1, 1}, {1, 4}, {1, 1}, {1, 1},
                                    {2, 2}, {2, 2}, {2, 2}, {2, 2}, {1, 1}, {1, 1}, {1, 1}};
  if (teff_impl_is_sobol(engine)) return (shape){1, 1};
  return teff_impl_is_mrg(engine) ? mrg[k] : teff_impl_raw_bits(engine) == 64 ? wide[k] : words[k];
}

uint64_t row_values(teff_engine engine, kind k) {
  return lanes_of(engine) * chunk_of(engine) * shape_of(engine, k).values;
}

static void settle(model *m) {
  const uint64_t row = row_values(m->engine, m->last);
  m->row_start += (unsigned __int128)(m->used / row) * chunk_of(m->engine) * shape_of(m->engine, m->last).outputs;
  m->used %= row;
}

model model_of(teff_engine engine, uint64_t seed, uint64_t offset, uint64_t dimensions) {
  model m = {engine, seed, dimensions, 0, NO_KIND, offset};
  settle(&m);
  return m;
}

static void switch_to(model *m, kind k) {
  if (k == SMALL_POISSON) k = POISSON;
  if (k == m->last) return;
  const shape old = shape_of(m->engine, m->last), new = shape_of(m->engine, k);
  const uint64_t whole = old.outputs == new.outputs ? (uint64_t)old.values : row_values(m->engine, m->last);
  m->used = (m->used + whole - 1) / whole * whole;
  settle(m);
  m->used = m->used / old.values * new.values;
  m->last = k;
}

/* Variants of an algorithm share its code, so one type of each state serves them all. */
static void read_raw(const model *m, uint64_t lane, unsigned __int128 position, int count, uint64_t *raw) {
  static union {
    teff_philox4x32_10 philox;
    teff_threefry2x32_20 threefry;
    teff_xorwow xorwow;
    teff_mrg32k3a mrg;
    teff_lfsr113 lfsr113;
    teff_mtgp32 mtgp32;
    teff_mt19937 twister;
    teff_sobol64 sobol;
  } g;
  const teff_engine e = m->engine;
  teff_impl_rng rng = teff_impl_is_philox(e)          ? TEFF_IMPL_RNG(&g.philox)
                      : teff_impl_is_counter_based(e) ? TEFF_IMPL_RNG(&g.threefry)
                      : teff_impl_is_xorwow(e)        ? TEFF_IMPL_RNG(&g.xorwow)
                      : teff_impl_is_mrg(e)           ? TEFF_IMPL_RNG(&g.mrg)
                      : e == TEFF_LFSR113             ? TEFF_IMPL_RNG(&g.lfsr113)
                      : e == TEFF_MTGP32              ? TEFF_IMPL_RNG(&g.mtgp32)
                      : steps(e)                      ? TEFF_IMPL_RNG(&g.twister)
                                                      : TEFF_IMPL_RNG(&g.sobol);
  rng.engine = e;
  rng.init(rng.state, e, m->seed, lane);
  if (position >> 64) rng.skip(rng.state, e, UINT64_MAX);
  rng.skip(rng.state, e, (uint64_t)position + (position >> 64 != 0));
  for (int i = 0; i < count; i++) {
    if (i && e == TEFF_MTGP32) rng.skip(rng.state, e, 255);
    raw[i] = rng.next(rng.state, e);
  }
}

static uint64_t next_fed(void *state, teff_engine engine) {
  (void)engine;
  return *(*(const uint64_t **)state)++;
}

/* The point of the output's cell that the place's further bits choose. */
static double poisson_point(teff_impl_rng rng, uint64_t further) {
  if (teff_impl_rng_is_quasi(rng)) return (teff_impl_rng_u32(rng) + 0.5) * 0x1p-32;
  const long double within = (long double)further * 0x1p-64L;
  if (!teff_impl_is_mrg(rng.engine)) return (double)((teff_impl_rng_u32(rng) + within) * 0x1p-32L);
  return (double)(((long double)teff_impl_rng_raw(rng) - 1 + within) / (long double)teff_impl_digit_range(rng.engine));
}

/* The draws that a kernel would make of these outputs. In bulk, engines of 32-bit words convert as xorwow does. */
static uint64_t value_of(teff_engine engine, kind k, const uint64_t *raw, int which, uint64_t further) {
  const bool quasi = teff_impl_is_sobol(engine), wide = teff_impl_raw_bits(engine) == 64;
  if (!quasi && !wide && !teff_impl_is_mrg(engine))
    engine = teff_impl_is_curand(engine) ? TEFF_XORWOW_CURAND : TEFF_XORWOW;
  const teff_impl_rng rng = {.state = &raw, .engine = engine, .next = next_fed};
  const int bits = 8 * (int)bytes_of(k);
  if (k <= F16) {
    const uint64_t word =
        wide || (k == U64 && !quasi) ? teff_impl_rng_u64(rng) : (uint64_t)teff_impl_rng_u32(rng) << (quasi ? 32 : 0);
    const uint64_t part = (quasi ? word : word << (64 - bits * (which + 1))) >> (64 - bits);
    return k == F16 ? teff_uniform_f16_from_u16((uint16_t)part).bits : part;
  }
  if (k == F32) return teff_f32_as_u32(teff_impl_rng_uniform_f32(rng));
  if (k == F64) return teff_f64_as_u64(teff_impl_rng_uniform_f64(rng));
  if (k == DISCRETE && quasi) return teff_impl_discrete_quantile(table_on_host, teff_impl_rng_fraction(rng));
  if (k == DISCRETE) return teff_impl_discrete_alias(table_on_host, teff_impl_rng_fraction(rng));
  if (k == POISSON) return teff_impl_poisson_quantile(poisson_point(rng, further), LARGE_MEAN);
  if (bits == 32) {
    const teff_f32x2 pair = teff_impl_rng_normal2_f32(rng);
    const float x = fmaf(DEVIATION, which ? pair.y : pair.x, MEAN);
    return teff_f32_as_u32(k == NORMAL32 ? x : teff_expf(x));
  }
  const teff_f64x2 pair = teff_impl_rng_normal2_f64(rng);
  const double x = fma(DEVIATION, which ? pair.y : pair.x, MEAN);
  return teff_f64_as_u64(k == NORMAL64 ? x : teff_exp(x));
}

/* scramble(n) is SplitMix64's output n from the state 0, and the constant is the inverse of its step. */
static uint64_t splitmix(uint64_t state, uint64_t n) { return scramble(state * 0xF1DE83E19937733Du + n); }

static uint64_t further_bits_at(uint64_t seed, uint64_t place) { return splitmix(splitmix(seed, 0), place); }

uint64_t model_value(model m, kind k, teff_index index, teff_index count) {
  switch_to(&m, k);
  const shape s = shape_of(m.engine, k);
  const uint64_t i = (uint64_t)index, each = (uint64_t)count / m.dimensions;
  const uint64_t lanes = lanes_of(m.engine), chunk = chunk_of(m.engine);
  const uint64_t value = m.used + i % each, unit = value / s.values;
  const uint64_t within = unit % chunk * (m.engine == TEFF_MTGP32 ? 1 : s.outputs);
  const uint64_t outputs = unit / (chunk * lanes) * chunk * s.outputs + within;
  uint64_t raw[4] = {0};
  read_raw(&m, unit / chunk % lanes + i / each, m.row_start + outputs, s.outputs, raw);
  const uint64_t place = (uint64_t)m.row_start * lanes + value;
  return value_of(m.engine, k, raw, (int)(value % s.values), further_bits_at(m.seed, place));
}

void model_pass(model *m, kind k, teff_index count) {
  if (count) switch_to(m, k);
  m->used += count / m->dimensions;
  settle(m);
}

void assert_fill_follows(teff_generator *g, model *m, kind k, teff_index count, int shift) {
  void *found = fill_and_fetch(g, k, count, shift);
  enum { EDGE = 20, SAMPLES = 100 };
  for (teff_index n = 0; n < count && n < SAMPLES && k != SMALL_POISSON; n++) {
    const teff_index i = n < EDGE || count <= SAMPLES ? n
                         : n - EDGE < EDGE            ? count - 1 - (n - EDGE)
                                                      : (teff_index)(scramble(count + n) % count);
    const uint64_t want = model_value(*m, k, i, count), got = value_at(found, k, i);
    if (got != want)
      ck_abort_msg("%s, kind %d, shift %d: value %" PRId64 " of %" PRId64 " is %#" PRIx64 ", not %#" PRIx64,
                   teff_engine_name(m->engine), k, shift, i, count, got, want);
  }
  model_pass(m, k, count);
  assert_ok(teff_free(found));
}
