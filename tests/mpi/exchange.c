#include "ranks.h"

#include <stdlib.h>

static teff_status trade(bool split, MPI_Comm comm, teff_view3_i64 out, int to, teff_view3_i64 in, int from) {
  if (!split) return teff_mpi_sendrecv(comm, out, to, in, from);
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_mpi_sendrecv_start(&exchange, comm, out, to, in, from));
  const teff_status status = teff_mpi_sendrecv_finish(&exchange);
  ck_assert(!exchange);
  return status;
}

/* Whole blocks are dense, and their inner parts are not. The blocks are past MPI's eager limit, or fit in a header. */
TEST_EACH(any_spaces_layouts_and_strides_go_round_a_ring, 0, 32) {
  const teff_space from = (teff_space)(_i % 4), to = (teff_space)(_i / 4 % 4);
  const teff_index x = _i < 16 ? 7 : 2, y = _i < 16 ? 9 : 3, z = _i < 16 ? 11 : 4;
  for (int variant = 0; variant < 32; variant++) {
    const teff_index a = variant & 1, b = variant >> 1 & 1;
    teff_view3_i64 source = make_block(from, (teff_layout)(variant >> 2 & 1), x + 2 * a, y + 2 * a, z + 2 * a), out;
    teff_view3_i64 target = make_block(to, (teff_layout)(variant >> 3 & 1), x + b, y + b, z + b), in, rim;
    assert_ok(teff_subview(&out, source, teff_range(a, x + a), teff_range(a, y + a), teff_range(a, z + a)));
    assert_ok(teff_subview(&in, target, teff_range(b, x + b), teff_range(b, y + b), teff_range(b, z + b)));
    assert_ok(trade(variant >> 4, MPI_COMM_WORLD, out, next, in, previous));
    assert_block(in, previous, a, a, a);
    assert_ok(teff_subview(&rim, target, teff_all(), teff_range(0, b), teff_all()));
    assert_block(rim, rank, 0, 0, 0);
    assert_ok(teff_subview(&rim, target, teff_all(), teff_all(), teff_range(0, b)));
    assert_block(rim, rank, 0, 0, 0);
    assert_ok(teff_view_destroy(&source));
    assert_ok(teff_view_destroy(&target));
  }
}

TEFF_VIEW_TYPE(const_line, const int16_t, 1);
TEFF_VIEW_TYPE(line, int16_t, 1);

TEST(foreign_memory_may_be_const_reversed_or_repeated) {
  const int16_t mine[] = {(int16_t)rank, 10, 20};
  int16_t got[3] = {0};
  const_line out;
  line in;
  assert_ok(teff_view_wrap(&out, "out", mine, TEFF_LAYOUT_RIGHT, 3));
  assert_ok(teff_view_wrap(&in, "in", got, TEFF_LAYOUT_RIGHT, 3));
  in.data += 2;
  in.stride[0] = -1;
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous));
  ck_assert(got[0] == 20 && got[1] == 10 && got[2] == previous);
  out.stride[0] = 0;
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous));
  ck_assert(got[0] == previous && got[1] == previous && got[2] == previous);
}

TEST(ghost_cells_are_filled_by_position) {
  int32_t cells[] = {-1, 0, rank};
  teff_offset_view1_i32 u, ghost, edge;
  assert_ok(teff_view_wrap(&u, "u", cells, TEFF_LAYOUT_RIGHT, teff_range(2 * rank - 1, 2 * rank + 2)));
  assert_ok(teff_subview(&ghost, u, teff_range(2L * rank - 1, 2L * rank)));
  assert_ok(teff_subview(&edge, u, teff_range(2 * rank + 1, 2 * rank + 2)));
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, edge, next, ghost, previous));
  ck_assert(cells[0] == previous && cells[1] == 0);
}

TEST_EACH(the_ends_of_a_chain_ignore_their_views, 0, 2) {
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 2, 3, 4), nonsense = out;
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 2, 3, 4);
  nonsense.extent[0] = -1;
  const bool first = rank == 0, last = rank == ranks - 1;
  assert_ok(trade(_i, MPI_COMM_WORLD, last ? nonsense : out, last ? MPI_PROC_NULL : next, in,
                  first ? MPI_PROC_NULL : previous));
  assert_block(in, first ? 0 : previous, 0, 0, 0);
  assert_ok(trade(_i, MPI_COMM_WORLD, nonsense, MPI_PROC_NULL, nonsense, MPI_PROC_NULL));
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

TEST_EACH(overlapping_views_send_what_was_there_before, 0, 2) {
  for (int variant = 0; variant < 8; variant++) {
    const bool self = variant & 1;
    const teff_index shift = variant >> 1 & 1;
    teff_view3_i64 block = make_block(TEFF_DEVICE, (teff_layout)(variant >> 2), 20, 30, 30), out, in;
    assert_ok(teff_subview(&out, block, teff_range(0, 20 - shift), teff_all(), teff_all()));
    assert_ok(teff_subview(&in, block, teff_range(shift, 20), teff_all(), teff_all()));
    assert_ok(trade(_i, MPI_COMM_WORLD, out, self ? rank : next, in, self ? rank : previous));
    assert_block(in, self ? rank : previous, 0, 0, 0);
    assert_ok(teff_view_destroy(&block));
  }
}

TEST_EACH(empty_views_are_exchanged, 0, 2) {
  teff_view3_i64 empty = make_block(TEFF_DEVICE, TEFF_LAYOUT_LEFT, 3, 0, 2), zeroed = {0};
  assert_ok(trade(_i, MPI_COMM_WORLD, empty, next, empty, previous));
  assert_ok(trade(_i, MPI_COMM_WORLD, zeroed, next, zeroed, previous));
  assert_error(trade(_i, MPI_COMM_WORLD, empty, next, zeroed, previous), TEFF_ERROR_ARGUMENT, "3 x 0 x 2");
  assert_ok(teff_view_destroy(&empty));
}

/* The later ones have the same shape, so only their order tells them apart. */
TEST_EACH(many_exchanges_may_be_finished_in_any_order, 0, 2) {
  enum { COUNT = 70 };
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, COUNT, 25, 25), from, to;
  teff_view3_i64 in = make_block(TEFF_DEVICE, (teff_layout)_i, COUNT, 25, 25);
  teff_mpi_exchange *exchanges[COUNT];
  for (int n = 0; n < COUNT; n++) {
    assert_ok(teff_subview(&from, out, teff_range(n, n + 1), teff_all(), teff_all()));
    assert_ok(teff_subview(&to, in, teff_range(n, n + 1), teff_all(), teff_all()));
    assert_ok(teff_mpi_sendrecv_start(&exchanges[n], MPI_COMM_WORLD, from, next, to, previous));
  }
  for (int n = 0; n < COUNT; n++) assert_ok(teff_mpi_sendrecv_finish(&exchanges[rank % 2 ? n : COUNT - 1 - n]));
  assert_block(in, previous, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

/* Rank 0 starts before the others have, and finishes only after they have. A shape is new only in the first round, and
   the layouts may differ. */
TEST_EACH(a_started_exchange_neither_waits_nor_keeps_others_waiting, 0, 4) {
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 10 + _i, 20, 20);
  teff_view3_i64 in = make_block(TEFF_DEVICE, (teff_layout)(_i / 2), 10 + _i, 20, 20);
  for (int round = 0; round < 4; round++) {
    teff_mpi_exchange *exchange = NULL;
    assert_ok(teff_view_fill(in, 0));
    if (rank == 0) assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, in, previous));
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank != 0) assert_ok(trade(_i % 2, MPI_COMM_WORLD, out, next, in, previous));
    MPI_Barrier(MPI_COMM_WORLD);
    assert_ok(teff_mpi_sendrecv_finish(&exchange));
    assert_block(in, previous, 0, 0, 0);
  }
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

TEST_EACH(an_exchange_may_outlast_its_communicator, 0, 2) {
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 9, 20, 20);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 9, 20, 20);
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  if (_i) assert_ok(teff_mpi_init(comm));
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_mpi_sendrecv_start(&exchange, comm, out, next, in, previous));
  MPI_Comm_free(&comm);
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_block(in, previous, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

TEST_EACH(an_exchange_follows_earlier_work, 0, 2) {
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 8, 8, 8);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 8, 8, 8);
  assert_ok(teff_view_fill(out, rank + 7));
  assert_ok(teff_view_fill(in, -1));
  assert_ok(trade(_i, MPI_COMM_WORLD, out, next, in, previous));
  int64_t last = 0;
  assert_ok(teff_copy(&last, in.data + 511, sizeof last));
  ck_assert_int_eq(last, previous + 7);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

/* The world itself, a communicator in another order that borrows its copy, and one with a copy of its own. */
TEST_EACH(the_users_wildcards_never_see_teffs_messages, 0, 3) {
  MPI_Comm comm = MPI_COMM_WORLD;
  if (_i > 0) MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &comm);
  if (_i > 1) assert_ok(teff_mpi_init(comm));
  const int to = _i ? ranks - 1 - next : next, from = _i ? ranks - 1 - previous : previous;
  int letter = -1, one = 1;
  MPI_Request request;
  MPI_Irecv(&letter, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &request);
  teff_view3_i64 block = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 2, 2, 2);
  const teff_status exchanged = teff_mpi_sendrecv(comm, block, to, block, from);
  const teff_status reduced = teff_mpi_allreduce(comm, teff_sum_i32, &one);
  MPI_Send(&rank, 1, MPI_INT, to, 0, comm);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  ck_assert(!exchanged && !reduced && letter == previous && one == ranks);
  assert_block(block, previous, 0, 0, 0);
  assert_ok(teff_view_destroy(&block));
  if (_i > 0) MPI_Comm_free(&comm);
}

TEST_EACH(mpi_gets_a_dense_views_own_memory_if_it_can_reach_it, 0, 4) {
  const char *const setting = getenv("TEFF_MPI_GPU_AWARE");
  if (setting) ck_assert(teff_mpi_gpu_aware() == (*setting == '1'));
  teff_view3_i64 out = make_block(_i % 2 ? TEFF_HOST : TEFF_DEVICE, (teff_layout)(_i / 2), 3, 4, 5);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 3, 4, 5);
  watched = out.data;
  watched_was_sent = false;
  assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous));
  ck_assert(watched_was_sent == (_i % 2 || teff_mpi_gpu_aware()));
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

TEST_EACH(headers_within_a_node_are_not_messages, 0, 2) {
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 2, 2, _i ? 100 : 2);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 2, 2, _i ? 100 : 2);
  enum { ROUNDS = 20 };
  messages_sent = 0;
  for (int round = 0; round < ROUNDS; round++) assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous));
  const int due = ROUNDS * (_i + !shares_memory_with(next) + !shares_memory_with(previous));
  ck_assert_int_eq(messages_sent, due);
  assert_block(in, previous, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}

/* Rank 0 starts more than a mailbox holds, and reads nothing until the others have finished. */
TEST_EACH(a_full_mailbox_keeps_nobody_waiting, 0, 2) {
  enum { COUNT = 30 };
  teff_view3_i64 out[COUNT], in[COUNT];
  teff_mpi_exchange *exchanges[COUNT] = {NULL};
  for (int n = 0; n < COUNT; n++) {
    out[n] = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1, 2, _i ? 100 + n : 1 + n % 20);
    in[n] = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1, 2, _i ? 100 + n : 1 + n % 20);
    if (rank == 0) assert_ok(teff_mpi_sendrecv_start(&exchanges[n], MPI_COMM_WORLD, out[n], next, in[n], previous));
  }
  MPI_Barrier(MPI_COMM_WORLD);
  for (int n = 0; n < COUNT && rank != 0; n++)
    assert_ok(teff_mpi_sendrecv(MPI_COMM_WORLD, out[n], next, in[n], previous));
  MPI_Barrier(MPI_COMM_WORLD);
  for (int n = COUNT - 1; n >= 0; n--) {
    assert_ok(teff_mpi_sendrecv_finish(&exchanges[n]));
    assert_block(in[n], previous, 0, 0, 0);
    assert_ok(teff_view_destroy(&out[n]));
    assert_ok(teff_view_destroy(&in[n]));
  }
}

TEFF_VIEW_TYPE(byte_line, uint8_t, 1);

/* From rank 0 to the last. The marks straddle every boundary that a count or a block could trip over. */
TEST_IF(more_bytes_than_an_int_counts, getenv("TEFF_TEST_HUGE")) {
  const teff_index count = ((teff_index)1 << 31) + 12345;
  const teff_index marks[] = {0, (1 << 30) - 1, 1 << 30, INT32_MAX, (teff_index)INT32_MAX + 1, count - 1};
  const bool sends = rank == 0, receives = rank == ranks - 1;
  byte_line view;
  assert_ok(teff_view_create(&view, "huge", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, sends || receives ? count : 0));
  for (uint8_t m = 1; sends && m <= 6; m++) assert_ok(teff_copy(view.data + marks[m - 1], &m, 1));
  assert_ok(
      teff_mpi_sendrecv(MPI_COMM_WORLD, view, sends ? previous : MPI_PROC_NULL, view, receives ? 0 : MPI_PROC_NULL));
  for (uint8_t m = 1, found = 0; receives && m <= 6; m++) {
    assert_ok(teff_copy(&found, view.data + marks[m - 1], 1));
    ck_assert_int_eq(found, m);
  }
  assert_ok(teff_view_destroy(&view));
}
