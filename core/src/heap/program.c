/* The library teff_heap, which is linked into each program or shared library that has the managed heap. */
#define _GNU_SOURCE
#include <teff/base/config.h>
#include <teff/core/heap.h>

#include <dlfcn.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The linker is told to look for it. */
void teff_impl_heap_start(void) __attribute__((constructor(102), visibility("hidden")));

#if defined(TEFF_BACKEND_OPENMP) && !defined(TEFF_CHECKED)

void teff_impl_heap_start(void) { teff_impl_make_launches_wait(); }

#else

/* A library may free or resize a block of the code's, as getline does. So the calls that take a block are replaced for
   the whole process, and pass on those that are not the heap's to the allocator that they displaced. */
static struct {
  void (*free)(void *);
  void *(*realloc)(void *, size_t);
  size_t (*usable_size)(void *);
} next;

/* A sanitizer's, which may be in the program itself. */
void sanitizer_free(void *pointer) __asm__("__interceptor_free") __attribute__((weak));
void *sanitizer_realloc(void *pointer, size_t bytes) __asm__("__interceptor_realloc") __attribute__((weak));
size_t sanitizer_usable_size(void *pointer) __asm__("__interceptor_malloc_usable_size") __attribute__((weak));

static void look_up(void *function, const char *name) {
  const void *const address = dlsym(RTLD_NEXT, name);
  memcpy(function, &address, sizeof address);
}

/* Another library's constructor may be the first to need them. */
static void find_next(void) {
  static atomic_bool begun;
  if (atomic_exchange(&begun, true)) return; /* dlsym calls free */
  next.free = sanitizer_free, next.realloc = sanitizer_realloc, next.usable_size = sanitizer_usable_size;
  if (!next.realloc) look_up(&next.realloc, "realloc");
  if (!next.usable_size) look_up(&next.usable_size, "malloc_usable_size");
  if (!next.free) look_up(&next.free, "free");
}

void teff_impl_heap_start(void) {
  find_next();
  teff_impl_make_launches_wait();
}

/* They give way to an allocator that the program defines itself. */
#define REPLACEMENT __attribute__((weak, visibility("default")))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
REPLACEMENT void free(void *pointer) {
  if (!next.free) find_next();
  if (teff_impl_heap_owns(pointer))
    teff_impl_heap_free(pointer);
  else if (next.free)
    next.free(pointer);
}

REPLACEMENT void *realloc(void *pointer, size_t bytes) {
  if (!next.realloc) find_next();
  return teff_impl_heap_owns(pointer) ? teff_impl_heap_realloc(pointer, bytes) : next.realloc(pointer, bytes);
}

/* glibc's calls realloc, but another allocator's need not. */
REPLACEMENT void *reallocarray(void *pointer, size_t count, size_t size) {
  size_t bytes;
  return realloc(pointer, __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes);
}

REPLACEMENT size_t malloc_usable_size(void *pointer) {
  if (!next.usable_size) find_next();
  return teff_impl_heap_owns(pointer) ? teff_impl_heap_usable_size(pointer) : next.usable_size(pointer);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* Handlers run backwards, and a GPU's runtime takes the heap's memory with it. So it is started first. This is here
   because atexit ties a handler to the library that calls it. */
int teff_impl_heap_atexit(void (*handler)(void)) __attribute__((visibility("hidden")));
int teff_impl_heap_atexit(void (*handler)(void)) {
  teff_impl_heap_free(teff_impl_heap_malloc(1));
  return atexit(handler);
}

#endif
