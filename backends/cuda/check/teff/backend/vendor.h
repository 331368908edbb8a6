/* The vendor layer of teff_check_kernels. It declares what CUDA and HIP both give a kernel file, and nothing is built.
 */
#pragma GCC system_header
#ifndef TEFF_CHECK_VENDOR_H
#define TEFF_CHECK_VENDOR_H

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __CUDACC__ 1
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t);
__device__ void free(void *);
__device__ void *memcpy(void *, const void *, size_t);
__device__ void *memset(void *, int, size_t);
__device__ int abs(int);
__device__ long labs(long);
__device__ long long llabs(long long);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);
}

/* All of <math.h> works in kernels. The headers that it reads for C++'s sake come first, to stay the host's. */
#include <algorithm>
#include <limits>
#pragma clang force_cuda_host_device begin
#include <math.h>
#pragma clang force_cuda_host_device end

#include_next <teff/backend/vendor.h>
#undef __CUDACC__
#undef TEFF_IMPL_NVIDIA_PASS /* whose paths call the toolkit's intrinsics */
#undef memcpy
#undef sqrt
#undef sqrtf
// NOLINTEND(bugprone-reserved-identifier)

/* clang gives the device every constant, and nvcc only these, so check.py must tell them apart. */
#undef TEFF_CONSTANT
#define TEFF_CONSTANT static __attribute__((section("teff_constant"))) __device__ const

namespace std {
using ::abs, ::free, ::labs, ::llabs, ::malloc, ::memcpy, ::memset, ::printf;
}

/* Names that the vendors take. A file's own then clash here as they would there. */
struct dim3 {};
struct uint1 {};
struct uint2 {};
struct uint3 {};
#define TEFF_IMPL_VECTORS(name) \
  struct name##1 {};            \
  struct name##2 {};            \
  struct name##3 {};            \
  struct name##4 {};
// clang-format off
TEFF_IMPL_VECTORS(char) TEFF_IMPL_VECTORS(uchar) TEFF_IMPL_VECTORS(short) TEFF_IMPL_VECTORS(ushort)
TEFF_IMPL_VECTORS(int) TEFF_IMPL_VECTORS(long) TEFF_IMPL_VECTORS(ulong) TEFF_IMPL_VECTORS(longlong)
TEFF_IMPL_VECTORS(ulonglong) TEFF_IMPL_VECTORS(float) TEFF_IMPL_VECTORS(double)
// clang-format on

#define TEFF_IMPL_EXTREMES(T)                          \
  __host__ __device__ inline T min(T, T) { return 0; } \
  __host__ __device__ inline T max(T, T) { return 0; }
            TEFF_IMPL_EXTREMES(int) TEFF_IMPL_EXTREMES(unsigned) TEFF_IMPL_EXTREMES(long)
                TEFF_IMPL_EXTREMES(unsigned long) TEFF_IMPL_EXTREMES(float) TEFF_IMPL_EXTREMES(double)

#define TEFF_IMPL_EXTRAS(Real, f)                                                                      \
  __device__ Real cospi##f(Real), erfcinv##f(Real), erfcx##f(Real), erfinv##f(Real), normcdf##f(Real), \
      normcdfinv##f(Real), rcbrt##f(Real), rsqrt##f(Real), sinpi##f(Real);                             \
  __device__ void sincospi##f(Real, Real *, Real *);
                    TEFF_IMPL_EXTRAS(double, ) TEFF_IMPL_EXTRAS(float, f)

#endif
