/* For library code: the managed heap, which is the C library's allocator over memory that kernels reach. */
#ifndef TEFF_CORE_HEAP_H
#define TEFF_CORE_HEAP_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

/* As their namesakes, whose blocks they take too. Where no kernel can run, they give the C library's memory. */
void *teff_impl_heap_malloc(size_t bytes) __attribute__((malloc));
void *teff_impl_heap_calloc(size_t count, size_t size) __attribute__((malloc));
void *teff_impl_heap_realloc(void *pointer, size_t bytes);
void *teff_impl_heap_reallocarray(void *pointer, size_t count, size_t size);
void *teff_impl_heap_aligned_alloc(size_t alignment, size_t bytes) __attribute__((malloc));
int teff_impl_heap_posix_memalign(void **pointer, size_t alignment, size_t bytes);
void *teff_impl_heap_memalign(size_t alignment, size_t bytes) __attribute__((malloc));
void *teff_impl_heap_valloc(size_t bytes) __attribute__((malloc));
size_t teff_impl_heap_usable_size(void *pointer);
void teff_impl_heap_free(void *pointer);

/* Whether an address is in the heap's memory, used or not. It takes no lock. */
bool teff_impl_heap_owns(const void *pointer);

/* What the heap has taken from the backend, and how often and how long it has called on it. */
typedef struct {
  int64_t calls, nanoseconds, bytes, peak_bytes;
} teff_impl_heap_account;

teff_impl_heap_account teff_impl_heap_figures(void);

/* Makes teff_impl_launches_wait true from now on. */
void teff_impl_make_launches_wait(void);

TEFF_IMPL_END_C

#endif
