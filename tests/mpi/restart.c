#include "ranks.h"

enum { STREAMS = 1003, SEED = 8, MOST_RANKS = 16, ROOM = TEFF_POOL_HEADER_BYTES + 24 * STREAMS };

TEFF_KERNEL void draw(teff_index i, uint64_t *sum, teff_pool pool) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
  *sum += scramble((uint64_t)i << 32 | teff_rng_u32(&g));
  teff_pool_put(pool, i, &g);
}

static uint64_t second_draws(void) {
  uint64_t sum = 0;
  for (uint64_t i = 0; i < STREAMS; i++) {
    teff_xorwow g;
    teff_rng_init(&g, SEED, i, 1);
    sum += scramble(i << 32 | teff_rng_u32(&g));
  }
  return sum;
}

TEST(pools_saved_by_all_ranks_are_loaded_by_one_fewer) {
  static char saved[MOST_RANKS][ROOM];
  ck_assert_int_le(ranks, MOST_RANKS);
  teff_pool pool;
  uint64_t sum = 0;
  teff_range1 mine = teff_range_share(teff_range(0, STREAMS), rank, ranks);
  assert_ok(teff_pool_create(&pool, TEFF_XORWOW, SEED, mine));
  assert_ok(teff_parallel_reduce(draw, teff_sum_u64, mine, &sum, pool));
  assert_ok(teff_pool_save(pool, saved[rank], ROOM));
  assert_ok(teff_pool_destroy(&pool));
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, saved, ROOM, MPI_BYTE, MPI_COMM_WORLD);

  teff_checkpoint parts[MOST_RANKS];
  for (int r = 0; r < ranks; r++) {
    parts[r].buffer = saved[r];
    parts[r].bytes = ROOM;
  }
  const int loaders = ranks > 1 ? ranks - 1 : 1;
  sum = 0;
  if (rank < loaders) {
    mine = teff_range_share(teff_range(0, STREAMS), rank, loaders);
    assert_ok(teff_pool_load_parts(&pool, parts, (size_t)ranks, mine));
    assert_ok(teff_parallel_reduce(draw, teff_sum_u64, mine, &sum, pool));
    assert_ok(teff_pool_destroy(&pool));
  }
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_u64, &sum));
  ck_assert(sum == second_draws());
}
