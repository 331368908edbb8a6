/* Memory that the ranks of one node share, in which they leave each other headers at far less than a message's cost.

   A mailbox has one writer and one reader, who both take the headers in order. The writer never waits: a header that
   finds its slot still full is diverted, and the reader is told to expect it as a message. */
#ifndef TEFF_MPI_SRC_MAILBOX_H
#define TEFF_MPI_SRC_MAILBOX_H

#include "wire.h"

enum { MAILBOX_BYTES = 496 }; /* the most in one header */

/* Collective over the wire, which has carried no transfer; `node` has its ranks that share this one's memory. If MPI
   gives no such memory, the links stay without mailboxes. One wire in a process can have them. */
void teff_impl_mpi_open_mailboxes(mpi_wire *wire, MPI_Comm node);

/* Collective too. It does nothing if there are none. */
void teff_impl_mpi_close_mailboxes(void);

/* False if the header is diverted. */
bool teff_impl_mpi_deposit(mpi_mailbox *box, uint64_t number, const void *header, size_t bytes);

typedef enum { MAIL_NOT_YET, MAIL_COLLECTED, MAIL_DIVERTED } mpi_mail;
mpi_mail teff_impl_mpi_collect(mpi_mailbox *box, uint64_t number, void *header);

/* Starts to bring a header to this core. */
void teff_impl_mpi_prefetch_mail(const mpi_mailbox *box, uint64_t number);

#endif
