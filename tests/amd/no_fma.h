/* Read before all of Teff. It hides each fused operation that the source writes behind an empty instruction, so any
   that is left in the machine code is the compiler's. */
#ifndef TEFF_TESTS_NO_FMA_H
#define TEFF_TESTS_NO_FMA_H

#include <hip/hip_runtime.h>

#include <cmath>

#ifdef __HIP_DEVICE_COMPILE__
template <class T> static inline __host__ __device__ T hidden_fma(T a, T b, T c) {
  __asm__("" : "+v"(a) : "v"(b), "v"(c));
  return a;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
#define fma(...) hidden_fma<double>(__VA_ARGS__)
#define fmaf(...) hidden_fma<float>(__VA_ARGS__)
#define __builtin_fma(...) hidden_fma<double>(__VA_ARGS__)
#define __builtin_fmaf(...) hidden_fma<float>(__VA_ARGS__)
// NOLINTEND(bugprone-reserved-identifier)
#endif

#include <teff/backend/vendor.h>
#include <teff_libm/renamed.h>

#include "../../random/src/generator/values.h"

/* The wrapper has its own. */
#undef fma
#undef fmaf

#endif
