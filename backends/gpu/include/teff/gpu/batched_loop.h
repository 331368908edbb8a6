/* A loop over arrays of under 8 bytes an element. With one index a thread, too few bytes are in flight to keep the
   memory busy. So a thread takes several, and makes all their loads before the first store. A compiler does that only
   for `restrict` parameters of the entry itself, which the library uses once it has seen the arrays to be apart.

   A thread's indices lie a block apart. Neighbouring ones would make a triad of bytes 1.4 times as fast, but stores to
   interleaved bytes, such as pixels, 9 times as slow. */
#ifndef TEFF_GPU_BATCHED_LOOP_H
#define TEFF_GPU_BATCHED_LOOP_H

#include <teff/gpu/mark.h>

/* The size of the elements that a parameter leads to, which is too much if it may hold any pointer. */
template <class T> constexpr size_t teff_impl_element_bytes(T *) {
  return (__is_class(T) || __is_union(T)) && sizeof(T) >= sizeof(void *) ? SIZE_MAX : 0;
}
template <class T> constexpr auto teff_impl_pointee_bytes(T *) -> decltype(sizeof(T[1])) { return sizeof(T); }
constexpr size_t teff_impl_pointee_bytes(...) { return SIZE_MAX; }
template <class T> constexpr size_t teff_impl_element_bytes(T **) { return teff_impl_pointee_bytes((T *)nullptr); }

template <class... P> constexpr bool teff_impl_are_narrow() {
  const size_t sizes[] = {0, teff_impl_element_bytes((P *)nullptr)...};
  size_t widest = 0;
  for (const size_t size : sizes) widest = size > widest ? size : widest;
  return widest > 0 && widest <= 4;
}

template <class T> struct teff_impl_apart { using type = T; };
#if defined(__CUDACC__) || defined(__HIP__) /* the simulation's gcc would not heed the branches below */
template <class T> struct teff_impl_apart<T *> { using type = T *__restrict__; };
#endif

template <class T> TEFF_KERNEL void teff_impl_reveal(T, const volatile void **) {}
template <class T> TEFF_KERNEL void teff_impl_reveal(T *array, const volatile void **to) { *to = array; }
template <class T> TEFF_KERNEL void teff_impl_touch(T) {}
template <class T> TEFF_KERNEL void teff_impl_touch(T *array) { *(volatile char *)array = 0; }

/* The line's extent is the number of blocks, all of which are full.

   A kernel may still reach an array by an address that it finds in memory. Two branches that never run keep such
   accesses in order. The first lets any pointer be a copy of the parameters. The second makes every array one that is
   written, and is compiled only if the kernel may store through a pointer that is not a parameter. */
template <auto Kernel, class... P>
static __global__ TEFF_IMPL_LOOP_BOUNDS void teff_impl_batched_kernel(const teff_impl_gpu_line line, P... arguments) {
  static const volatile void *revealed[sizeof...(P) + 1];
  if (line.extent == 0) {
    const volatile void **next = revealed;
    (teff_impl_reveal(arguments, next++), ...);
    *next = revealed;
  }
  *teff_impl_block_mark() = line.mark;
  const char before = *(const char *)revealed;
  const teff_index first = line.begin + (teff_index)blockIdx.x * (TEFF_IMPL_BATCH * TEFF_IMPL_BLOCK) + threadIdx.x;
  /* No pragma, so that only a short kernel is unrolled. */
  for (int n = 0; n < TEFF_IMPL_BATCH; n++) Kernel(first + n * TEFF_IMPL_BLOCK, arguments...);
  if (*(const char *)revealed != before) (teff_impl_touch(arguments), ...);
}

template <int Rank, auto Kernel, class... P>
static teff_impl_gpu_kernel teff_impl_with_batches(teff_impl_gpu_kernel kernel) {
  if constexpr (Rank == 1 && teff_impl_are_narrow<P...>())
    kernel.batched_entry = TEFF_IMPL_ENTRY(teff_impl_batched_kernel<Kernel, typename teff_impl_apart<P>::type...>);
  return kernel;
}

#endif
