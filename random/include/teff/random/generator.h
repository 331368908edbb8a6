/* Generators: host calls that fill device arrays with random numbers. docs/reference/generators.md has the rules. */
#ifndef TEFF_RANDOM_GENERATOR_H
#define TEFF_RANDOM_GENERATOR_H

#include <teff/core/stream.h>
#include <teff/random/discrete.h>
#include <teff/random/integer_arrays.h>
#include <teff/traits/float16.h>

/* Up to here every Poisson value fits in 32 bits. */
#define TEFF_GENERATOR_MAX_POISSON_MEAN (0x1p32 - 0x1p20)

TEFF_IMPL_BEGIN_C

/* A handle, which has one user at a time. Every call refuses one that is destroyed. */
typedef struct teff_generator teff_generator;

/* A new generator has seed 0, offset 0, one dimension and no stream of its own, so it follows each caller's default.
   RANLUX and the xorshifts have none. */
teff_status teff_generator_create(teff_generator **generator, teff_engine engine);

/* Frees the generator once its fills are done with it. NULL does nothing. Safe after teff_finalize. */
teff_status teff_generator_destroy(teff_generator *generator);

/* Does now, and waits for, the setting up that the next fill would do. */
teff_status teff_generator_init(teff_generator *generator);

/* Each of these three restarts the generator, at the offset that was last set. The offset counts raw outputs, or
   Sobol's points. Only Sobol has more than one dimension, and mtgp32 and the Mersenne Twisters have no offset but 0.
   A graph records the first
   two. */
teff_status teff_generator_set_seed(teff_generator *generator, uint64_t seed);
teff_status teff_generator_set_offset(teff_generator *generator, uint64_t offset);
teff_status teff_generator_set_dimensions(teff_generator *generator, teff_index dimensions);

/* Later fills run on `stream`, after the generator's earlier ones. With NULL it follows the default again. */
teff_status teff_generator_set_stream(teff_generator *generator, teff_stream *stream);

/* Each fill writes `count` values to memory that kernels can reach, and may return before it is done. One that is
   refused writes nothing and leaves the generator as it was. With a count of 0, `out` may be NULL. An array of 32 or 64
   bits may have any integer type of that width. A graph records a fill, and each replay moves the generator on. */

/* Integers that span their type. */
teff_status teff_generate_u8(teff_generator *generator, uint8_t *out, teff_index count);
teff_status teff_generate_u16(teff_generator *generator, uint16_t *out, teff_index count);
teff_status teff_generate_u32(teff_generator *generator, uint32_t *out, teff_index count);
teff_status teff_generate_u64(teff_generator *generator, uint64_t *out, teff_index count);

/* Uniforms in (0, 1]. */
teff_status teff_generate_uniform_f16(teff_generator *generator, teff_f16 *out, teff_index count);
teff_status teff_generate_uniform_f32(teff_generator *generator, float *out, teff_index count);
teff_status teff_generate_uniform_f64(teff_generator *generator, double *out, teff_index count);

/* Normal values, and their exponentials. Both parameters are finite, and the second is at least 0. */
teff_status teff_generate_normal_f32(teff_generator *generator, float *out, teff_index count, float mean, float stddev);
teff_status teff_generate_normal_f64(teff_generator *generator, double *out, teff_index count, double mean,
                                     double stddev);
teff_status teff_generate_lognormal_f32(teff_generator *generator, float *out, teff_index count, float mu, float sigma);
teff_status teff_generate_lognormal_f64(teff_generator *generator, double *out, teff_index count, double mu,
                                        double sigma);

/* The mean lies in [0, TEFF_GENERATOR_MAX_POISSON_MEAN], and is at most 2^31 - 2^20 for an array of int. */
teff_status teff_generate_poisson(teff_generator *generator, uint32_t *out, teff_index count, double mean);

/* All of the distribution's values must fit in the array's type. */
teff_status teff_generate_discrete(teff_generator *generator, uint32_t *out, teff_index count, teff_discrete discrete);

/* The size of the generator's checkpoint, which depends on its engine alone, or 0 for NULL. */
size_t teff_generator_bytes(const teff_generator *generator);

/* Writes a checkpoint to host memory, in one format for all backends. `bytes` is the buffer's size. */
teff_status teff_generator_save(teff_generator *generator, void *buffer, size_t bytes);

/* Creates a generator, with no stream of its own, that goes on where the saved one was. Bytes past the end are ignored.
 */
teff_status teff_generator_load(teff_generator **generator, const void *buffer, size_t bytes);

/* Names the instructions that fills use: "portable", "avx2", "avx512" or "neon" on a CPU, and "none" on a GPU. It
   fails, as creating a generator does, if the environment variable TEFF_SIMD asks for a path that cannot be had. */
teff_status teff_generator_simd(const char **name);

/* The same two fills, told whether the array is one of int. */
teff_status teff_impl_generate_poisson(bool ints, teff_generator *generator, uint32_t *out, teff_index count,
                                       double mean);
teff_status teff_impl_generate_discrete(bool ints, teff_generator *generator, uint32_t *out, teff_index count,
                                        teff_discrete discrete);

TEFF_IMPL_END_C

/* What lets those fills take the other integer types. */
#define teff_generate_u32(generator, out, count) teff_generate_u32(generator, TEFF_IMPL_AS_U32S(out), count)
#define teff_generate_u64(generator, out, count) teff_generate_u64(generator, TEFF_IMPL_AS_U64S(out), count)
#define teff_generate_poisson(generator, out, count, mean) \
  teff_impl_generate_poisson(TEFF_IMPL_ARE_INTS(out), generator, TEFF_IMPL_AS_U32S(out), count, mean)
#define teff_generate_discrete(generator, out, count, discrete) \
  teff_impl_generate_discrete(TEFF_IMPL_ARE_INTS(out), generator, TEFF_IMPL_AS_U32S(out), count, discrete)

#endif
