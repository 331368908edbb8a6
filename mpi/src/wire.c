#include "wire.h"
#include "record.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static mpi_wire *wires;

void teff_impl_mpi_lock(void) { pthread_mutex_lock(&lock); }
void teff_impl_mpi_unlock(void) { pthread_mutex_unlock(&lock); }
mpi_wire *teff_impl_mpi_first_wire(void) { return wires; }

mpi_wire *teff_impl_mpi_make_wire(MPI_Comm comm, bool owned, uint64_t id, bool threaded) {
  int rank = 0, size = 0, found = 0;
  const int *last_tag = NULL;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, (void *)&last_tag, &found);
  mpi_wire *const wire = calloc(1, sizeof *wire + (size_t)size * sizeof *wire->links);
  if (!wire) return NULL;
  *wire = (mpi_wire){.comm = comm, .id = id, .owned = owned, .threaded = threaded, .users = 1};
  wire->rank = rank;
  wire->size = size;
  wire->last_tag = found ? *last_tag : 32767;
  wire->device_buffers = !teff_mpi_gpu_aware() ? TEFF_PINNED : teff_impl_backend_gpu_count() ? TEFF_DEVICE : TEFF_HOST;
  wire->last_unsettled = &wire->unsettled;
  teff_impl_mpi_lock();
  wire->next = wires;
  wires = wire;
  teff_impl_mpi_unlock();
  return wire;
}

/* A rank that gave up an exchange with this one has left messages unread. MPICH would end the program over those if
   the communicator were freed, and a later one might receive them, so it is kept. */
static void free_communicator(MPI_Comm *comm) {
  int unread = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, *comm, &unread, MPI_STATUS_IGNORE);
  if (!unread) MPI_Comm_free(comm);
}

void teff_impl_mpi_leave_wire(mpi_wire *wire) {
  if (!wire || atomic_fetch_sub(&wire->users, 1) > 1) return;
  teff_impl_mpi_lock();
  mpi_wire **place = &wires;
  while (*place != wire) place = &(*place)->next;
  *place = wire->next;
  teff_impl_mpi_unlock();
  if (wire->owned) free_communicator(&wire->comm);
  for (mpi_transfers *spare; (spare = wire->spares); free(spare)) wire->spares = spare->next;
  for (int rank = 0; rank < wire->size; rank++) free(wire->links[rank].names);
  free(wire);
}

void teff_impl_mpi_translate_all(MPI_Comm from, int count, const int *ranks, MPI_Comm to, int *translated) {
  MPI_Group here, there;
  MPI_Comm_group(from, &here);
  MPI_Comm_group(to, &there);
  MPI_Group_translate_ranks(here, count, ranks, there, translated);
  MPI_Group_free(&here);
  MPI_Group_free(&there);
}

int teff_impl_mpi_translate(MPI_Comm from, int rank, MPI_Comm to) {
  int translated = MPI_UNDEFINED;
  teff_impl_mpi_translate_all(from, 1, &rank, to, &translated);
  return translated;
}

bool teff_impl_mpi_is_in_world(MPI_Comm comm) {
  MPI_Group members, all, others;
  int count = 0;
  MPI_Comm_group(comm, &members);
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Group_difference(members, all, &others);
  MPI_Group_size(others, &count);
  if (others != MPI_GROUP_EMPTY) MPI_Group_free(&others);
  MPI_Group_free(&members);
  MPI_Group_free(&all);
  return count == 0;
}
