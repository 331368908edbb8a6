/* Creating and destroying pools. */
#include <teff/core/memory.h>
#include <teff/random/pool.h>

#include <inttypes.h>

teff_status teff_pool_create(teff_pool *pool, teff_engine engine, uint64_t seed, teff_range1 range) {
  if (!pool) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: the pool is NULL");
  if (!teff_impl_is_philox(engine))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: there is no engine %d", (int)engine);
  teff_index count;
  if (range.end < range.begin || __builtin_sub_overflow(range.end, range.begin, &count) || count > INT64_MAX / 16)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: bad range [%" PRId64 ", %" PRId64 ")", range.begin,
                           range.end);
  uint32_t *words = (uint32_t *)teff_impl_new("teff_pool_create", (count + 31) / 32 * 32, 8, TEFF_DEVICE, true);
  if (!words) return TEFF_ERROR_MEMORY;
  const teff_pool created = {engine, seed, range.begin, range.end, words};
  *pool = created;
  return TEFF_OK;
}

teff_status teff_pool_destroy(teff_pool *pool) {
  if (!pool) return TEFF_OK;
  const teff_status status = teff_free(pool->impl_words);
  memset(pool, 0, sizeof *pool);
  return status;
}
