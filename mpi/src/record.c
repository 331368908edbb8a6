/* Records, which a wire keeps for its next exchanges, and their buffers, which the pool lends. */
#include "record.h"

#include <stdlib.h>

/* An exchange has waited for all its packing and unpacking. */
static void release(buffer *b) {
  teff_impl_give_back(b->loan, NULL);
  *b = (buffer){0};
}

mpi_transfers *teff_impl_mpi_take_record(mpi_wire *wire) {
  mpi_transfers *const e = wire->spares ? wire->spares : calloc(1, sizeof *e);
  if (!e) return NULL;
  wire->spares = e->next;
  e->wire = wire;
  atomic_fetch_add(&wire->users, 1);
  return e;
}

void teff_impl_mpi_put_back(mpi_transfers *e) {
  mpi_wire *const wire = e->wire;
  free(e->discarded);
  e->discarded = NULL;
  release(&e->out.buffer);
  release(&e->in.buffer);
  e->next = wire->spares;
  wire->spares = e;
  teff_impl_mpi_leave_wire(wire);
}

teff_status teff_impl_mpi_complete(const mpi_transfers *e, teff_impl_stream *stream, teff_status status) {
  if (!status) return teff_impl_wait_for(e->call, stream);
  teff_impl_backend_fence_stream(e->call, stream);
  return status;
}

teff_status teff_impl_mpi_find_stream(const mpi_transfers *e, teff_impl_stream **stream) {
  *stream = teff_impl_find_stream(e->stream);
  return *stream ? TEFF_OK : teff_impl_courier(e->call, e->device, stream);
}

static bool on_host(const transfer *t) { return t->view.space == TEFF_HOST || t->view.space == TEFF_PINNED; }

/* The host copies short data to and from its header. */
teff_space teff_impl_mpi_buffer_space(const mpi_wire *wire, const transfer *t) {
  if (on_host(t)) return TEFF_HOST;
  return is_short(t) && wire->device_buffers == TEFF_DEVICE ? TEFF_PINNED : wire->device_buffers;
}

teff_status teff_impl_mpi_use_buffer(const mpi_transfers *e, transfer *t, teff_impl_stream *stream) {
  const teff_space space = teff_impl_mpi_buffer_space(e->wire, t);
  t->direct = false;
  if (space == TEFF_HOST && is_short(t)) {
    t->buffer = (buffer){t == &e->out ? t->mine.data : t->theirs.data, space, NULL};
    return TEFF_OK;
  }
  teff_impl_loan *loan = NULL;
  const teff_status status = teff_impl_borrow(e->call, t->view.bytes, space, stream, &loan);
  if (status) return status;
  teff_impl_note_loan(loan, t->view.bytes);
  t->buffer = (buffer){loan->memory, space, loan};
  return TEFF_OK;
}
