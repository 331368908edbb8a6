/* In the checked build, a refused index also names the kernel, the pool and its range. <teff/random/pool.h> ends by
   reading this. */
#ifndef TEFF_RANDOM_CHECKED_POOL_H
#define TEFF_RANDOM_CHECKED_POOL_H

#include <teff/core/checked_text.h>
#include <teff/random/pool.h>

#ifdef TEFF_CHECKED

/* The first failure is the one kept, so this replaces the plain one that follows it. */
TEFF_IMPL_COLD void teff_impl_refuse_stream(const char *caller, const char *call, teff_index begin, teff_index end,
                                            teff_index index) {
  teff_impl_text who = teff_impl_no_text();
  teff_impl_add_words(&who, caller);
  teff_impl_add_words(&who, ", whose pool has the streams [");
  teff_impl_add_number(&who, begin);
  teff_impl_add_words(&who, ", ");
  teff_impl_add_number(&who, end);
  teff_impl_add_words(&who, "): ");
  teff_impl_add_words(&who, call);
  teff_impl_fail(who.length < TEFF_IMPL_FAIL_FUNCTION_BYTES ? who.chars : call, "the pool has no stream",
                 teff_impl_signed(index));
}

TEFF_IMPL_INLINE teff_status teff_impl_checked_pool_call(const char *caller, bool put, teff_pool pool, teff_index index,
                                                         teff_impl_rng rng) {
  if (pool.engine == rng.engine && (index < pool.begin || index >= pool.end))
    teff_impl_refuse_stream(caller, put ? "teff_pool_put" : "teff_pool_get", pool.begin, pool.end, index);
  return put ? teff_impl_pool_put(pool, index, rng) : teff_impl_pool_get(pool, index, rng);
}

#define teff_impl_pool_get(...) teff_impl_checked_pool_call(__func__, false, __VA_ARGS__)
#define teff_impl_pool_put(...) teff_impl_checked_pool_call(__func__, true, __VA_ARGS__)

#endif
#endif
