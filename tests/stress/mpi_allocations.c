/* Each allocation of each MPI call fails in turn, on a rank that is its own partner or has another. */
#include "refusals.h"

#include <teff/mpi.h>

#include <stdlib.h>

static teff_status exchange_in_halves(MPI_Comm comm, teff_view1_f64 out, teff_view1_f64 in) {
  teff_mpi_exchange *exchange = NULL;
  const teff_status started = teff_mpi_sendrecv_start(&exchange, comm, out, 0, in, 0);
  const teff_status finished = teff_mpi_sendrecv_finish(&exchange);
  return started ? started : finished;
}

static uint64_t talk(MPI_Comm comm) {
  double values[60][3] = {{0}}, sum = 2;
  for (int row = 0; row < 60; row++) values[row][0] = row;
  double *const device = upload(values, sizeof values);
  teff_view2_f64 whole;
  teff_view1_f64 column[3];
  assert_ok(teff_view_wrap(&whole, "whole", device, TEFF_LAYOUT_RIGHT, 60, 3));
  for (int c = 0; c < 3; c++) assert_ok(teff_subview(&column[c], whole, teff_all(), teff_one(c)));
  SURVIVE(teff_mpi_allreduce(comm, teff_sum_f64, &sum));
  SURVIVE(teff_mpi_allreduce_array(comm, teff_sum_f64, device, 180));
  SURVIVE(teff_mpi_sendrecv(comm, column[0], 0, column[1], 0));
  SURVIVE(exchange_in_halves(comm, column[1], column[2]));
  assert_ok(teff_copy(values, device, sizeof values));
  assert_ok(teff_free(device));
  ck_assert(sum == 2 && values[59][2] == 59);
  return hash_bytes(values, sizeof values);
}

/* What Teff keeps for a communicator goes when that does. */
static uint64_t without_init(void) {
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_SELF, &comm);
  const uint64_t hash = talk(comm);
  MPI_Comm_free(&comm);
  return hash;
}

static uint64_t with_init(void) {
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_SELF, &comm);
  SURVIVE(teff_mpi_init(comm));
  const uint64_t hash = talk(comm);
  MPI_Comm_free(&comm);
  assert_ok(teff_finalize());
  return hash;
}

TEST_IF(the_mpi_calls_survive, !getenv("TEFF_TEST_PARTNER")) {
  refuse_each_allocation(without_init);
  refuse_each_allocation(with_init);
  assert_ok(teff_mpi_init(MPI_COMM_WORLD)); /* which other communicators then borrow from */
  assert_ok(teff_finalize());
  refuse_each_allocation(without_init);
}

enum { LONG = 5000 };
static int rank;

static teff_status reduce(MPI_Comm comm) {
  double values[200] = {1};
  const teff_status status = teff_mpi_allreduce_array(comm, teff_sum_f64, values, 200);
  ck_assert(values[0] == (status ? 1 : 2));
  return status;
}

/* Rank 0's strided views need buffers. Data that comes a turn late would have another `turn`. */
static teff_status trade(MPI_Comm comm, bool split) {
  static double values[2][2 * LONG], turn;
  teff_view1_f64 views[2];
  for (int v = 0; v < 2; v++) {
    assert_ok(teff_view_wrap(&views[v], "view", values[v], TEFF_LAYOUT_RIGHT, LONG));
    views[v].stride[0] = 2 - rank;
  }
  values[0][0] = ++turn;
  teff_mpi_exchange *exchange = NULL;
  teff_status status = split ? teff_mpi_sendrecv_start(&exchange, comm, views[0], !rank, views[1], !rank)
                             : teff_mpi_sendrecv(comm, views[0], !rank, views[1], !rank);
  if (exchange) status = teff_mpi_sendrecv_finish(&exchange);
  ck_assert((values[1][0] == turn) == !status);
  return status;
}

static teff_status attempt(int kind, MPI_Comm comm) {
  return kind == 0 ? teff_mpi_init(comm) : kind == 1 ? reduce(comm) : trade(comm, kind % 2);
}

/* Only rank 0 runs out, on a communicator that has a copy of its own or borrows the world's. */
TEST_EACH(a_rank_without_memory_fails_its_partner_too, 0, getenv("TEFF_TEST_PARTNER") ? 6 : 0) {
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  assert_ok(teff_mpi_init(MPI_COMM_WORLD));
  int granted = 0;
  for (int failures = 2; failures; granted++) {
    MPI_Comm comm;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    if (_i >= 4) assert_ok(teff_mpi_init(comm));
    plan_refusal(rank == 0 ? granted : -1, true);
    begin_refusing();
    failures = attempt(_i, comm) != TEFF_OK;
    end_refusing();
    MPI_Allreduce(MPI_IN_PLACE, &failures, 1, MPI_INT, MPI_SUM, comm);
    ck_assert_int_ne(failures, 1);
    assert_ok(attempt(_i, comm));
    MPI_Comm_free(&comm);
  }
  ck_assert_int_gt(granted, 1);
}

static void start_mpi(void) { MPI_Init(NULL, NULL); }
static void end_mpi(void) { MPI_Finalize(); }

void prepare_suite(TCase *tests) { tcase_add_unchecked_fixture(tests, start_mpi, end_mpi); }
