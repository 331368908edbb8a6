/* The main program of the MPI suite, and the checks that need MPI not to be running. */
#include "ranks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int rank, ranks, next, previous, messages_sent;
const void *watched;
bool watched_was_sent;

static void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "not so: %s; the last error was '%s'\n", what, teff_last_error());
  exit(1);
}

/* MPI claims the fewest tags that its standard allows. */
static int last_tag = 32767;

int MPI_Comm_get_attr(MPI_Comm comm, int comm_keyval, void *attribute_val, int *flag) {
  const int code = PMPI_Comm_get_attr(comm, comm_keyval, attribute_val, flag);
  if (comm_keyval == MPI_TAG_UB) *(int **)attribute_val = &last_tag;
  return code;
}

int MPI_Isend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
              MPI_Request *request) {
  require(tag > last_tag / 2 && tag <= last_tag, "Teff's tags are in the upper half of the range");
  watched_was_sent |= buf == watched;
  messages_sent += dest != MPI_PROC_NULL;
  return PMPI_Isend(buf, count, datatype, dest, tag, comm, request);
}

/* Ranks can be made to lie on nodes of this many, or to get no shared memory from MPI. */
static int ranks_a_node(void) {
  const char *const text = getenv("TEFF_TEST_NODE_RANKS");
  return text ? (int)strtol(text, NULL, 10) : ranks;
}

bool shares_memory_with(int other) {
  return ranks_a_node() > 1 && other / ranks_a_node() == rank / ranks_a_node() && !getenv("TEFF_TEST_NO_WINDOWS");
}

int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm) {
  (void)split_type, (void)info;
  return MPI_Comm_split(comm, rank / ranks_a_node(), key, newcomm);
}

int MPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
  if (getenv("TEFF_TEST_NO_WINDOWS")) return MPI_ERR_NO_MEM;
  return PMPI_Win_allocate_shared(size, disp_unit, info, comm, baseptr, win);
}

static int64_t stamp(int maker, teff_index i, teff_index j, teff_index k) {
  return ((((int64_t)maker + 1) * 1000 + i) * 1000 + j) * 1000 + k;
}

teff_view3_i64 make_block(teff_space space, teff_layout layout, teff_index a, teff_index b, teff_index c) {
  teff_view3_i64 block, host;
  assert_ok(teff_view_create(&block, "block", space, layout, a, b, c));
  assert_ok(teff_view_mirror(&host, block));
  for (teff_index i = 0; i < a; i++)
    for (teff_index j = 0; j < b; j++)
      for (teff_index k = 0; k < c; k++) TEFF_AT(host, i, j, k) = stamp(rank, i, j, k);
  assert_ok(teff_deep_copy(block, host));
  assert_ok(teff_view_destroy(&host));
  return block;
}

void check_block(teff_view3_i64 view, int maker, const teff_index offset[3], const char *file, int line) {
  teff_view3_i64 host;
  assert_ok(teff_view_mirror(&host, view));
  assert_ok(teff_deep_copy(host, view));
  for (teff_index i = 0; i < host.extent[0]; i++)
    for (teff_index j = 0; j < host.extent[1]; j++)
      for (teff_index k = 0; k < host.extent[2]; k++) {
        const long long found = TEFF_AT(host, i, j, k), due = stamp(maker, i + offset[0], j + offset[1], k + offset[2]);
        if (found != due) ck_abort_msg("%s:%d: rank %d has %lld for %lld", file, line, rank, found, due);
      }
  assert_ok(teff_view_destroy(&host));
}

/* A rank that has failed a test is out of step with the others, so it fails the rest at once and ends the job. */
static bool in_test;
static void enter_test(void) {
  ck_assert_msg(!in_test, "not run");
  in_test = true;
}
static void leave_test(void) { in_test = false; }

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, enter_test, leave_test); }

static void require_refusals(const char *why) {
  double x = 0;
  teff_view1_f64 view = {0};
  teff_mpi_exchange *exchange = NULL;
#define REFUSED(call) require((call) == TEFF_ERROR_ARGUMENT && strstr(teff_last_error(), why), #call)
  REFUSED(teff_mpi_init(MPI_COMM_WORLD));
  REFUSED(teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, &x));
  REFUSED(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_f64, &x, 1));
  REFUSED(teff_mpi_sendrecv(MPI_COMM_WORLD, view, 0, view, 0));
  REFUSED(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, view, 0, view, 0));
}

static void require_work_without_init(void) {
  int32_t values[] = {rank, -1};
  teff_view1_i32 out, in;
  teff_view_wrap(&out, "out", values, TEFF_LAYOUT_RIGHT, 1);
  teff_view_wrap(&in, "in", values + 1, TEFF_LAYOUT_RIGHT, 1);
  require(!teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous) && values[1] == previous, "an early exchange");

  /* These travel on the communicator itself, which is freed under them. No send matches the second. */
  static int32_t rows[2][1000];
  teff_mpi_exchange *exchanges[2] = {NULL, NULL};
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  rows[0][999] = rank + 1;
  teff_view_wrap(&out, "out", rows[0], TEFF_LAYOUT_RIGHT, 1000);
  teff_view_wrap(&in, "in", rows[1], TEFF_LAYOUT_RIGHT, 1000);
  teff_mpi_sendrecv_start(&exchanges[0], comm, out, next, in, previous);
  teff_mpi_sendrecv_start(&exchanges[1], comm, out, MPI_PROC_NULL, out, rank);
  MPI_Comm_free(&comm);
  require(!teff_mpi_sendrecv_finish(&exchanges[0]) && rows[1][999] == previous + 1, "an exchange outlasts its wire");
  require(teff_mpi_sendrecv_finish(&exchanges[1]) == TEFF_ERROR_ARGUMENT, "a rank does not wait for itself");
}

/* The harness's main, renamed. */
int run_suite(void);

int main(int argc, char **argv) {
  teff_set_error_handler(stay_quiet, NULL);
  require_refusals("called before MPI_Init");
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  next = (rank + 1) % ranks;
  previous = (rank + ranks - 1) % ranks;
  /* With a device chosen for this communicator alone, MPI_COMM_WORLD has no private copy yet. */
  MPI_Comm everyone;
  MPI_Comm_dup(MPI_COMM_WORLD, &everyone);
  const teff_status started = teff_mpi_init(everyone);
  MPI_Comm_free(&everyone);
  if (started != TEFF_ERROR_DEVICE) {
    require_work_without_init();
    require(!started && !teff_mpi_init(MPI_COMM_WORLD), "teff_mpi_init succeeds");
  }
  const int status = run_suite();
  fflush(stdout);
  if (status == 1) MPI_Abort(MPI_COMM_WORLD, 1);
  MPI_Finalize();
  require_refusals("called after MPI_Finalize");
  return status;
}
