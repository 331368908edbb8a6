/* Ranks that would wait for each other for ever, and slow ones that would not. The argument names the case. */
#define _POSIX_C_SOURCE 200809L
#include <teff/mpi.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { LONG = 10000, NONE = MPI_PROC_NULL };

static int rank, ranks, next, previous;

static void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "not so on rank %d: %s; the last error was '%s'\n", rank, what, teff_last_error());
  MPI_Abort(MPI_COMM_WORLD, 2);
}

static bool failed_as(teff_status status, const char *text) {
  return status == TEFF_ERROR_ARGUMENT && strstr(teff_last_error(), text);
}

/* Long enough for the others to probe, and to act on the answer. */
static void dawdle(void) { nanosleep(&(struct timespec){.tv_nsec = 800000000}, NULL); }

/* Requires the sender's data after a success, and an untouched view after a failure. */
static teff_status trade(MPI_Comm comm, int to, int from) {
  int32_t sent[LONG] = {rank}, received[LONG] = {-1};
  teff_view1_i32 out, in;
  teff_view_wrap(&out, "out", sent, TEFF_LAYOUT_RIGHT, LONG);
  teff_view_wrap(&in, "in", received, TEFF_LAYOUT_RIGHT, LONG);
  const teff_status status = teff_mpi_sendrecv(comm, out, to, in, from);
  require(received[0] == (status || from == NONE ? -1 : from), "the view fits the status");
  return status;
}

static void count_ranks(MPI_Comm comm) {
  int32_t count = 1;
  require(!teff_mpi_allreduce(comm, teff_sum_i32, &count) && count == ranks, "the reduction is right");
}

/* A case that leaves transfers unmatched gets an order of its own. */
static MPI_Comm fresh_communicator(void) {
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  require(!teff_mpi_init(comm), "teff_mpi_init succeeds");
  return comm;
}

static void no_such_rank(void) { trade(MPI_COMM_WORLD, rank == 0 ? ranks : next, previous); }

/* The others go on to a first reduction, which copies its communicator. */
static void new_communicator(void) {
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  if (rank == 0) trade(comm, NONE, 2);
  count_ranks(comm);
}

static void no_reduction(void) {
  teff_set_error_handler(teff_return_on_error, NULL);
  if (rank == 0) count_ranks(MPI_COMM_WORLD);
}

/* Data of a familiar shape leaves straight from its view, before the receiver has started. */
static void send_under_way(void) {
  teff_set_error_handler(teff_return_on_error, NULL);
  for (int round = 0; round < 3; round++) trade(MPI_COMM_WORLD, next, previous);
  if (rank == 0) trade(MPI_COMM_WORLD, next, NONE);
}

/* Rank 0 waits in a reduction for rank 1, which waits in an exchange for rank 2. */
static void a_slow_rank_is_not_blamed(void) {
  if (rank == 2) dawdle();
  require(!trade(MPI_COMM_WORLD, rank == 2 ? 1 : NONE, rank == 1 ? 2 : NONE), "a slow rank's transfer arrives");
  count_ranks(MPI_COMM_WORLD);
}

/* All ranks are refused alike and make the call again, one of them late. */
static void a_refused_call_may_be_made_again(void) {
  require(failed_as(trade(MPI_COMM_WORLD, ranks, previous), "cannot send to rank"), "the rank is refused");
  if (rank == 0) dawdle();
  require(!trade(MPI_COMM_WORLD, next, previous), "the second attempt works");
}

/* Rank 0 goes on to a call of MPI's own, where it can answer nothing. */
static void a_refused_rank_tells_its_partner(void) {
  const MPI_Comm comm = fresh_communicator();
  if (rank == 0) require(failed_as(trade(comm, ranks, 1), "cannot send to rank"), "the rank is refused");
  if (rank == 1) require(failed_as(trade(comm, 0, 0), "had its call refused"), "its partner is told");
  MPI_Barrier(comm);
}

/* Each rank expects what its neighbour sends the other way. Then the missing sends come, and take their turns. */
static void a_circle_of_waits_fails_on_all(void) {
  const MPI_Comm comm = fresh_communicator();
  require(failed_as(trade(comm, NONE, next), "in a circle of ranks"), "the deadlock is found");
  MPI_Barrier(comm);
  require(!trade(comm, previous, NONE) && !trade(comm, previous, next), "later transfers pair up");
}

static void a_reduction_outlasts_an_exchange_that_blocks_it(void) {
  const MPI_Comm comm = fresh_communicator();
  if (rank == 0) require(failed_as(trade(comm, 2, NONE), "rank 2 to start the matching receive"), "it is given up");
  count_ranks(comm);
}

static void a_rank_does_not_wait_for_itself(void) {
  teff_view1_i32 empty = {0};
  teff_mpi_exchange *exchange = NULL;
  require(!teff_mpi_sendrecv_start(&exchange, MPI_COMM_SELF, empty, NONE, empty, 0), "the half starts");
  require(failed_as(teff_mpi_sendrecv_finish(&exchange), "is this rank itself"), "the finish fails");
}

static void a_finalized_partner_is_found(void) {
  if (rank != 0) return;
  require(failed_as(trade(MPI_COMM_WORLD, 1, 1), "gone on to MPI_Finalize"), "the partner is known to be gone");
  puts("all recovered");
}

static void recoveries(void) {
  teff_set_error_handler(teff_return_on_error, NULL);
  a_slow_rank_is_not_blamed();
  a_refused_call_may_be_made_again();
  a_refused_rank_tells_its_partner();
  a_circle_of_waits_fails_on_all();
  a_reduction_outlasts_an_exchange_that_blocks_it();
  a_rank_does_not_wait_for_itself();
  a_finalized_partner_is_found();
}

static void *send_late(void *comm) {
  dawdle();
  require(!trade(*(MPI_Comm *)comm, next, NONE), "the other thread's send works");
  return NULL;
}

/* The main threads wait for each other in a circle, which other threads break. */
static void threads(void) {
  teff_set_error_handler(teff_return_on_error, NULL);
  MPI_Comm comms[2];
  for (int c = 0; c < 2; c++) comms[c] = fresh_communicator();
  pthread_t helper;
  require(!pthread_create(&helper, NULL, send_late, &comms[rank]), "a thread starts");
  require(!trade(comms[previous], NONE, previous), "the transfer arrives");
  pthread_join(helper, NULL);
  a_finalized_partner_is_found();
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } cases[] = {{"no_such_rank", no_such_rank}, {"new_communicator", new_communicator},
               {"no_reduction", no_reduction}, {"send_under_way", send_under_way},
               {"recoveries", recoveries},     {"threads", threads}};
  const char *const name = argc > 1 ? argv[1] : "";
  int level = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, strcmp(name, "threads") ? MPI_THREAD_FUNNELED : MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  next = (rank + 1) % ranks;
  previous = (rank + ranks - 1) % ranks;
  teff_mpi_init(MPI_COMM_WORLD);
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++)
    if (!strcmp(name, cases[c].name)) cases[c].run();
  MPI_Finalize();
}
