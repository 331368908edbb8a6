/* The core's locks. A forked child has one thread, so it must inherit no lock that another held. */
#include "process.h"

#include <pthread.h>
#include <stdatomic.h>

static pthread_mutex_t tables = PTHREAD_MUTEX_INITIALIZER, lifetime = PTHREAD_MUTEX_INITIALIZER,
                       pool = PTHREAD_MUTEX_INITIALIZER;

void teff_impl_lock(void) { pthread_mutex_lock(&tables); }
void teff_impl_unlock(void) { pthread_mutex_unlock(&tables); }
void teff_impl_lock_lifetime(void) { pthread_mutex_lock(&lifetime); }
void teff_impl_unlock_lifetime(void) { pthread_mutex_unlock(&lifetime); }
void teff_impl_lock_pool(void) { pthread_mutex_lock(&pool); }
void teff_impl_unlock_pool(void) { pthread_mutex_unlock(&pool); }

static atomic_bool forked;

bool teff_impl_is_forked(void) { return atomic_load(&forked); }

static void before_fork(void) {
  teff_impl_lock_lifetime();
  teff_impl_lock_pool();
  teff_impl_lock();
}

static void in_parent(void) {
  teff_impl_unlock();
  teff_impl_unlock_pool();
  teff_impl_unlock_lifetime();
}

static void in_child(void) {
  in_parent();
  atomic_store(&forked, true);
}

static __attribute__((constructor)) void watch_forks(void) { pthread_atfork(before_fork, in_parent, in_child); }
