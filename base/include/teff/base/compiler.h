/* Function qualifiers, and the differences between the compilers that read Teff's headers. */
#ifndef TEFF_BASE_COMPILER_H
#define TEFF_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The type of loop indices and element counts. */
typedef int64_t teff_index;

/* GPU code is read twice, and TEFF_IMPL_DEVICE_PASS says only that this reading is for the device. A vendor's compiler
   reads a kernel file as C++, and says which GPU it is for. clang reads a device source as C, for any GPU, and the
   build defines the macro. */
#if defined(__CUDA_ARCH__)
#define TEFF_IMPL_DEVICE_PASS 1
#define TEFF_IMPL_NVIDIA_PASS 1
#elif defined(__HIP_DEVICE_COMPILE__)
#define TEFF_IMPL_DEVICE_PASS 1
#define TEFF_IMPL_AMD_PASS 1
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define TEFF_IMPL_GPU_COMPILER 1
#define TEFF_IMPL_DEVICE __attribute__((device))
#define TEFF_IMPL_HOST_DEVICE __attribute__((host)) __attribute__((device))
#elif !defined(TEFF_IMPL_DEVICE) /* the vendor layer for any other compiler may define these itself */
#define TEFF_IMPL_DEVICE
#define TEFF_IMPL_HOST_DEVICE
#endif

/* A kernel, or a helper that only kernels call. */
#define TEFF_KERNEL static inline __attribute__((unused)) TEFF_IMPL_DEVICE

/* A function that kernels and host code both call. */
#define TEFF_FUNCTION static inline __attribute__((unused)) TEFF_IMPL_HOST_DEVICE

/* A TEFF_FUNCTION that is always inlined, because a call would stop the loop around it from vectorising. Unoptimised,
   icx would take new stack for its variables on each pass of that loop. */
#if defined(__INTEL_LLVM_COMPILER) && !defined(__OPTIMIZE__)
#define TEFF_IMPL_INLINE TEFF_FUNCTION
#else
#define TEFF_IMPL_INLINE TEFF_FUNCTION __attribute__((always_inline))
#endif

/* A file-scope table that kernels and host code both read. HIP copies a plain constant to the device by itself, and
   its host code reads garbage from one marked as device data. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_CONSTANT static __attribute__((unused)) TEFF_IMPL_DEVICE const
#else
#define TEFF_CONSTANT static __attribute__((unused)) const
#endif

#ifdef __cplusplus
#define TEFF_IMPL_BEGIN_C extern "C" {
#define TEFF_IMPL_END_C }
#define TEFF_IMPL_ALIGNAS alignas
#define TEFF_IMPL_SAME_TYPE __is_same
#define TEFF_IMPL_STATIC_ASSERT static_assert
#else
#define TEFF_IMPL_BEGIN_C
#define TEFF_IMPL_END_C
#define TEFF_IMPL_ALIGNAS _Alignas
#define TEFF_IMPL_SAME_TYPE __builtin_types_compatible_p
/* For strict C99 glibc hides the keyword, which gcc and clang have anyway, behind a macro that no struct can hold. */
#undef _Static_assert
#define TEFF_IMPL_STATIC_ASSERT __extension__ _Static_assert
#endif

/* Both expand their arguments first. */
#define TEFF_IMPL_CAT(a, b) TEFF_IMPL_CAT_(a, b)
#define TEFF_IMPL_CAT_(a, b) a##b
#define TEFF_IMPL_PRAGMA(...) TEFF_IMPL_PRAGMA_(__VA_ARGS__)
#define TEFF_IMPL_PRAGMA_(...) _Pragma(#__VA_ARGS__)

/* A pragma within a launch. Where one macro hands the launch on to another, gcc before 12 moves its pragmas to the
   front. There they are an error in an expression, and are taken for the body of an `if`, so it gets none. */
#if __GNUC__ < 12 && !defined(__clang__)
#define TEFF_IMPL_MOVES_PRAGMAS 1
#define TEFF_IMPL_LAUNCH_PRAGMA(...)
#else
#define TEFF_IMPL_LAUNCH_PRAGMA(...) TEFF_IMPL_PRAGMA(__VA_ARGS__)
#endif

/* After an error gcc lists every macro that the launch went through, except those of a system header. So the launches'
   headers end as such. */
#if !defined(__clang__) && !defined(TEFF_IMPL_GPU_COMPILER)
#define TEFF_IMPL_HIDES_MACROS 1
#endif

/* A call in which Teff gives a void * for another pointer. Kernel files have -Wc++-compat, which __extension__ lifts
   only in gcc. */
#if defined(__clang__) && !defined(__cplusplus)
#define TEFF_IMPL_FROM_VOID(...)                                                                     \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc++-compat\"")(__VA_ARGS__) \
      _Pragma("clang diagnostic pop")
#else
#define TEFF_IMPL_FROM_VOID(...) (__VA_ARGS__)
#endif

/* Unrolls the loop that follows, whose trip count is a constant of at most 32. With a sanitizer's checks in each copy,
   clang takes minutes over some files. */
#ifdef TEFF_IMPL_SANITIZED
#define TEFF_IMPL_UNROLL
#elif defined(TEFF_IMPL_DEVICE_PASS) || (defined(__clang__) && !defined(__CUDACC__))
#define TEFF_IMPL_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define TEFF_IMPL_UNROLL
#else
#define TEFF_IMPL_UNROLL _Pragma("GCC unroll 32")
#endif

/* Stops a kernel as a memory fault would. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_TRAP() __trap()
#else
#define TEFF_IMPL_TRAP() __builtin_trap()
#endif

/* Keeps a GPU compiler from unrolling the loop that follows, at great cost in code and compile time. */
#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_NO_UNROLL _Pragma("unroll 1")
#else
#define TEFF_IMPL_NO_UNROLL
#endif

#endif
