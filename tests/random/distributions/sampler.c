#include "sampler.h"
#include "harness.h"

TEFF_KERNEL int put(double *out, double x) {
  out[0] = x;
  return 1;
}

TEFF_KERNEL int put2_f32(double *out, teff_f32x2 v) { return put(out, v.x) + put(out + 1, v.y); }
TEFF_KERNEL int put2_f64(double *out, teff_f64x2 v) { return put(out, v.x) + put(out + 1, v.y); }

TEFF_KERNEL int put4_f32(double *out, teff_f32x4 v) {
  return put(out, v.x) + put(out + 1, v.y) + put(out + 2, v.z) + put(out + 3, v.w);
}

TEFF_KERNEL int put4_f64(double *out, teff_f64x4 v) {
  return put(out, v.x) + put(out + 1, v.y) + put(out + 2, v.z) + put(out + 3, v.w);
}

TEFF_KERNEL int put_integer(double *out, law what, uint64_t k) {
  if (what.modulus) return put(out, (double)((k - what.origin) % what.modulus));
  return put(out, k >= what.origin ? (double)(k - what.origin) : -(double)(what.origin - k));
}

/* A public call is this with TEFF_IMPL_RNG(g) for `rng`. Expanding the calls themselves for each engine would put the
   whole switch in a macro; calls.c calls every one by its public name. */
TEFF_IMPL_DEVICE __attribute__((always_inline)) static inline int draw(teff_impl_rng rng, law what, teff_discrete table,
                                                                       double *out) {
  const float a = (float)what.a, b = (float)what.b;
  switch (what.kind) {
  case NORMAL_F32: return put(out, teff_impl_rng_normal_f32(rng));
  case NORMAL2_F32: return put2_f32(out, teff_impl_rng_normal2_f32(rng));
  case NORMAL4_F32: return put4_f32(out, teff_impl_rng_normal4_f32(rng));
  case NORMAL_F64: return put(out, teff_impl_rng_normal_f64(rng));
  case NORMAL2_F64: return put2_f64(out, teff_impl_rng_normal2_f64(rng));
  case NORMAL4_F64: return put4_f64(out, teff_impl_rng_normal4_f64(rng));
  case LOGNORMAL_F32: return put(out, teff_impl_rng_lognormal_f32(rng, a, b));
  case LOGNORMAL_F64: return put(out, teff_impl_rng_lognormal_f64(rng, what.a, what.b));
  case INTERVAL_F32: return put(out, teff_impl_rng_interval_f32(rng, a, b));
  case INTERVAL_F64: return put(out, teff_impl_rng_interval_f64(rng, what.a, what.b));
  case EXPONENTIAL_F32: return put(out, teff_impl_rng_exponential_f32(rng, a));
  case EXPONENTIAL_F64: return put(out, teff_impl_rng_exponential_f64(rng, what.a));
  case GAMMA_F64: return put(out, teff_impl_rng_gamma(rng, "gamma", what.a, what.b));
  case BELOW: return put_integer(out, what, teff_impl_rng_below(rng, teff_impl_unsigned(what.n)));
  case POISSON: return put_integer(out, what, teff_impl_rng_poisson(rng, what.a));
  case BINOMIAL: return put_integer(out, what, teff_impl_rng_binomial(rng, teff_impl_unsigned(what.n), what.a));
  default: return put_integer(out, what, teff_impl_rng_discrete(rng, table));
  }
}

#define DEFINE_KERNEL(type, id, quasi)                                                                     \
  TEFF_KERNEL void sample_##type(teff_index i, teff_pool pool, law what, teff_discrete table, double *x) { \
    type g;                                                                                                \
    teff_pool_get(pool, quasi ? 1 : i, &g);                                                                \
    if (quasi) teff_rng_skip(&g, (uint64_t)i *RUN);                                                        \
    for (int k = 0; k < RUN;) k += draw(TEFF_IMPL_RNG(&g), what, table, x + i * RUN + k);                  \
  }

SAMPLED_ENGINES(DEFINE_KERNEL)

#define LAUNCH(type, id, quasi)                                                             \
  if (engine == id) {                                                                       \
    assert_ok(teff_pool_create(&pool, id, 2718281828u, teff_range(0, quasi ? 2 : runs)));   \
    assert_ok(teff_parallel_for(sample_##type, teff_range(0, runs), pool, what, table, x)); \
  }

double *sample(teff_engine engine, law what, teff_discrete table, teff_index runs) {
  double *x = TEFF_NEW(double, runs *RUN, TEFF_DEVICE);
  teff_pool pool;
  SAMPLED_ENGINES(LAUNCH)
  double *values = (double *)download(x, (size_t)runs * RUN * sizeof *x);
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_free(x));
  return values;
}
