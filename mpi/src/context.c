/* A context is an attribute of the user's communicator, so it goes when that does. */
#include "context.h"
#include "mailbox.h"
#include "progress.h"
#include "watch.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int context_key = MPI_KEYVAL_INVALID;
static mpi_wire *_Atomic world_wire;
static atomic_bool running; /* as far as is known without asking MPI, which takes a lock */

/* MPI takes a lock and a search to find an attribute. A communicator's handle may be used again once it is deleted. */
static _Atomic uint64_t deletions;
static _Thread_local struct {
  MPI_Comm comm;
  mpi_context *context;
  uint64_t deletions;
} latest;

mpi_wire *teff_impl_mpi_world_wire(void) { return world_wire; }

/* The context takes over one use of the wire, and the ranks. */
static void rewire(mpi_context *context, mpi_wire *wire, int *wire_ranks) {
  teff_impl_mpi_leave_wire(context->wire);
  free(context->wire_ranks);
  context->wire = wire;
  context->wire_ranks = wire_ranks;
}

static int delete_context(MPI_Comm comm, int key, void *attribute, void *unused) {
  (void)key, (void)unused;
  mpi_context *const context = attribute;
  deletions++;
  if (comm == MPI_COMM_WORLD) world_wire = NULL;
  /* An exchange may outlast the communicator that it travels on, but cannot ask for its data then. */
  if (running && context->wire && !context->wire->owned) teff_impl_mpi_settle_all(context->wire);
  teff_impl_mpi_leave_wire(context->own);
  rewire(context, NULL, NULL);
  free(context);
  return MPI_SUCCESS;
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, and need not delete those of MPI_COMM_WORLD. */
static int at_finalize(MPI_Comm comm, int key, void *attribute, void *unused) {
  (void)comm, (void)key, (void)unused;
  running = false;
  if (teff_impl_mpi_watch())
    teff_impl_mpi_close_watch();
  else
    while (teff_impl_mpi_advance_wires()) continue;
  teff_impl_mpi_close_mailboxes();
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, context_key, &attribute, &found);
  return found ? MPI_Comm_delete_attr(MPI_COMM_WORLD, context_key) : MPI_SUCCESS;
}

static void make_keys(void) {
  int finalize_key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, delete_context, &context_key, NULL);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_finalize, &finalize_key, NULL);
  running = MPI_Comm_set_attr(MPI_COMM_SELF, finalize_key, NULL) == MPI_SUCCESS;
}

static teff_status make_context(const char *call, MPI_Comm comm, mpi_context **made) {
  int between_groups = 0;
  MPI_Comm_test_inter(comm, &between_groups);
  if (between_groups) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the communicator is an intercommunicator", call);
  mpi_context *const context = calloc(1, sizeof *context);
  if (!context) return out_of_memory(call);
  MPI_Comm_size(comm, &context->size);
  const teff_status status = teff_impl_mpi_status(call, MPI_Comm_set_attr(comm, context_key, context));
  if (status)
    free(context);
  else
    *made = context;
  return status;
}

teff_status teff_impl_mpi_check_running(const char *call) {
  if (running) return TEFF_OK;
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  if (!started) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: called before MPI_Init", call);
  MPI_Finalized(&ended);
  return ended ? teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: called after MPI_Finalize", call) : TEFF_OK;
}

teff_status teff_impl_mpi_context(const char *call, MPI_Comm comm, mpi_context **context) {
  teff_status status = teff_impl_mpi_check_running(call);
  if (status) return status;
  if (comm == MPI_COMM_NULL) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the communicator is MPI_COMM_NULL", call);
  if (latest.context && latest.comm == comm && latest.deletions == deletions) {
    *context = latest.context;
    return TEFF_OK;
  }
  pthread_once(&once, make_keys);
  int found = 0;
  status = teff_impl_mpi_status(call, MPI_Comm_get_attr(comm, context_key, context, &found));
  if (!status && !found) status = make_context(call, comm, context);
  if (status) return status;
  latest.comm = comm;
  latest.context = *context;
  latest.deletions = deletions;
  return TEFF_OK;
}

static bool has_threads(void) {
  int level = MPI_THREAD_SINGLE;
  MPI_Query_thread(&level);
  return level == MPI_THREAD_MULTIPLE;
}

/* Threads could each copy a communicator of all the processes, and the ranks disagree on which came first. */
static bool can_be_watch(MPI_Comm comm, bool threaded) {
  int likeness = MPI_UNEQUAL;
  MPI_Comm_compare(comm, MPI_COMM_WORLD, &likeness);
  return !teff_impl_mpi_watch() && (threaded ? likeness == MPI_IDENT : likeness != MPI_UNEQUAL);
}

/* A rank that has failed, and so has no context, still takes part. */
static teff_status make_own_wire(const char *call, MPI_Comm comm, mpi_context *context) {
  static _Atomic int64_t wires_made;
  MPI_Comm copy = MPI_COMM_NULL;
  teff_status status = teff_impl_mpi_meet(call, comm);
  if (!status) status = teff_impl_mpi_status(call, MPI_Comm_dup(comm, &copy));
  if (status) return status;
  MPI_Comm_set_errhandler(copy, MPI_ERRORS_RETURN);
  mpi_wire *const wire = context ? teff_impl_mpi_make_wire(copy, true, UNKNOWN_WIRE, true) : NULL;
  int rank = 0, world_rank = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_rank(MPI_COMM_WORLD, &world_rank);
  /* No two processes of a world propose the same id, nor one the same twice. */
  enum { ID, THREADED, FAILED_RANK, FIELDS };
  int64_t most[FIELDS] = {(int64_t)world_rank << 32 | (++wires_made + WORLD_WIRE), has_threads(), wire ? -1 : rank};
  status = teff_impl_mpi_status(call, MPI_Allreduce(MPI_IN_PLACE, most, FIELDS, MPI_INT64_T, MPI_MAX, copy));
  if (!status && most[FAILED_RANK] >= 0)
    status = !context
                 ? TEFF_ERROR_MEMORY
                 : teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory on rank %d", call, (int)most[FAILED_RANK]);
  if (!wire) MPI_Comm_free(&copy);
  if (status || !wire) {
    teff_impl_mpi_leave_wire(wire);
    return status;
  }
  teff_impl_mpi_lock();
  if (teff_impl_mpi_is_in_world(comm)) wire->id = (uint64_t)most[ID];
  teff_impl_mpi_unlock();
  wire->threaded = most[THREADED];
  context->own = wire;
  if (can_be_watch(comm, wire->threaded)) teff_impl_mpi_open_watch(wire);
  return TEFF_OK;
}

teff_status teff_impl_mpi_collective_context(const char *call, MPI_Comm comm, mpi_context **context) {
  const teff_status status = teff_impl_mpi_context(call, comm, context);
  if (status == TEFF_ERROR_MEMORY) make_own_wire(call, comm, NULL);
  return status || (*context)->own ? status : make_own_wire(call, comm, *context);
}

void teff_impl_mpi_use_own_wire(MPI_Comm comm, mpi_context *context) {
  atomic_fetch_add(&context->own->users, 1);
  rewire(context, context->own, NULL);
  if (comm == MPI_COMM_WORLD) world_wire = context->own;
}

/* Copying a communicator takes all of its ranks, and an exchange only two. */
teff_status teff_impl_mpi_connect(const char *call, MPI_Comm comm, mpi_context *context) {
  mpi_wire *const world = world_wire;
  if (context->wire && (context->wire->owned || !world)) return TEFF_OK;
  if (world && teff_impl_mpi_is_in_world(comm)) {
    int *const ranks = calloc(2 * (size_t)context->size, sizeof *ranks);
    if (!ranks) return out_of_memory(call);
    int *const own = ranks + context->size;
    for (int rank = 0; rank < context->size; rank++) own[rank] = rank;
    teff_impl_mpi_translate_all(comm, context->size, own, MPI_COMM_WORLD, ranks);
    atomic_fetch_add(&world->users, 1);
    rewire(context, world, ranks);
  }
  if (!context->wire)
    context->wire =
        teff_impl_mpi_make_wire(comm, false, comm == MPI_COMM_WORLD ? WORLD_WIRE : UNKNOWN_WIRE, has_threads());
  return context->wire ? TEFF_OK : out_of_memory(call);
}
