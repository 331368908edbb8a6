/* MKL's generators are serial, so each thread has a stream of its own. */
#include "../generators/job.h"

#include <mkl_vsl.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

/* Fewer values are quicker on one thread. */
enum { THREADED_VALUES = 1 << 13 };

/* Sobol's streams end after 2^32 points, and so start again. */
typedef struct {
  _Alignas(64) VSLStreamStatePtr state;
  uint64_t points;
} stream;

typedef struct {
  MKL_INT algorithm;
  int threads;
  stream streams[];
} peer;

static void require(int status) {
  if (status == VSL_STATUS_OK) return;
  fprintf(stderr, "MKL failed with the status %d\n", status);
  exit(1);
}

static MKL_INT algorithm_of(teff_engine engine) {
  if (teff_impl_is_philox(engine)) return VSL_BRNG_PHILOX4X32X10;
  if (engine == TEFF_MRG32K3A || engine == TEFF_MRG32K3A_CURAND) return VSL_BRNG_MRG32K3A;
  if (engine == TEFF_MT19937) return VSL_BRNG_MT19937;
  return teff_impl_is_sobol(engine) && teff_impl_raw_bits(engine) == 32 ? VSL_BRNG_SOBOL : 0;
}

/* Sobol's seed is its number of dimensions. */
static void start(peer *p, int thread) {
  const MKL_UINT seed = p->algorithm == VSL_BRNG_SOBOL ? 1 : (MKL_UINT)thread + 1;
  p->streams[thread].points = 0;
  require(vslNewStream(&p->streams[thread].state, p->algorithm, seed));
}

void *peer_create(teff_engine engine) {
  if (!algorithm_of(engine)) return NULL;
  const int threads = omp_get_max_threads();
  peer *const p = aligned_alloc(_Alignof(peer), sizeof *p + (size_t)threads * sizeof(stream));
  if (!p) exit(1);
  p->algorithm = algorithm_of(engine);
  p->threads = threads;
  for (int thread = 0; thread < threads; thread++) start(p, thread);
  return p;
}

void peer_destroy(void *context) {
  peer *const p = context;
  for (int thread = 0; p && thread < p->threads; thread++) require(vslDeleteStream(&p->streams[thread].state));
  free(p);
}

/* Poisson's other method, POISNORM, is an approximation. Only inversion keeps Sobol's points quasi-random. */
const char *peer_method(const job *j) {
  static const char *const names[KINDS][4] = {[U8] = {"MKL UNIFORMBITS_STD"},
                                              [U16] = {"MKL UNIFORMBITS_STD"},
                                              [U32] = {"MKL UNIFORMBITS_STD", "MKL UNIFORMBITS32_STD"},
                                              [U64] = {"MKL UNIFORMBITS_STD", "MKL UNIFORMBITS64_STD"},
                                              [UNIFORM_F32] = {"MKL UNIFORM_STD"},
                                              [UNIFORM_F64] = {"MKL UNIFORM_STD"},
                                              [NORMAL_F32] = {"MKL ICDF", "MKL BOXMULLER2", "MKL BOXMULLER"},
                                              [NORMAL_F64] = {"MKL ICDF", "MKL BOXMULLER2", "MKL BOXMULLER"},
                                              [LOGNORMAL_F32] = {"MKL ICDF", "MKL BOXMULLER2"},
                                              [LOGNORMAL_F64] = {"MKL ICDF", "MKL BOXMULLER2"},
                                              [POISSON] = {"MKL PTPE"},
                                              [POISSON_1E4] = {"MKL PTPE"},
                                              [POISSON_3E5] = {"MKL PTPE"}};
  const bool poisson = j->kind >= POISSON && j->kind <= POISSON_3E5, resized = j->kind >= U8 && j->kind <= U64;
  if (!j->peer || (teff_impl_is_sobol(j->engine) && (j->method > 0 || poisson || resized))) return NULL;
  if (teff_impl_is_mrg(j->engine) && (j->kind == U32 || j->kind == U64) && j->method > 0) return NULL;
  return names[j->kind][j->method];
}

static int generate(VSLStreamStatePtr s, const job *j) {
  static const MKL_INT normal[] = {VSL_RNG_METHOD_GAUSSIAN_ICDF, VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2,
                                   VSL_RNG_METHOD_GAUSSIAN_BOXMULLER};
  static const MKL_INT lognormal[] = {VSL_RNG_METHOD_LOGNORMAL_ICDF, VSL_RNG_METHOD_LOGNORMAL_BOXMULLER2};
  const MKL_INT n = (MKL_INT)j->count;
  if (j->kind == U32 && j->method) return viRngUniformBits32(VSL_RNG_METHOD_UNIFORMBITS32_STD, s, n, j->out);
  if (j->kind == U64 && j->method) return viRngUniformBits64(VSL_RNG_METHOD_UNIFORMBITS64_STD, s, n, j->out);
  switch (j->kind) {
  case UNIFORM_F32: return vsRngUniform(VSL_RNG_METHOD_UNIFORM_STD, s, n, j->out, 0, 1);
  case UNIFORM_F64: return vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, s, n, j->out, 0, 1);
  case NORMAL_F32: return vsRngGaussian(normal[j->method], s, n, j->out, 1, 2);
  case NORMAL_F64: return vdRngGaussian(normal[j->method], s, n, j->out, 1, 2);
  case LOGNORMAL_F32: return vsRngLognormal(lognormal[j->method], s, n, j->out, 1, 2, 0, 1);
  case LOGNORMAL_F64: return vdRngLognormal(lognormal[j->method], s, n, j->out, 1, 2, 0, 1);
  case POISSON:
  case POISSON_1E4:
  case POISSON_3E5: return viRngPoisson(VSL_RNG_METHOD_POISSON_PTPE, s, n, j->out, poisson_mean(j->kind));
  default: return viRngUniformBits(VSL_RNG_METHOD_UNIFORMBITS_STD, s, (MKL_INT)(job_bytes(j) / 4), j->out);
  }
}

static void fill_on(int thread, const job *j) {
  peer *const p = j->peer;
  stream *const own = &p->streams[thread];
  if (p->algorithm == VSL_BRNG_SOBOL && (own->points + (uint64_t)j->count) >> 31) {
    require(vslDeleteStream(&own->state));
    start(p, thread);
  }
  own->points += (uint64_t)j->count;
  require(generate(own->state, j));
}

void peer_fill(void *context) {
  const job *const j = context;
  if (j->count < THREADED_VALUES || omp_get_max_threads() == 1) {
    fill_on(0, j);
    return;
  }
#pragma omp parallel
  {
    const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
    job before = *j, own = *j;
    before.count = j->count / threads / 64 * 64 * thread;
    own.count = thread == threads - 1 ? j->count - before.count : j->count / threads / 64 * 64;
    own.out = (char *)j->out + job_bytes(&before);
    fill_on(thread, &own);
  }
}
