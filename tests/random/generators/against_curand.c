/* The _curand generators beside cuRAND's own, on the GPU. */
#include "model.h"

#include <curand.h>
#include <inttypes.h>

static const struct {
  teff_engine engine;
  curandRngType_t type;
} twins[] = {{TEFF_PHILOX4X32_10_CURAND, CURAND_RNG_PSEUDO_PHILOX4_32_10},
             {TEFF_XORWOW_CURAND, CURAND_RNG_PSEUDO_XORWOW},
             {TEFF_MRG32K3A_CURAND, CURAND_RNG_PSEUDO_MRG32K3A},
             {TEFF_SOBOL32_CURAND, CURAND_RNG_QUASI_SOBOL32},
             {TEFF_SOBOL64_CURAND, CURAND_RNG_QUASI_SOBOL64}};

enum { DIMENSIONS = 5 };
#define COUNT (DIMENSIONS * brief_or_full(40003, 4000003))

static void *from_curand(curandRngType_t type, kind k, uint64_t offset) {
  curandGenerator_t g;
  void *out = TEFF_NEW(uint64_t, COUNT, TEFF_DEVICE);
  ck_assert(!curandCreateGenerator(&g, type) && !curandSetStream(g, teff_stream_native(NULL)) &&
            !curandSetGeneratorOffset(g, offset));
  ck_assert(!(type >= CURAND_RNG_QUASI_DEFAULT ? curandSetQuasiRandomGeneratorDimensions(g, DIMENSIONS)
                                               : curandSetPseudoRandomGeneratorSeed(g, SEED)));
  ck_assert_int_eq(k == U32   ? curandGenerate(g, out, COUNT)
                   : k == U64 ? curandGenerateLongLong(g, out, COUNT)
                   : k == F32 ? curandGenerateUniform(g, out, COUNT)
                              : curandGenerateUniformDouble(g, out, COUNT),
                   CURAND_STATUS_SUCCESS);
  void *values = download(out, COUNT * bytes_of(k));
  ck_assert(!curandDestroyGenerator(g) && !teff_free(out));
  return values;
}

/* The offsets count alike only where a value takes one output. */
TEST_EACH(first_fills_equal_curands, 0, sizeof twins / sizeof *twins) {
  const teff_engine engine = twins[_i].engine;
  const kind kinds[] = {engine == TEFF_SOBOL64_CURAND ? U64 : U32, F32, F64};
  for (int run = 0; run < 6; run++) {
    const kind k = kinds[run / 2];
    const uint64_t offset = run % 2 ? 1234567891 : 0;
    if (offset && k == F64 && (engine == TEFF_PHILOX4X32_10_CURAND || engine == TEFF_XORWOW_CURAND)) continue;
    teff_generator *g = generator_of(engine, SEED, offset, teff_impl_is_sobol(engine) ? DIMENSIONS : 1);
    void *found = fill_and_fetch(g, k, COUNT, 0), *wanted = from_curand(twins[_i].type, k, offset);
    for (teff_index i = 0, count = COUNT; i < count; i++)
      if (value_at(found, k, i) != value_at(wanted, k, i))
        ck_abort_msg("%s, kind %d, offset %" PRIu64 ": value %" PRId64 " is %#" PRIx64 ", not %#" PRIx64,
                     teff_engine_name(engine), k, offset, i, value_at(found, k, i), value_at(wanted, k, i));
    assert_ok(teff_free(found) || teff_free(wanted) || teff_generator_destroy(g));
  }
}
