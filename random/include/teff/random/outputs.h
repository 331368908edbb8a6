/* From any engine's outputs to values. `x` is an output, and `y` the next one where a value takes two. */
#ifndef TEFF_RANDOM_OUTPUTS_H
#define TEFF_RANDOM_OUTPUTS_H

#include <teff/random/convert.h>

#define TEFF_IMPL_READ_ALGORITHMS
#include <teff/random/engine_list.h>
#undef TEFF_IMPL_READ_ALGORITHMS

#define TEFF_IMPL_TRY_PLAIN(id, call)
#define TEFF_IMPL_TRY_CURAND(id, call)
#define TEFF_IMPL_TRY_OWN(id, call) \
  if (engine == id) return call;
#define TEFF_IMPL_U32_ROW(T, id, n, a, state, bits, most, words, start, rule, spends) \
  TEFF_IMPL_TRY_##rule(id, teff_impl_##a##_to_u32(id, x, y))
#define TEFF_IMPL_F32_ROW(T, id, n, a, state, bits, most, words, start, rule, spends) \
  TEFF_IMPL_TRY_##rule(id, teff_impl_##a##_to_f32(id, x))
#define TEFF_IMPL_F64_ROW(T, id, n, a, state, bits, most, words, start, rule, spends) \
  TEFF_IMPL_TRY_##rule(id, teff_impl_##a##_to_f64(id, x, y))

TEFF_IMPL_INLINE uint32_t teff_impl_output_to_u32(teff_engine engine, uint64_t x, uint64_t y) {
  TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_U32_ROW)
  return teff_impl_shared_u32(teff_impl_raw_bits(engine), x, y);
}

TEFF_IMPL_INLINE float teff_impl_output_to_f32(teff_engine engine, uint64_t x) {
  TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_F32_ROW)
  return teff_impl_shared_f32(engine, x);
}

TEFF_IMPL_INLINE double teff_impl_output_to_f64(teff_engine engine, bool wide, uint64_t x, uint64_t y) {
  TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_F64_ROW)
  return teff_impl_shared_f64(engine, wide, x, y);
}

/* The top 16 bits of the 32-bit integer, which are always in the first output. */
TEFF_IMPL_INLINE teff_f16 teff_impl_output_to_f16(teff_engine engine, uint64_t x) {
  return teff_uniform_f16_from_u16((uint16_t)(teff_impl_output_to_u32(engine, x, 0) >> 16));
}

#endif
