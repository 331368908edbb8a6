/* A libFuzzer target for the pool loader. docs/pools.md says how to run it. */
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
#define DRAW_CASE(type, id, algorithm, state)                \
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

/* Whatever loads must save as the same bytes, be safe to draw from, and load in part. */
static void load(const uint8_t *data, size_t bytes) {
  teff_pool pool;
  if (teff_pool_load(&pool, data, bytes) != TEFF_OK) return;
  const size_t used = teff_pool_bytes(pool);
  require(used <= bytes);
  if (pool.begin < pool.end) {
    uint8_t *saved = malloc(used);
    require(teff_pool_save(pool, saved, used) == TEFF_OK && memcmp(saved, data, used) == 0);
    free(saved);
    draw(pool);
    teff_pool part;
    require(teff_pool_load_range(&part, data, bytes, teff_range(pool.begin + 1, pool.end)) == TEFF_OK);
    teff_pool_destroy(&part);
    const teff_checkpoint parts[] = {{data, bytes}, {data + used, bytes - used}};
    if (teff_pool_load_parts(&part, parts, 2, teff_range(pool.begin, INT64_MAX)) == TEFF_OK) teff_pool_destroy(&part);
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
