#include "scratch.h"

#include <pthread.h>
#include <stdlib.h>

enum { PAGE = 4096 };

static _Thread_local char *scratch;
static _Thread_local size_t capacity;

static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static pthread_key_t key; /* only for its destructor */

static void release_at_exit(void *unused) {
  (void)unused;
  teff_impl_scratch_release();
}

static void create_key(void) { pthread_key_create(&key, release_at_exit); }

size_t teff_impl_scratch_bytes(void) { return capacity; }

void teff_impl_scratch_release(void) {
  free(scratch);
  scratch = NULL;
  capacity = 0;
}

teff_status teff_impl_scratch(const teff_impl_launch *launch, size_t bytes, char **memory) {
  if (bytes > capacity) {
    teff_impl_scratch_release();
    const size_t padded = (bytes + PAGE - 1) / PAGE * PAGE;
    scratch = aligned_alloc(PAGE, padded);
    if (!scratch)
      return teff_impl_launch_error(launch, TEFF_ERROR_MEMORY, "out of memory: no room for %zu bytes of scratch",
                                    bytes);
    capacity = padded;
    pthread_once(&key_once, create_key);
    pthread_setspecific(key, scratch);
  }
  *memory = scratch;
  return TEFF_OK;
}
