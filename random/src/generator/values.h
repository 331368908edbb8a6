/* From raw outputs to values. This is the definition that every tuned path must equal. */
#ifndef TEFF_RANDOM_GENERATOR_VALUES_H
#define TEFF_RANDOM_GENERATOR_VALUES_H

#include "poisson.h"

/* A unit's values as they lie in little-endian memory. Only the first unit_bytes count. */
typedef struct {
  uint64_t low, high;
} unit;

TEFF_IMPL_INLINE uint32_t shape_f32(fill_kind kind, const fill_parameters *p, float normal) {
  const float x = fmaf((float)p->deviation, normal, (float)p->mean);
  return teff_f32_as_u32(kind == FILL_LOGNORMAL_F32 ? teff_expf(x) : x);
}

TEFF_IMPL_INLINE uint64_t shape_f64(fill_kind kind, const fill_parameters *p, double normal) {
  const double x = fma(p->deviation, normal, p->mean);
  return teff_f64_as_u64(kind == FILL_LOGNORMAL_F64 ? teff_exp(x) : x);
}

/* A uniform half from each 16 bits of the word. */
TEFF_IMPL_INLINE uint32_t two_halves(uint32_t word) {
  return teff_uniform_f16_from_u16((uint16_t)word).bits |
         (uint32_t)teff_uniform_f16_from_u16((uint16_t)(word >> 16)).bits << 16;
}

/* The one value of a Sobol point. Without a table a Poisson value is still the word, which poisson_inverse takes. */
TEFF_IMPL_INLINE uint64_t quasi_value(teff_engine engine, fill_kind kind, const fill_parameters *p, uint64_t point) {
  const bool wide = teff_impl_raw_bits(engine) == 64;
  const uint32_t word = teff_impl_output_to_u32(engine, point, 0);
  switch (kind) {
  case FILL_U64: return wide ? point : point << 32;
  case FILL_UNIFORM_F16: return teff_impl_output_to_f16(engine, point).bits;
  case FILL_UNIFORM_F32: return teff_f32_as_u32(teff_impl_output_to_f32(engine, point));
  case FILL_UNIFORM_F64: return teff_f64_as_u64(teff_impl_output_to_f64(engine, true, point, 0));
  case FILL_NORMAL_F32:
  case FILL_LOGNORMAL_F32: return shape_f32(kind, p, teff_impl_normal_quantile_f32(word));
  case FILL_NORMAL_F64:
  case FILL_LOGNORMAL_F64:
    return shape_f64(kind, p,
                     teff_normcdfinv(wide ? teff_impl_open_unit(point) : teff_uniform_f64_from_u32(word) - 0x1p-33));
  case FILL_POISSON: return p->poisson.steps ? poisson_step(p->poisson, word) : word;
  case FILL_DISCRETE:
    return teff_impl_discrete_quantile(p->discrete, wide ? point : teff_impl_join_words(0x80000000u, word));
  default: return word >> (32 - 8 * value_bytes(kind));
  }
}

TEFF_IMPL_INLINE teff_f64x2 normal_pair_f64(teff_engine engine, teff_impl_outputs raw) {
  if (teff_impl_is_mrg(engine))
    return teff_impl_box_muller_f64(teff_impl_modular_radius(engine, raw.x, raw.y),
                                    teff_impl_modular_fraction(engine, raw.y));
  if (teff_impl_raw_bits(engine) == 64) return teff_impl_box_muller_f64(raw.x, raw.y);
  return teff_impl_box_muller_f64(teff_impl_join_words((uint32_t)raw.x, (uint32_t)raw.y),
                                  teff_impl_join_words((uint32_t)raw.z, (uint32_t)raw.w));
}

/* The unit of the first unit_width outputs in `raw`. A Poisson value may be unfinished: without a table it is what
   poisson_inverse takes, and with one it is to be replaced if poisson_is_aside or poisson_is_near_step. */
TEFF_IMPL_INLINE unit make_unit(teff_engine engine, fill_kind kind, const fill_parameters *p, teff_impl_outputs raw) {
  const bool wide = teff_impl_raw_bits(engine) == 64;
  const uint32_t word = teff_impl_output_to_u32(engine, raw.x, 0);
  const uint32_t second = unit_width(engine, kind) > 1 ? teff_impl_output_to_u32(engine, raw.y, 0) : 0;
  const uint64_t bits = wide ? raw.x : teff_impl_join_words(word, second);
  unit made = {bits, 0};
  if (teff_impl_is_sobol(engine)) {
    made.low = quasi_value(engine, kind, p, raw.x);
  } else if (kind == FILL_UNIFORM_F16) {
    made.low = teff_impl_join_words(two_halves((uint32_t)bits), wide ? two_halves(word) : 0);
  } else if (kind == FILL_UNIFORM_F32) {
    made.low = teff_f32_as_u32(teff_impl_output_to_f32(engine, raw.x));
  } else if (kind == FILL_UNIFORM_F64) {
    /* In bulk, unlike in kernels, rocRAND gives all its 32-bit engines but the MRGs two words a double. */
    const bool pair = unit_width(engine, kind) == 2 && !teff_impl_is_curand(engine);
    made.low = teff_f64_as_u64(pair ? teff_uniform_f64_from_pair((uint32_t)raw.x, (uint32_t)raw.y)
                                    : teff_impl_output_to_f64(engine, true, raw.x, raw.y));
  } else if (kind == FILL_NORMAL_F32 || kind == FILL_LOGNORMAL_F32) {
    const teff_f32x2 pair =
        teff_impl_box_muller_f32(teff_impl_radius_word(engine, raw.x, raw.y), teff_impl_normal_word(engine, raw.y, 0));
    made.low = teff_impl_join_words(shape_f32(kind, p, pair.x), shape_f32(kind, p, pair.y));
  } else if (kind == FILL_NORMAL_F64 || kind == FILL_LOGNORMAL_F64) {
    const teff_f64x2 pair = normal_pair_f64(engine, raw);
    made.low = shape_f64(kind, p, pair.x);
    made.high = shape_f64(kind, p, pair.y);
  } else if (kind == FILL_POISSON) {
    made.low = p->poisson.entries ? poisson_alias(p->poisson, word) : teff_impl_is_mrg(engine) ? raw.x : word;
  } else if (kind == FILL_POISSON_BY_STEPS) {
    made.low = poisson_step(p->poisson, word);
  } else if (kind == FILL_DISCRETE) {
    made.low = teff_impl_discrete_alias(
        p->discrete, teff_impl_is_mrg(engine) ? teff_impl_modular_digits(engine, raw.x, raw.y) : bits);
  }
  return made;
}

#endif
