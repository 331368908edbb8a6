/* Saving a pool, which a trace does for each one that is made. */
#include "pool_format.h"

#include <teff/core/backend.h>
#include <teff/core/lifetime.h>
#include <teff/core/step.h>

size_t teff_pool_bytes(teff_pool pool) {
  if (!pool.impl_words || teff_impl_refuse_stale(__func__, "pool", pool.impl_words, pool.impl_serial)) return 0;
  return TEFF_POOL_HEADER_BYTES + (size_t)(pool.end - pool.begin) * record_bytes(pool.engine);
}

typedef struct {
  uint8_t *next;
  int words;
} saving;

static void save_slot(teff_engine engine, teff_impl_slot slot, void *context) {
  (void)engine;
  saving *const s = context;
  for (int i = 0, words = s->words; i < words; ++i, s->next += 4) write32(s->next, *teff_impl_slot_word(slot, i));
}

teff_status teff_pool_save(teff_pool pool, void *buffer, size_t bytes) {
  teff_status status = teff_impl_refuse_stale(__func__, "pool", pool.impl_words, pool.impl_serial);
  if (!status) status = teff_impl_refuse_in_graph(__func__, NULL);
  if (!status && !teff_impl_in_tool()) status = teff_impl_refuse_while_recording(__func__);
  if (status) return status;
  const size_t needed = teff_pool_bytes(pool);
  if (!needed)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_save: the pool was never created, or is destroyed");
  if (!buffer) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_save: the buffer is NULL");
  if (bytes < needed)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_save: the buffer has %zu bytes, but the pool needs %zu",
                           bytes, needed);

  uint8_t *const header = buffer, *const records = header + TEFF_POOL_HEADER_BYTES;
  saving next = {records, teff_impl_pooling_of(pool.engine).saved_words};
  status = teff_fence();
  if (!status) status = TEFF_IMPL_STEP(__func__, teff_impl_pool_read(__func__, pool, save_slot, &next));
  if (status) return status;
  write32(header + AT_ENGINE, pool.engine);
  write64(header + AT_SEED, pool.seed);
  write64(header + AT_BEGIN, (uint64_t)pool.begin);
  write64(header + AT_END, (uint64_t)pool.end);
  write32(header + AT_RECORD_BYTES, (uint32_t)record_bytes(pool.engine));
  write32(header + AT_RECORDS_CRC, teff_impl_crc32(records, needed - TEFF_POOL_HEADER_BYTES));
  teff_impl_seal_header(format, header);
  return TEFF_OK;
}
