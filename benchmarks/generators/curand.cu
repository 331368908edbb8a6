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
  return engine == TEFF_SOBOL32_CURAND ? CURAND_RNG_QUASI_SOBOL32 : CURAND_RNG_TEST;
}

void *peer_create(teff_engine engine) {
  if (type_of(engine) == CURAND_RNG_TEST) return nullptr;
  curandGenerator_t generator;
  require(curandCreateGenerator(&generator, type_of(engine)));
  require(curandSetStream(generator, stream()));
  return generator;
}

void peer_destroy(void *peer) {
  if (peer) require(curandDestroyGenerator(static_cast<curandGenerator_t>(peer)));
}

void peer_fill(void *context) {
  job *const j = static_cast<job *>(context);
  const curandGenerator_t g = static_cast<curandGenerator_t>(j->peer);
  const size_t n = static_cast<size_t>(j->count);
  if (j->seed) require(curandSetPseudoRandomGeneratorSeed(g, ++j->seed));
  switch (j->kind) {
  case INTEGERS: return require(curandGenerate(g, static_cast<unsigned *>(j->out), n));
  case UNIFORM_F32: return require(curandGenerateUniform(g, static_cast<float *>(j->out), n));
  case UNIFORM_F64: return require(curandGenerateUniformDouble(g, static_cast<double *>(j->out), n));
  case NORMAL_F32: return require(curandGenerateNormal(g, static_cast<float *>(j->out), n, 1, 2));
  case NORMAL_F64: return require(curandGenerateNormalDouble(g, static_cast<double *>(j->out), n, 1, 2));
  case LOGNORMAL_F32: return require(curandGenerateLogNormal(g, static_cast<float *>(j->out), n, 1, 2));
  default: return require(curandGeneratePoisson(g, static_cast<unsigned *>(j->out), n, POISSON_MEAN));
  }
}

void peer_memset(void *context) {
  const job *const j = static_cast<const job *>(context);
  cudaMemsetAsync(j->out, 1, j->bytes, stream());
}
