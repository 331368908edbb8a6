/* A context is an attribute of the user's communicator, so it goes when that does. */
#include "context.h"

#include <teff/core/backend.h>

#include <pthread.h>
#include <stdlib.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int context_key = MPI_KEYVAL_INVALID;
static mpi_wire *_Atomic world_wire;

static teff_status out_of_memory(const char *call) {
  return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
}

teff_status teff_impl_mpi_status(const char *call, int code) {
  if (code == MPI_SUCCESS) return TEFF_OK;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  return teff_impl_error(TEFF_ERROR_MPI, "%s: MPI failed: %s", call, text);
}

teff_status teff_impl_mpi_copy_comm(const char *call, MPI_Comm comm, MPI_Comm *copy) {
  const int code = MPI_Comm_dup(comm, copy);
  return teff_impl_mpi_status(call, code ? code : MPI_Comm_set_errhandler(*copy, MPI_ERRORS_RETURN));
}

void teff_impl_mpi_leave_wire(mpi_wire *wire) {
  if (!wire || atomic_fetch_sub(&wire->users, 1) > 1) return;
  if (wire->owned) MPI_Comm_free(&wire->comm);
  teff_impl_mpi_free_exchanges(wire->spare);
  free(wire->counts);
  free(wire);
}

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
  if (comm == MPI_COMM_WORLD) world_wire = NULL;
  if (context->collective != MPI_COMM_NULL) MPI_Comm_free(&context->collective);
  rewire(context, NULL, NULL);
  free(context);
  return MPI_SUCCESS;
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, and need not delete those of MPI_COMM_WORLD. */
static int at_finalize(MPI_Comm comm, int key, void *attribute, void *unused) {
  (void)comm, (void)key, (void)unused;
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, context_key, &attribute, &found);
  return found ? MPI_Comm_delete_attr(MPI_COMM_WORLD, context_key) : MPI_SUCCESS;
}

static void make_keys(void) {
  int finalize_key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, delete_context, &context_key, NULL);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, at_finalize, &finalize_key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, finalize_key, NULL);
}

static teff_status make_context(const char *call, MPI_Comm comm, mpi_context **made) {
  int between_groups = 0;
  MPI_Comm_test_inter(comm, &between_groups);
  if (between_groups) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the communicator is an intercommunicator", call);
  mpi_context *const context = malloc(sizeof *context);
  if (!context) return out_of_memory(call);
  *context = (mpi_context){.collective = MPI_COMM_NULL};
  MPI_Comm_rank(comm, &context->rank);
  MPI_Comm_size(comm, &context->size);
  const teff_status status = teff_impl_mpi_status(call, MPI_Comm_set_attr(comm, context_key, context));
  if (status)
    free(context);
  else
    *made = context;
  return status;
}

teff_status teff_impl_mpi_context(const char *call, MPI_Comm comm, mpi_context **context) {
  int started = 0, ended = 0, found = 0;
  MPI_Initialized(&started);
  if (!started) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: called before MPI_Init", call);
  MPI_Finalized(&ended);
  if (ended) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: called after MPI_Finalize", call);
  if (comm == MPI_COMM_NULL) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the communicator is MPI_COMM_NULL", call);
  pthread_once(&once, make_keys);
  const teff_status status = teff_impl_mpi_status(call, MPI_Comm_get_attr(comm, context_key, context, &found));
  return status || found ? status : make_context(call, comm, context);
}

static teff_status make_wire(const char *call, MPI_Comm comm, bool owned, mpi_context *context) {
  mpi_wire *const wire = malloc(sizeof *wire);
  mpi_counts *const counts = calloc((size_t)context->size, sizeof *counts);
  if (!wire || !counts) {
    free(wire);
    free(counts);
    if (owned) MPI_Comm_free(&comm);
    return out_of_memory(call);
  }
  const int *last_tag = NULL;
  int found = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, (void *)&last_tag, &found);
  *wire = (mpi_wire){.comm = comm, .owned = owned, .users = 1, .rank = context->rank, .counts = counts};
  wire->last_tag = found ? *last_tag : 32767;
  wire->gpu_aware = teff_mpi_gpu_aware();
  wire->device_buffers = !wire->gpu_aware ? TEFF_PINNED : teff_impl_backend_gpu_count() ? TEFF_DEVICE : TEFF_HOST;
  rewire(context, wire, NULL);
  return TEFF_OK;
}

teff_status teff_impl_mpi_own_wire(const char *call, MPI_Comm comm, mpi_context *context) {
  if (context->wire && context->wire->owned && !context->wire_ranks) return TEFF_OK;
  MPI_Comm copy = MPI_COMM_NULL;
  teff_status status = teff_impl_mpi_copy_comm(call, comm, &copy);
  if (!status) status = make_wire(call, copy, true, context);
  if (!status && comm == MPI_COMM_WORLD) world_wire = context->wire;
  return status;
}

/* `ranks` has room for twice the size. False if some process was spawned or connected, and is not in this world. */
static bool find_world_ranks(MPI_Comm comm, int size, int *ranks) {
  MPI_Group group, world;
  MPI_Comm_group(comm, &group);
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  for (int rank = 0; rank < size; rank++) ranks[size + rank] = rank;
  bool all = MPI_Group_translate_ranks(group, size, ranks + size, world, ranks) == MPI_SUCCESS;
  MPI_Group_free(&group);
  MPI_Group_free(&world);
  for (int rank = 0; all && rank < size; rank++) all = ranks[rank] != MPI_UNDEFINED;
  return all;
}

/* Copying a communicator takes all of its ranks, and an exchange only two. */
teff_status teff_impl_mpi_connect(const char *call, MPI_Comm comm, mpi_context *context) {
  mpi_wire *const world = world_wire;
  if (context->wire && (context->wire->owned || !world)) return TEFF_OK;
  if (world) {
    int *const ranks = calloc(2 * (size_t)context->size, sizeof *ranks);
    if (!ranks) return out_of_memory(call);
    if (find_world_ranks(comm, context->size, ranks)) {
      atomic_fetch_add(&world->users, 1);
      rewire(context, world, ranks);
      return TEFF_OK;
    }
    free(ranks);
  }
  return context->wire ? TEFF_OK : make_wire(call, comm, false, context);
}
