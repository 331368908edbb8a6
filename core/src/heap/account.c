/* The heap's lock and its figures, which a profile reads even as an error ends the program. */
#include "heap.h"

#include <pthread.h>

teff_impl_heap_account teff_impl_heap_totals;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void teff_impl_lock_heap(void) { pthread_mutex_lock(&lock); }

void teff_impl_unlock_heap(void) { pthread_mutex_unlock(&lock); }

teff_impl_heap_account teff_impl_heap_figures(void) {
  teff_impl_lock_heap();
  const teff_impl_heap_account copy = teff_impl_heap_totals;
  teff_impl_unlock_heap();
  return copy;
}
