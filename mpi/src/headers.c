/* How the two ends of a transfer trade headers: through mailboxes if their link has them, and otherwise as messages. */
#include "mailbox.h"
#include "record.h"

_Static_assert(sizeof(header) <= MAILBOX_BYTES, "a header must fit a mailbox's slot");

enum { BACKLOG = 4 };

static mpi_deed my_deed(const mpi_transfers *e, const transfer *t) { return t == &e->out ? DEED_SEND : DEED_RECEIVE; }

void teff_impl_mpi_tell(mpi_transfers *e, transfer *t, size_t data_bytes) {
  const size_t bytes = data_bytes ? offsetof(header, data) + data_bytes
                                  : offsetof(header, shape.extent) + (size_t)t->mine.shape.rank * sizeof(teff_index);
  mpi_mailbox *const box = t->link->mail[my_deed(e, t)].outbox;
  if (box && teff_impl_mpi_deposit(box, t->number, &t->mine, bytes)) return;
  note(e, teff_impl_mpi_send(e->wire, &t->mine, bytes, t->wire_peer, (int)my_deed(e, t), &t->telling));
}

static void expect_message(mpi_transfers *e, transfer *t, mpi_deed deed) {
  note(e, teff_impl_mpi_receive(e->wire, &t->theirs, sizeof t->theirs, t->wire_peer, (int)deed, &t->hearing));
}

/* Serves the mailbox's queue as far as `t`. */
static void read_mail(mpi_transfers *e, const transfer *t) {
  mpi_mail_link *const mail = &t->link->mail[their_deed(e, t)];
  const transfer *const other = t == &e->in ? &e->out : &e->in;
  if (other->queued) teff_impl_mpi_prefetch_mail(other->link->mail[my_deed(e, t)].inbox, other->number);
  while (t->queued && mail->first) {
    transfer *const first = mail->first;
    const mpi_mail found = teff_impl_mpi_collect(mail->inbox, first->number, &first->theirs);
    if (found == MAIL_NOT_YET) return;
    if (found == MAIL_DIVERTED) expect_message(e, first, their_deed(e, t));
    first->queued = false;
    mail->first = first->next_queued;
  }
}

void teff_impl_mpi_hear(mpi_transfers *e, transfer *t) {
  mpi_mail_link *const mail = &t->link->mail[their_deed(e, t)];
  if (!mail->inbox) {
    expect_message(e, t, their_deed(e, t));
    return;
  }
  t->queued = true;
  t->next_queued = NULL;
  *(mail->first ? &mail->last->next_queued : &mail->first) = t;
  mail->last = t;
  /* Diverted headers would pile up in MPI, whose searches are linear. */
  if (t->number - mail->first->number >= BACKLOG) read_mail(e, t);
}

bool teff_impl_mpi_has_heard(mpi_transfers *e, transfer *t) {
  if (t->queued) read_mail(e, t);
  return !t->queued && is_done(e, &t->hearing);
}
