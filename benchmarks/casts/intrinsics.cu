/* The peers: bare CUDA kernels round CUDA's own conversions. */
#include "cast_loop.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

static __device__ teff_f16 float2half_rn(float x) { return {__half_as_ushort(__float2half_rn(x))}; }
static __device__ teff_f16 float2half_rd(float x) { return {__half_as_ushort(__float2half_rd(x))}; }
static __device__ teff_f16 double2half(double x) { return {__half_as_ushort(__double2half(x))}; }
static __device__ teff_bf16 float2bfloat_rn(float x) { return {__bfloat16_as_ushort(__float2bfloat16_rn(x))}; }
static __device__ teff_bf16 float2bfloat_ru(float x) { return {__bfloat16_as_ushort(__float2bfloat16_ru(x))}; }
static __device__ teff_bf16 double2bfloat(double x) { return {__bfloat16_as_ushort(__double2bfloat16(x))}; }
static __device__ float half2float(teff_f16 x) { return __half2float(__ushort_as_half(x.bits)); }

enum { BLOCK = 256 };

#define DEFINE_PEER(from, to, mode, intrinsic)                                      \
  static __global__ void from##_##to##mode(uint32_t first, uint64_t *out) {         \
    const unsigned i = blockIdx.x * BLOCK + threadIdx.x;                            \
    CAST_LOOP(from, to, intrinsic, i, first, out);                                  \
  }                                                                                 \
  void peer_##from##_##to##mode(void *context) {                                    \
    const cast_job *job = (const cast_job *)context;                                \
    from##_##to##mode<<<(unsigned)(job->n / BLOCK), BLOCK>>>(job->first, job->out); \
  }

CASTS(DEFINE_PEER)
