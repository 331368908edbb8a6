/* Reading a pool's checkpoints. */
#include "pool_format.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* `who` starts an error message: the call's name, and which of several checkpoints it was reading. */

static teff_status check_fields(const char *who, teff_pool_info *info, uint32_t stated_record_bytes) {
  if (!teff_engine_name(info->engine))
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint is of an unknown engine, %u", who,
                           (unsigned)info->engine);
  const size_t record = record_bytes(info->engine);
  if (stated_record_bytes != record)
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint claims records of %" PRIu32 " bytes, but %s has %zu",
                           who, stated_record_bytes, teff_engine_name(info->engine), record);
  const uint64_t count = (uint64_t)info->end - (uint64_t)info->begin;
  const teff_index limit = teff_impl_pooling_of(info->engine).streams;
  if (info->end < info->begin || count > (SIZE_MAX - TEFF_POOL_HEADER_BYTES) / record ||
      (limit && count && (info->begin < 0 || info->end > limit)))
    return teff_impl_error(TEFF_ERROR_FORMAT,
                           "%s: the checkpoint claims the impossible range [%" PRId64 ", %" PRId64 ")", who,
                           info->begin, info->end);
  info->bytes = TEFF_POOL_HEADER_BYTES + count * record;
  return TEFF_OK;
}

static teff_status read_header(const char *who, teff_checkpoint checkpoint, teff_pool_info *info) {
  const uint8_t *const header = checkpoint.buffer;
  const teff_status status = teff_impl_check_header(who, format, header, checkpoint.bytes);
  if (status) return status;
  *info = (teff_pool_info){(teff_engine)read32(header + AT_ENGINE), read64(header + AT_SEED),
                           (teff_index)read64(header + AT_BEGIN), (teff_index)read64(header + AT_END), 0};
  return check_fields(who, info, read32(header + AT_RECORD_BYTES));
}

teff_status teff_pool_inspect(teff_pool_info *info, const void *buffer, size_t bytes) {
  if (!info) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_inspect: the result's pointer is NULL");
  teff_pool_info read = {0};
  const teff_status status = read_header("teff_pool_inspect", (teff_checkpoint){buffer, bytes}, &read);
  if (!status) *info = read;
  return status;
}

#define SLOT(T, id, n, a, state, bits, most, words, ...) uint32_t T[words];

static bool is_state(teff_engine engine, const teff_impl_pooling *pooling, const uint8_t *record) {
  uint32_t words[sizeof(union {TEFF_IMPL_ENGINE_LIST(SLOT)}) / sizeof(uint32_t)];
  uint32_t live = 0;
  for (int i = 0; i < pooling->saved_words; ++i, record += 4) {
    words[i] = read32(record);
    if (i < pooling->live_words) live |= words[i] >> (i ? 0 : pooling->idle_bits);
  }
  return (live || !pooling->live_words) && (!pooling->is_state || pooling->is_state(engine, words));
}

/* The streams that one checkpoint gives to the new pool. */
typedef struct {
  teff_index begin, end;
  const uint8_t *records;
} piece;

static teff_status take_piece(const char *who, teff_checkpoint checkpoint, teff_pool_info info, teff_range1 range,
                              piece *taken) {
  const uint8_t *const header = checkpoint.buffer, *const records = header + TEFF_POOL_HEADER_BYTES;
  *taken =
      (piece){info.begin > range.begin ? info.begin : range.begin, info.end < range.end ? info.end : range.end, NULL};
  if (checkpoint.bytes < info.bytes)
    return teff_impl_error(TEFF_ERROR_FORMAT,
                           "%s: the checkpoint is truncated: its header claims %zu bytes, but the buffer has %zu", who,
                           info.bytes, checkpoint.bytes);
  if (taken->begin >= taken->end) return TEFF_OK;
  if (read32(header + AT_RECORDS_CRC) != teff_impl_crc32(records, info.bytes - TEFF_POOL_HEADER_BYTES))
    return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint is damaged: its records' checksum is wrong", who);
  const size_t record = record_bytes(info.engine);
  taken->records = records + (size_t)(taken->begin - info.begin) * record;
  const teff_impl_pooling pooling = teff_impl_pooling_of(info.engine);
  for (teff_index i = taken->begin; i < taken->end; ++i)
    if (!is_state(info.engine, &pooling, taken->records + (size_t)(i - taken->begin) * record))
      return teff_impl_error(TEFF_ERROR_FORMAT, "%s: the checkpoint's stream %" PRId64 " is not a state of %s", who, i,
                             teff_engine_name(info.engine));
  return TEFF_OK;
}

/* Sets the pool's engine and seed, and lists the pieces that are not empty. */
static teff_status take_pieces(const char *call, const teff_checkpoint *parts, size_t count, teff_pool *pool,
                               piece *pieces, size_t *taken) {
  for (size_t n = 0; n < count; ++n) {
    char who[64];
    snprintf(who, sizeof who, count > 1 ? "%s: part %zu" : "%s", call, n);
    teff_pool_info info = {0};
    teff_status status = read_header(who, parts[n], &info);
    if (status) return status;
    if (n > 0 && (info.engine != pool->engine || info.seed != pool->seed))
      return teff_impl_error(TEFF_ERROR_ARGUMENT,
                             "%s: it is %s with seed %" PRIu64 ", but part 0 is %s with seed %" PRIu64, who,
                             teff_engine_name(info.engine), info.seed, teff_engine_name(pool->engine), pool->seed);
    pool->engine = info.engine;
    pool->seed = info.seed;
    status = take_piece(who, parts[n], info, teff_range(pool->begin, pool->end), &pieces[*taken]);
    if (status) return status;
    if (pieces[*taken].records) ++*taken;
  }
  return TEFF_OK;
}

static int by_begin(const void *a, const void *b) {
  const teff_index x = ((const piece *)a)->begin, y = ((const piece *)b)->begin;
  return (x > y) - (x < y);
}

static teff_status check_cover(const char *call, teff_pool pool, const piece *sorted, size_t count) {
  teff_index next = pool.begin;
  for (size_t n = 0; n < count && sorted[n].begin <= next; ++n) {
    if (sorted[n].begin < next)
      return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: two checkpoints hold the stream %" PRId64, call,
                             sorted[n].begin);
    next = sorted[n].end;
  }
  if (next == pool.end) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT,
                         "%s: no checkpoint holds the stream %" PRId64 " of the range [%" PRId64 ", %" PRId64 ")", call,
                         next, pool.begin, pool.end);
}

typedef struct {
  piece *from;
  teff_impl_pooling pooling;
} loading;

static void load_slot(teff_engine engine, teff_impl_slot slot, void *context) {
  loading *const l = context;
  if (l->pooling.start) l->pooling.start(engine, slot);
  for (int i = 0, words = l->pooling.saved_words; i < words; ++i, l->from->records += 4)
    *teff_impl_slot_word(slot, i) = read32(l->from->records);
  if (++l->from->begin == l->from->end) ++l->from;
}

/* Allocates the pool only once everything is checked, so a header cannot ask for more than its buffer backs. */
static teff_status load(const char *call, teff_pool *pool, const teff_checkpoint *parts, size_t count,
                        teff_range1 range) {
  if (!pool) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pool's pointer is NULL", call);
  if (!parts || !count)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the list of checkpoints is NULL or empty", call);
  if (range.end < range.begin)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the range [%" PRId64 ", %" PRId64 ") ends before it begins", call,
                           range.begin, range.end);
  piece *const pieces = calloc(count, sizeof *pieces);
  if (!pieces) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory for %zu checkpoints", call, count);

  teff_pool loaded = {.begin = range.begin, .end = range.end};
  size_t taken = 0;
  teff_status status = take_pieces(call, parts, count, &loaded, pieces, &taken);
  qsort(pieces, taken, sizeof *pieces, by_begin);
  if (!status) status = check_cover(call, loaded, pieces, taken);
  if (!status) {
    loading from = {pieces, teff_impl_pooling_of(loaded.engine)};
    status = teff_impl_pool_make(call, pool, loaded, range.stream, load_slot, &from);
  }
  free(pieces);
  return status;
}

teff_status teff_impl_pool_load(const char *call, teff_pool *pool, const void *buffer, size_t bytes) {
  const teff_checkpoint whole = {buffer, bytes};
  teff_pool_info info = {0};
  const teff_status status = read_header(call, whole, &info);
  return status ? status : load(call, pool, &whole, 1, teff_range(info.begin, info.end));
}

teff_status teff_pool_load(teff_pool *pool, const void *buffer, size_t bytes) {
  return teff_impl_pool_load("teff_pool_load", pool, buffer, bytes);
}

teff_status teff_pool_load_range(teff_pool *pool, const void *buffer, size_t bytes, teff_range1 range) {
  return load("teff_pool_load_range", pool, &(teff_checkpoint){buffer, bytes}, 1, range);
}

teff_status teff_pool_load_parts(teff_pool *pool, const teff_checkpoint *parts, size_t count, teff_range1 range) {
  return load("teff_pool_load_parts", pool, parts, count, range);
}
