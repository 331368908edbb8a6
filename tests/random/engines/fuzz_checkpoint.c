/* A libFuzzer target for the pool loader. docs/how-to/testing.md says how to run it. */
#include "seal.h"

#include <stdlib.h>

static void require(bool condition) {
  if (!condition) abort();
}

static void ignore(teff_status status, const char *message, void *context) {
  (void)status;
  (void)message;
  (void)context;
}

/* The fuzzer runs on OpenMP, where host code can reach a pool. */
#define DRAW_CASE(type, id, ...)                             \
  case id: {                                                 \
    type g;                                                  \
    require(teff_pool_get(pool, pool.begin, &g) == TEFF_OK); \
    for (int n = 0; n < 50; ++n) {                           \
      const double u = teff_rng_uniform_f64(&g);             \
      require(u > 0 && u <= 1);                              \
    }                                                        \
    break;                                                   \
  }

static void draw(teff_pool pool) {
  switch (pool.engine) {
    TEFF_IMPL_ENGINES(DRAW_CASE)
  default: abort();
  }
}

static teff_checkpoint save_and_destroy(teff_pool pool) {
  const size_t bytes = teff_pool_bytes(pool);
  void *buffer = malloc(bytes);
  require(teff_pool_save(pool, buffer, bytes) == TEFF_OK && teff_pool_destroy(&pool) == TEFF_OK);
  return (teff_checkpoint){buffer, bytes};
}

static teff_checkpoint cut(teff_checkpoint whole, teff_index begin, teff_index end) {
  teff_pool part;
  require(teff_pool_load_range(&part, whole.buffer, whole.bytes, teff_range(begin, end)) == TEFF_OK);
  return save_and_destroy(part);
}

static void cut_and_join(teff_checkpoint whole, teff_index begin, teff_index end) {
  const teff_index middle = begin + (end - begin) / 2;
  const teff_checkpoint parts[] = {cut(whole, middle, end), cut(whole, begin, middle)};
  teff_pool pool;
  require(teff_pool_load_parts(&pool, parts, 2, teff_range(begin, end)) == TEFF_OK);
  const teff_checkpoint joined = save_and_destroy(pool);
  require(joined.bytes <= whole.bytes && memcmp(joined.buffer, whole.buffer, joined.bytes) == 0);
  free((void *)joined.buffer);
  free((void *)parts[0].buffer);
  free((void *)parts[1].buffer);
}

/* Whatever loads must be safe to draw from, and give the same bytes when it is cut in two and joined again. */
static void load(const uint8_t *data, size_t bytes) {
  teff_pool pool;
  if (teff_pool_load(&pool, data, bytes) != TEFF_OK) return;
  if (pool.begin < pool.end) {
    draw(pool);
    cut_and_join((teff_checkpoint){data, bytes}, pool.begin, pool.end);
  }
  teff_pool_destroy(&pool);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

/* A second try with the checksums mended lets mutations reach the checks behind them. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
  teff_set_error_handler(ignore, NULL);
  load(data, bytes);
  if (bytes < TEFF_POOL_HEADER_BYTES) return 0;
  uint8_t *mended = memcpy(malloc(bytes), data, bytes);
  seal(mended, bytes);
  load(mended, bytes);
  free(mended);
  return 0;
}
