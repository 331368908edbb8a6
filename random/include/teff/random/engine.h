/* The engine types, and the calls that start, move and read any of them.

   To write a function once for all engines, take a teff_impl_rng by value, always inline, and add a macro:

     TEFF_IMPL_INLINE double teff_impl_rng_triangle(teff_impl_rng rng, double width) {
       if (teff_impl_rng_is_quasi(rng)) return width * invert_triangle(teff_impl_rng_uniform_f64(rng));
       const teff_f64x2 u = teff_impl_rng_uniform2_f64(rng);
       return width * (u.x - u.y);
     }
     #define teff_rng_triangle(g, width) TEFF_IMPL_DRAW(double, g, teff_impl_rng_triangle(TEFF_IMPL_RNG(g), width))

   Every teff_rng_<call>(g, ...) has such a twin, teff_impl_rng_<call>(rng, ...). Tests of `rng.engine` cost nothing at
   run time. A function that takes a teff_impl_rng and is not inlined would call through pointers and push the state
   out of the registers, so give long arithmetic to functions that take numbers. */
#ifndef TEFF_RANDOM_ENGINE_H
#define TEFF_RANDOM_ENGINE_H

#include <teff/random/outputs.h>
#include <teff/random/sequence.h>

/* The list, for an X that makes generic calls. Those read the list too, so X is held back until it has been expanded.
 */
#define TEFF_IMPL_ENGINES(X) \
  TEFF_IMPL_ENGINE_RESCAN(TEFF_IMPL_ENGINE_LIST(X TEFF_IMPL_ENGINE_WAIT TEFF_IMPL_ENGINE_WAIT()()))
#define TEFF_IMPL_ENGINE_RESCAN(...) __VA_ARGS__
#define TEFF_IMPL_ENGINE_WAIT()

/* Starts the engine `offset` raw outputs into a subsequence of the seed's stream. Returns a teff_status. */
#define teff_rng_init(g, seed, subsequence, offset) \
  teff_impl_rng_init(TEFF_IMPL_RNG(g), seed, TEFF_IMPL_PLACE(subsequence), TEFF_IMPL_PLACE(offset))

/* Passes over `count` raw outputs. */
#define teff_rng_skip(g, count) teff_impl_rng_skip(TEFF_IMPL_RNG(g), TEFF_IMPL_PLACE(count))

/* The algorithm's own output, as a uint64_t. */
#define teff_rng_raw(g) TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_raw(TEFF_IMPL_RNG(g)))

/* Integers that span their type. */
#define teff_rng_u32(g) TEFF_IMPL_DRAW(uint32_t, g, teff_impl_rng_u32(TEFF_IMPL_RNG(g)))
#define teff_rng_u64(g) TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_u64(TEFF_IMPL_RNG(g)))

/* Places in a stream are mostly a teff_index, which must not trip -Wconversion. The plus keeps pointers out in C. */
#define TEFF_IMPL_PLACE(x) ((uint64_t)(+(x)))

/* TEFF_IMPL_RNG(g) makes a teff_impl_rng from a pointer to an engine, and does not compile for any other type. */
#ifdef __cplusplus
#define TEFF_IMPL_RNG(g) teff_impl_rng_of(g)
#define TEFF_IMPL_RNG_OF(type) teff_impl_rng_of
#else
#define TEFF_IMPL_RNG(g) _Generic((g)TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_RNG_ROW))(g)
#define TEFF_IMPL_RNG_ROW(T, ...) , T * : teff_impl_rng_of_##T
#define TEFF_IMPL_RNG_OF(type) teff_impl_rng_of_##type
#endif

#define TEFF_IMPL_METHODS(a) \
  teff_impl_##a##_init, teff_impl_##a##_next, teff_impl_##a##_skip, teff_impl_##a##_load, teff_impl_##a##_store

#define TEFF_IMPL_TYPE_ROW(T, id, n, a, state, ...)                 \
  typedef struct T {                                                \
    teff_impl_##state impl;                                         \
  } T;                                                              \
  TEFF_IMPL_INLINE teff_impl_rng TEFF_IMPL_RNG_OF(T)(T * g) {       \
    const teff_impl_rng rng = {&g->impl, id, TEFF_IMPL_METHODS(a)}; \
    return rng;                                                     \
  }

/* The engine types. Each holds no pointer, and no field is public. */
TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_TYPE_ROW)

/* As TEFF_IMPL_RNG, for only two types. */
#ifdef __cplusplus
#define TEFF_IMPL_RNG_AMONG(g, A, B) teff_impl_rng_among<A, B>::of(g)
template <class A, class B> struct teff_impl_rng_among {
  TEFF_IMPL_INLINE teff_impl_rng of(A *g) { return teff_impl_rng_of(g); }
  TEFF_IMPL_INLINE teff_impl_rng of(B *g) { return teff_impl_rng_of(g); }
};
#else
#define TEFF_IMPL_RNG_AMONG(g, A, B) _Generic((g), A * : TEFF_IMPL_RNG_OF(A), B * : TEFF_IMPL_RNG_OF(B))(g)
#endif

TEFF_IMPL_INLINE bool teff_impl_rng_is_quasi(teff_impl_rng rng) { return teff_impl_is_quasi(rng.engine); }

/* A tuned path: Philox is called by name, so that gcc has no choice but to inline it. */
TEFF_IMPL_INLINE teff_status teff_impl_rng_init(teff_impl_rng rng, uint64_t seed, uint64_t subsequence,
                                                uint64_t offset) {
  if (teff_impl_is_philox(rng.engine)) {
    teff_impl_philox_start((teff_impl_philox *)rng.state, seed, subsequence, offset, false);
    return TEFF_OK;
  }
  const teff_status status = rng.init(rng.state, rng.engine, seed, subsequence);
  if (status == TEFF_OK && offset) rng.skip(rng.state, rng.engine, offset);
  return status;
}

TEFF_IMPL_INLINE void teff_impl_rng_skip(teff_impl_rng rng, uint64_t count) { rng.skip(rng.state, rng.engine, count); }

/* The next 1, 2 or 4 outputs. One of 24 bits may carry more above them, for its engine's own rule.
   A tuned path: Philox gives them at once. */
TEFF_IMPL_INLINE teff_impl_outputs teff_impl_rng_outputs(teff_impl_rng rng, uint32_t count) {
  if (teff_impl_is_philox(rng.engine)) {
    const teff_impl_block words = teff_impl_philox_take((teff_impl_philox *)rng.state, count);
    const teff_impl_outputs out = {words.x, words.y, words.z, words.w};
    return out;
  }
  teff_impl_outputs out = {rng.next(rng.state, rng.engine), 0, 0, 0};
  if (count > 1) out.y = rng.next(rng.state, rng.engine);
  if (count > 2) {
    out.z = rng.next(rng.state, rng.engine);
    out.w = rng.next(rng.state, rng.engine);
  }
  return out;
}

TEFF_IMPL_INLINE uint64_t teff_impl_rng_raw(teff_impl_rng rng) {
  const uint64_t x = teff_impl_rng_outputs(rng, 1).x;
  return teff_impl_raw_bits(rng.engine) == 24 ? x & 0xFFFFFF : x;
}

/* A modular engine stretches its outputs over 32 bits, so some values never occur. */
TEFF_IMPL_INLINE uint32_t teff_impl_rng_u32(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, teff_impl_outputs_per_u32(rng.engine));
  return teff_impl_output_to_u32(rng.engine, out.x, out.y);
}

/* Takes two points from a 32-bit quasi-random engine. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_u64(teff_impl_rng rng) {
  if (teff_impl_raw_bits(rng.engine) == 64) return rng.next(rng.state, rng.engine);
  const bool pairs = teff_impl_outputs_per_u32(rng.engine) == 2;
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, pairs ? 4 : 2);
  return teff_impl_join_words(teff_impl_output_to_u32(rng.engine, out.x, out.y),
                              teff_impl_output_to_u32(rng.engine, pairs ? out.z : out.y, out.w));
}

#endif
