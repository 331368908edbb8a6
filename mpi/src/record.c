/* Records and their buffers, which a wire keeps for its next exchanges. */
#include "record.h"
#include "transfers.h"

#include <teff/core/backend.h>
#include <teff/core/box.h>
#include <teff/core/step.h>

#include <stdlib.h>

/* Larger buffers are not kept for the next exchange. */
#define KEPT_BYTES ((size_t)256 << 20)

static void release(buffer *b) {
  TEFF_IMPL_HOOK(teff_impl_note_release(b->memory));
  if (b->memory) teff_impl_backend_release(b->memory, b->space);
  *b = (buffer){0};
}

mpi_transfers *teff_impl_mpi_take_record(mpi_wire *wire) {
  if (wire->lingering) teff_impl_mpi_reap(wire);
  mpi_transfers *const e = wire->spare ? wire->spare : calloc(1, sizeof *e);
  if (!e) return NULL;
  wire->spare = e->next;
  e->wire = wire;
  atomic_fetch_add(&wire->users, 1);
  return e;
}

void teff_impl_mpi_put_back(mpi_transfers *e) {
  mpi_wire *const wire = e->wire;
  free(e->discarded);
  e->discarded = NULL;
  if (e->out.buffer.bytes > KEPT_BYTES) release(&e->out.buffer);
  if (e->in.buffer.bytes > KEPT_BYTES) release(&e->in.buffer);
  e->next = wire->spare;
  wire->spare = e;
  teff_impl_mpi_leave_wire(wire);
}

void teff_impl_mpi_free_spares(mpi_wire *wire) {
  while (wire->spare) {
    mpi_transfers *const e = wire->spare;
    wire->spare = e->next;
    release(&e->out.buffer);
    release(&e->in.buffer);
    free(e);
  }
}

static bool on_host(const transfer *t) { return t->view.space == TEFF_HOST || t->view.space == TEFF_PINNED; }

/* The host copies short data to and from its header. */
teff_space teff_impl_mpi_buffer_space(const mpi_wire *wire, const transfer *t) {
  if (on_host(t)) return TEFF_HOST;
  return is_short(t) && wire->device_buffers == TEFF_DEVICE ? TEFF_PINNED : wire->device_buffers;
}

teff_status teff_impl_mpi_use_buffer(const mpi_transfers *e, transfer *t) {
  const teff_space space = teff_impl_mpi_buffer_space(e->wire, t);
  t->direct = false;
  if (t->buffer.bytes >= t->view.bytes && t->buffer.space == space) return TEFF_OK;
  release(&t->buffer);
  const size_t bytes = teff_impl_round_up(t->view.bytes, TEFF_IMPL_ALIGNMENT);
  void *memory = NULL;
  const teff_status status =
      teff_impl_backend_allocate(e->call, bytes, space, false, teff_impl_find_stream(NULL), &memory);
  if (status) return status;
  if (!memory) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory for a buffer of %zu bytes", e->call, bytes);
  TEFF_IMPL_HOOK(teff_impl_note_allocation(memory, (teff_index)bytes, 1, space));
  t->buffer = (buffer){memory, bytes, space};
  return TEFF_OK;
}
