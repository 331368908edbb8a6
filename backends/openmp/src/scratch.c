#include "scratch.h"

#include <pthread.h>
#include <stdlib.h>

enum { PAGE = 4096 };

/* The destructor is the C library's own, so it survives the unloading of a plugin that holds Teff. */
static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static _Thread_local size_t capacity;

static void create_key(void) { pthread_key_create(&key, free); }

static char *held(void) { return capacity ? pthread_getspecific(key) : NULL; }

size_t teff_impl_scratch_bytes(void) { return held() ? capacity : 0; }

void teff_impl_scratch_release(void) {
  free(held());
  if (capacity) pthread_setspecific(key, NULL);
  capacity = 0;
}

teff_status teff_impl_scratch(const teff_impl_launch *launch, size_t bytes, char **memory) {
  *memory = held();
  if (*memory && bytes <= capacity) return TEFF_OK;
  teff_impl_scratch_release();
  pthread_once(&key_once, create_key);
  const size_t padded = teff_impl_round_up(bytes, PAGE);
  *memory = aligned_alloc(PAGE, padded);
  if (!*memory || pthread_setspecific(key, *memory)) {
    free(*memory);
    return teff_impl_launch_error(launch, TEFF_ERROR_MEMORY, "out of memory: no room for %zu bytes of scratch", bytes);
  }
  capacity = padded;
  return TEFF_OK;
}
