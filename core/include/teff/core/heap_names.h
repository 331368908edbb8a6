/* teff_target_managed_heap has the compiler read this before each file of a target, whose calls of the C library's
   allocator it sends to <teff/core/heap.h>. Only the symbols change, so the file sees its usual declarations, and what
   else is linked with it keeps the C library's memory. It includes nothing, as feature macros are yet to be set. */
#ifndef TEFF_CORE_HEAP_NAMES_H
#define TEFF_CORE_HEAP_NAMES_H

#if defined(TEFF_IMPL_MANAGED_HEAP) && !defined(TEFF_IMPL_DEVICE_PASS) && !defined(__CUDA_ARCH__) && \
    !defined(__HIP_DEVICE_COMPILE__)
#pragma redefine_extname malloc teff_impl_heap_malloc
#pragma redefine_extname calloc teff_impl_heap_calloc
#pragma redefine_extname realloc teff_impl_heap_realloc
#pragma redefine_extname reallocarray teff_impl_heap_reallocarray
#pragma redefine_extname aligned_alloc teff_impl_heap_aligned_alloc
#pragma redefine_extname posix_memalign teff_impl_heap_posix_memalign
#pragma redefine_extname memalign teff_impl_heap_memalign
#pragma redefine_extname valloc teff_impl_heap_valloc
#pragma redefine_extname malloc_usable_size teff_impl_heap_usable_size
#pragma redefine_extname free teff_impl_heap_free
#pragma redefine_extname atexit teff_impl_heap_atexit
#endif

#endif
