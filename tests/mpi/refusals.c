/* After each refusal the receiver's view is as it was, and the next exchange works. */
#define _POSIX_C_SOURCE 200809L
#include "ranks.h"

#include <stdlib.h>

static teff_view3_i64 out, in;

static void make_views(teff_index side) {
  out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, side, side);
  in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, side, side);
}

static void go_on_and_end(void) {
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous));
  assert_block(in, previous, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

/* Rank 0 expects fewer, more, or as many elements in another shape, in messages that are eager or not. */
TEST_EACH(mismatched_extents_fail_at_both_ends_only, 0, 12) {
  const teff_index side = _i & 1 ? 40 : 2, rows[] = {3, 5, 2}, kind = _i / 4;
  make_views(side);
  teff_view3_i64 expected =
      make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, rank ? 4 : rows[kind], side, rank == 0 && kind == 2 ? 2 * side : side);
  teff_mpi_exchange *exchange = NULL;
  if (_i & 2) assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, expected, previous));
  const teff_status status =
      _i & 2 ? teff_mpi_sendrecv_finish(&exchange) : teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, expected, previous);
  if (rank == 0)
    assert_error(status, TEFF_ERROR_ARGUMENT, side == 2 ? "sends 4 x 2 x 2 elements of 8 bytes" : "sends 4 x 40 x 40");
  else if (next == 0)
    assert_error(status, TEFF_ERROR_ARGUMENT, "view \"block\" was not sent: it has 4 x ");
  else
    assert_ok(status);
  assert_block(expected, rank ? previous : 0, 0, 0, 0);
  assert_ok(teff_view_destroy(&expected));
  go_on_and_end();
}

TEST(other_element_sizes_and_view_ranks_are_mismatches) {
  make_views(2);
  teff_view3_i32 narrow;
  teff_view1_i64 flat;
  assert_ok(teff_view_wrap(&narrow, "narrow", (int32_t *)in.data, TEFF_LAYOUT_RIGHT, 4, 2, 2));
  assert_ok(teff_view_wrap(&flat, "flat", in.data, TEFF_LAYOUT_RIGHT, 16));
  assert_error(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, narrow, previous), TEFF_ERROR_ARGUMENT,
               "teff_mpi_sendrecv: view \"narrow\" was not written: it has 4 x 2 x 2 elements of 4 bytes, but rank");
  assert_error(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, flat, previous), TEFF_ERROR_ARGUMENT, "it has 16 elements");
  assert_block(in, rank, 0, 0, 0);
  go_on_and_end();
}

/* The first receive must not take the second transfer, which would fit it. */
TEST(swapped_exchanges_fail_in_whatever_order_they_finish) {
  make_views(40);
  teff_view3_i64 less_out = out, less_in = in;
  less_out.extent[0] = less_in.extent[0] = 2;
  teff_mpi_exchange *exchanges[2];
  assert_ok(teff_mpi_sendrecv_start(&exchanges[0], MPI_COMM_WORLD, out, next, less_in, previous));
  assert_ok(teff_mpi_sendrecv_start(&exchanges[1], MPI_COMM_WORLD, less_out, next, in, previous));
  for (int n = 0; n < 2; n++)
    assert_error(teff_mpi_sendrecv_finish(&exchanges[(n + rank) % 2]), TEFF_ERROR_ARGUMENT, "was not written");
  assert_block(in, rank, 0, 0, 0);
  go_on_and_end();
}

TEST_EACH(a_bad_view_on_one_rank_fails_its_partners_too, 0, 4) {
  make_views(40);
  teff_view3_i64 sent = out, received = in;
  if (rank == 0 && _i & 1) sent.extent[0] = 5;
  if (rank == 0 && !(_i & 1)) received.stride[1] = 0;
  teff_mpi_exchange *exchange = NULL;
  if (_i & 2)
    ck_assert((teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, sent, next, received, previous) != 0) == (rank == 0));
  const teff_status status =
      _i & 2 ? teff_mpi_sendrecv_finish(&exchange) : teff_mpi_sendrecv(MPI_COMM_WORLD, sent, next, received, previous);
  if (rank == 0)
    assert_error(status, TEFF_ERROR_ARGUMENT, _i & 1 ? "covers the bytes" : "stride 0 in dimension 1");
  else if (next == 0 || previous == 0)
    assert_error(status, TEFF_ERROR_ARGUMENT, "the call failed on rank 0");
  else
    assert_ok(status);
  assert_block(in, rank <= 1 ? rank : previous, 0, 0, 0);
  go_on_and_end();
}

TEST(what_a_failed_kernel_wrote_is_not_sent) {
  make_views(2);
  if (rank == 0) teff_kernel_fail("gave up at", 7);
  const teff_status status = teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous);
  if (rank == 0) assert_error(status, TEFF_ERROR_KERNEL, "gave up at: 7");
  if (rank == 1) assert_error(status, TEFF_ERROR_ARGUMENT, "not written, as the call failed on rank 0");
  assert_block(in, rank <= 1 ? rank : previous, 0, 0, 0);
  go_on_and_end();
}

TEST(bad_ranks_and_communicators_are_refused_at_once) {
  make_views(2);
  const MPI_Comm world = MPI_COMM_WORLD;
  assert_error(teff_mpi_sendrecv(world, out, ranks, in, previous), TEFF_ERROR_ARGUMENT, "cannot send to rank");
  assert_error(teff_mpi_sendrecv(world, out, next, in, -77), TEFF_ERROR_ARGUMENT, "cannot receive from rank -77");
  assert_error(teff_mpi_sendrecv(world, out, next, in, MPI_ANY_SOURCE), TEFF_ERROR_ARGUMENT, "cannot receive from");
  assert_error(teff_mpi_sendrecv(world, out, rank, in, MPI_PROC_NULL), TEFF_ERROR_ARGUMENT, "for ever to send to");
  assert_error(teff_mpi_sendrecv(world, out, MPI_PROC_NULL, in, rank), TEFF_ERROR_ARGUMENT, "for ever to receive");
  assert_error(teff_mpi_sendrecv(MPI_COMM_NULL, out, 0, in, 0), TEFF_ERROR_ARGUMENT, "is MPI_COMM_NULL");
  assert_error(teff_mpi_init(MPI_COMM_NULL), TEFF_ERROR_ARGUMENT, "teff_mpi_init: the communicator is MPI_COMM_NULL");
  if (ranks > 1) {
    MPI_Comm half, bridge;
    MPI_Comm_split(world, rank % 2, 0, &half);
    MPI_Intercomm_create(half, 0, world, 1 - rank % 2, 0, &bridge);
    assert_error(teff_mpi_sendrecv(bridge, out, 0, in, 0), TEFF_ERROR_ARGUMENT, "an intercommunicator");
    MPI_Comm_free(&bridge);
    MPI_Comm_free(&half);
  }
  assert_block(in, rank, 0, 0, 0);
  go_on_and_end();
}

TEST(handles_are_checked) {
  make_views(2);
  teff_mpi_exchange *exchange = NULL;
  assert_error(teff_mpi_sendrecv_start(NULL, MPI_COMM_WORLD, out, rank, in, rank), TEFF_ERROR_ARGUMENT, "is NULL");
  assert_error(teff_mpi_sendrecv_finish(NULL), TEFF_ERROR_ARGUMENT, "is NULL");
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, rank, in, MPI_PROC_NULL));
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, MPI_PROC_NULL, in, rank));
  teff_mpi_exchange *copy = exchange;
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_error(teff_mpi_sendrecv_finish(&copy), TEFF_ERROR_ARGUMENT, "finished already");
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, rank, in, rank)); /* in the same memory */
  assert_error(teff_mpi_sendrecv_finish(&copy), TEFF_ERROR_ARGUMENT, "finished already");
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_error(teff_mpi_sendrecv_start(&copy, MPI_COMM_WORLD, out, ranks, in, 0), TEFF_ERROR_ARGUMENT, "cannot send");
  ck_assert(!copy);
  go_on_and_end();
}

TEST(a_view_that_was_freed_meanwhile_is_not_written) {
  make_views(2);
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, in, previous));
  assert_ok(teff_view_destroy(&in));
  in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 2, 2);
  assert_error(teff_mpi_sendrecv_finish(&exchange), TEFF_ERROR_ARGUMENT, "was freed during the exchange");
  assert_block(in, rank, 0, 0, 0);
  go_on_and_end();
}

TEST(a_rank_that_cannot_start_fails_all) {
  const char *const setting = getenv("TEFF_MPI_GPU_AWARE");
  const bool was_set = setting != NULL, was_aware = teff_mpi_gpu_aware();
  if (rank == 0) setenv("TEFF_MPI_GPU_AWARE", "maybe", 1);
  const teff_status status = teff_mpi_init(MPI_COMM_WORLD);
  setenv("TEFF_MPI_GPU_AWARE", was_aware ? "1" : "0", 1);
  if (!was_set) unsetenv("TEFF_MPI_GPU_AWARE");
  assert_error(status, TEFF_ERROR_ARGUMENT, rank ? "teff_mpi_init: the call failed on rank 0" : "is 'maybe'");
}
