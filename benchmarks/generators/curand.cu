#include "job.h"

#include <curand.h>

#include <cstdio>
#include <cstdlib>

static void require(curandStatus_t status) {
  if (status == CURAND_STATUS_SUCCESS) return;
  std::fprintf(stderr, "cuRAND failed with the status %d\n", static_cast<int>(status));
  std::exit(1);
}

static cudaStream_t stream() { return static_cast<cudaStream_t>(teff_stream_native(nullptr)); }

static curandRngType_t type_of(teff_engine engine) {
  if (teff_impl_is_philox(engine)) return CURAND_RNG_PSEUDO_PHILOX4_32_10;
  if (teff_impl_is_xorwow(engine)) return CURAND_RNG_PSEUDO_XORWOW;
  if (engine == TEFF_MRG32K3A || engine == TEFF_MRG32K3A_CURAND) return CURAND_RNG_PSEUDO_MRG32K3A;
  if (engine == TEFF_MT19937) return CURAND_RNG_PSEUDO_MT19937;
  if (engine == TEFF_MTGP32) return CURAND_RNG_PSEUDO_MTGP32;
  if (engine == TEFF_SCRAMBLED_SOBOL32) return CURAND_RNG_QUASI_SCRAMBLED_SOBOL32;
  if (engine == TEFF_SCRAMBLED_SOBOL64) return CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  if (!teff_impl_is_sobol(engine)) return CURAND_RNG_TEST;
  return teff_impl_raw_bits(engine) == 64 ? CURAND_RNG_QUASI_SOBOL64 : CURAND_RNG_QUASI_SOBOL32;
}

void *peer_create(teff_engine engine) {
  if (type_of(engine) == CURAND_RNG_TEST) return nullptr;
  curandGenerator_t generator;
  require(curandCreateGenerator(&generator, type_of(engine)));
  require(curandSetStream(generator, stream()));
  return generator;
}

void peer_destroy(void *context) {
  if (context) require(curandDestroyGenerator(static_cast<curandGenerator_t>(context)));
}

/* Words of the same bytes stand for the other integers, except where each value must be a point. */
const char *peer_method(const job *j) {
  if (!j->peer || j->method > 0 || j->kind == UNIFORM_F16 || j->kind == DISCRETE) return nullptr;
  const bool integers = j->kind == U8 || j->kind == U16 || j->kind == U32 || j->kind == U64;
  const fill_kind points = teff_impl_raw_bits(j->engine) == 64 ? U64 : U32;
  return integers && teff_impl_is_sobol(j->engine) && j->kind != points ? nullptr : "cuRAND";
}

void peer_fill(void *context) {
  job *const j = static_cast<job *>(context);
  const curandGenerator_t g = static_cast<curandGenerator_t>(j->peer);
  const size_t n = static_cast<size_t>(j->count);
  if (j->seed) require(curandSetPseudoRandomGeneratorSeed(g, ++j->seed));
  switch (j->kind) {
  case U8:
  case U16:
  case U32:
  case U64:
    return require(teff_impl_raw_bits(j->engine) == 64
                       ? curandGenerateLongLong(g, static_cast<unsigned long long *>(j->out), n)
                       : curandGenerate(g, static_cast<unsigned *>(j->out), job_bytes(j) / 4));
  case UNIFORM_F32: return require(curandGenerateUniform(g, static_cast<float *>(j->out), n));
  case UNIFORM_F64: return require(curandGenerateUniformDouble(g, static_cast<double *>(j->out), n));
  case NORMAL_F32: return require(curandGenerateNormal(g, static_cast<float *>(j->out), n, 1, 2));
  case NORMAL_F64: return require(curandGenerateNormalDouble(g, static_cast<double *>(j->out), n, 1, 2));
  case LOGNORMAL_F32: return require(curandGenerateLogNormal(g, static_cast<float *>(j->out), n, 1, 2));
  case LOGNORMAL_F64: return require(curandGenerateLogNormalDouble(g, static_cast<double *>(j->out), n, 1, 2));
  default: return require(curandGeneratePoisson(g, static_cast<unsigned *>(j->out), n, poisson_mean(j->kind)));
  }
}

void peer_memset(void *context) {
  const job *const j = static_cast<const job *>(context);
  cudaMemsetAsync(j->out, 1, job_bytes(j), stream());
}
