#include "ranks.h"

TEST(built_in_reducers_agree_with_mpi) {
  const int64_t mine = (int64_t)scramble((uint64_t)rank) >> 8;
  long long sum = mine, least = mine, bits = mine, due[3];
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_i64, &sum));
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_min_i64, &least));
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_bor_i64, &bits));
  MPI_Allreduce(&mine, &due[0], 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(&mine, &due[1], 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
  MPI_Allreduce(&mine, &due[2], 1, MPI_INT64_T, MPI_BOR, MPI_COMM_WORLD);
  ck_assert(sum == due[0] && least == due[1] && bits == due[2]);

  teff_loc_f64 peak = {rank == 0 ? 0.0 : 1.0, 100 - rank};
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_maxloc_f64, &peak));
  ck_assert_int_eq(peak.index, 101 - ranks);
}

/* The largest value, with a join that remembers its operands' order and bracketing. */
typedef struct {
  uint64_t word[128];
} history;

TEFF_FUNCTION void no_history(history *h) { memset(h, 0, sizeof *h); }
TEFF_FUNCTION void join_histories(history *into, const history *later) {
  for (int w = 0; w < 128; w++) into->word[w] = scramble(3 * into->word[w] + later->word[w]);
}
TEFF_REDUCER(histories, history, no_history, join_histories);

static uint64_t leaf(int owner, teff_index word) { return scramble((uint64_t)(word * 64 + owner)); }

/* The tree of docs/reference/mpi.md, over `count` of its places from `first`. */
static uint64_t replay(int first, int count, int pairs, teff_index word) {
  if (count > 1)
    return scramble(3 * replay(first, count / 2, pairs, word) + replay(first + count / 2, count / 2, pairs, word));
  return first < pairs ? scramble(3 * leaf(2 * first, word) + leaf(2 * first + 1, word)) : leaf(first + pairs, word);
}

static int places(void) {
  int power = 1;
  while (2 * power <= ranks) power *= 2;
  return power;
}

TEST(every_rank_gets_the_documented_tree_in_logarithmic_steps) {
  history h;
  for (int w = 0; w < 128; w++) h.word[w] = leaf(rank, w);
  messages_sent = 0;
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, histories, &h));
  ck_assert_int_le(messages_sent, __builtin_ctz((unsigned)places()) + (ranks > places() ? 2 : 0));
  for (int w = 0; w < 128; w++) ck_assert(h.word[w] == replay(0, places(), ranks - places(), w));
}

TEST_EACH(arrays_of_any_length_and_space_use_the_same_tree, 0, 16) {
  static const teff_index counts[] = {0, 1, 2, 70};
  const teff_index count = counts[_i % 4];
  const size_t bytes = (size_t)count * sizeof(history);
  static history host[70];
  for (teff_index w = 0; w < 128 * count; w++) host[w / 128].word[w % 128] = leaf(rank, w);
  history *const values = TEFF_NEW(history, count, (teff_space)(_i / 4));
  assert_ok(teff_copy(values, host, bytes));
  assert_ok(teff_mpi_allreduce_array(MPI_COMM_WORLD, histories, values, count));
  assert_ok(teff_copy(host, values, bytes));
  teff_index wrong = 0;
  for (teff_index w = 0; w < 128 * count; w++)
    wrong += host[w / 128].word[w % 128] != replay(0, places(), ranks - places(), w);
  ck_assert_int_eq(wrong, 0);
  assert_ok(teff_free(values));
}

/* Terms of every size that cancel in distant pairs, and leave the last. */
TEFF_KERNEL void add_term(teff_index i, teff_exact_f64 *sum, teff_index half) {
  const uint64_t bits = scramble((uint64_t)(i % half));
  const double term = teff_u64_as_f64(bits >> 2);
  teff_exact_add(sum, i == 2 * half ? 0x1.8p-900 : i < half ? term : -term);
}

TEST(an_exact_sum_is_the_same_on_any_number_of_ranks) {
  const teff_index half = 1001;
  teff_exact_f64 sum;
  const teff_range1 mine = teff_range_share(teff_range(0, 2 * half + 1), rank, ranks);
  assert_ok(teff_parallel_reduce(add_term, teff_sum_exact_f64, mine, &sum, half));
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_exact_f64, &sum));
  ck_assert(teff_exact_round(&sum) == 0x1.8p-900);
}

TEST(part_of_the_ranks_reduce_alone) {
  MPI_Comm alike;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &alike);
  uint32_t members = 1u << rank;
  assert_ok(teff_mpi_allreduce(alike, teff_bor_u32, &members));
  ck_assert_uint_eq(members, (0x55555555u << rank % 2) & ((1u << ranks) - 1));
  MPI_Comm_free(&alike);
}

TEST(ranks_that_disagree_all_fail_and_keep_their_values) {
  const bool last = rank == ranks - 1;
  static double x[300];
  x[0] = 1;
  assert_error(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, last ? NULL : x), TEFF_ERROR_ARGUMENT,
               last ? "teff_mpi_allreduce: the pointer to the value is NULL" : "the call failed on rank");
  assert_error(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_f64, x, last ? -1 : 300), TEFF_ERROR_ARGUMENT,
               last ? "the count -1" : "the call failed on rank");
  assert_error(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_f64, last ? NULL : x, 2), TEFF_ERROR_ARGUMENT,
               last ? "teff_mpi_allreduce_array: the source of 16 bytes is NULL" : "the call failed on rank");
  if (ranks > 1) {
    float y = 1;
    assert_error(last ? teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f32, &y)
                      : teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, x),
                 TEFF_ERROR_ARGUMENT, "values of 4 and of 8 bytes");
    assert_error(last ? teff_mpi_allreduce(MPI_COMM_WORLD, teff_max_f64, x)
                      : teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, x),
                 TEFF_ERROR_ARGUMENT, last ? "reducers differ, and this one's is teff_max_f64" : "is teff_sum_f64");
    assert_error(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_f64, x, last ? 300 : 2), TEFF_ERROR_ARGUMENT,
                 "counts differ, from 2 to 300");
  }
  assert_ok(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, x));
  ck_assert(x[0] == ranks);
}
