#include "progress.h"
#include "names.h"

#include <stdlib.h>

/* Any wait may come here, when the exchange's stream is busy or being captured, so the buffer is not borrowed on that.
 */
static teff_status turn_to_buffer(mpi_transfers *e) {
  teff_impl_stream *courier = NULL;
  teff_status status = teff_impl_courier(e->call, e->device, &courier);
  if (!status) status = teff_impl_mpi_use_buffer(e, &e->in, courier);
  return status || e->in.buffer.space != TEFF_DEVICE ? status : teff_impl_backend_fence_stream(e->call, courier);
}

/* Once the sender's header is here, and all of its earlier ones are settled. */
static void settle(mpi_transfers *e) {
  transfer *const in = &e->in;
  const header *const theirs = &in->theirs;
  e->settled = true;
  in->link->settled++;
  if (theirs->name != NO_NAME && in->link->names) teff_impl_mpi_learn_name(in->link, theirs->name, &theirs->shape);
  if (e->asked && in->mine.tag == theirs->tag) return;
  if (in->data != MPI_REQUEST_NULL) teff_impl_mpi_cancel(&in->data);
  const bool fits = !in->status && ends_match(in);
  if (fits && in->direct && in->view.bytes && in->view.order != theirs->shape.order) in->status = turn_to_buffer(e);
  if (theirs->tag == NO_TAG) return;
  size_t bytes = theirs->shape.size; /* an end that has failed sends no tag */
  for (int d = 0; d < theirs->shape.rank; d++) bytes *= (size_t)theirs->shape.extent[d];
  if (fits && !in->status) {
    receive(e, memory_of(in), bytes, theirs->tag);
  } else {
    e->discarded = malloc(bytes); /* failing that, MPI truncates the message */
    receive(e, e->discarded, e->discarded ? bytes : 0, theirs->tag);
  }
}

void teff_impl_mpi_settle(mpi_wire *wire) {
  mpi_transfers **place = &wire->unsettled;
  while (*place) {
    mpi_transfers *const e = *place;
    if (e->in.number != e->in.link->settled || !teff_impl_mpi_has_heard(e, &e->in)) {
      place = &e->next_unsettled;
      continue;
    }
    *place = e->next_unsettled;
    if (!*place) wire->last_unsettled = place;
    settle(e);
  }
}

void teff_impl_mpi_settle_all(mpi_wire *wire) {
  for (bool coming = true; coming;) {
    teff_impl_mpi_settle(wire);
    coming = false;
    for (const mpi_transfers *e = wire->unsettled; e; e = e->next_unsettled)
      coming |= e->in.wire_peer != wire->rank || e->in.number < e->in.link->done[DEED_SEND];
  }
}

bool teff_impl_mpi_is_over(mpi_transfers *e) {
  return e->settled && is_done(e, &e->in.data) && is_done(e, &e->in.telling) && is_done(e, &e->out.telling) &&
         teff_impl_mpi_has_heard(e, &e->out) && is_done(e, &e->out.data);
}

bool teff_impl_mpi_reap(mpi_wire *wire) {
  bool sending = false;
  for (mpi_transfers **place = &wire->lingering; *place;) {
    mpi_transfers *const e = *place;
    if (teff_impl_mpi_is_over(e)) {
      *place = e->next;
      teff_impl_mpi_put_back(e);
    } else {
      sending |= !e->out.status && e->out.data != MPI_REQUEST_NULL;
      place = &e->next;
    }
  }
  return sending;
}

bool teff_impl_mpi_advance_wires(void) {
  bool sending = false;
  for (mpi_wire *wire = teff_impl_mpi_first_wire(), *next; wire; wire = next) {
    atomic_fetch_add(&wire->users, 1); /* a lingering send may be its last user */
    teff_impl_mpi_settle(wire);
    sending |= teff_impl_mpi_reap(wire);
    next = wire->next;
    teff_impl_mpi_leave_wire(wire);
  }
  return sending;
}
