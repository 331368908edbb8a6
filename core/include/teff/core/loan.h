/* For library code: the pool that lends memory in a stream's order. It serves temporaries, the scratch of reductions
   and scans, the workspace of sorts and copies, and the buffers of messages. */
#ifndef TEFF_CORE_LOAN_H
#define TEFF_CORE_LOAN_H

#include <teff/core/context.h>
#include <teff/core/memory.h>

TEFF_IMPL_BEGIN_C

/* A borrower reads the first four fields. */
typedef struct teff_impl_loan {
  char *memory; /* aligned to TEFF_IMPL_ALIGNMENT */
  size_t bytes; /* at least as many as were asked for */
  teff_space space;
  int device;

  bool guarded;  /* by the checked build */
  bool noted;    /* by the tools */
  bool captured; /* the memory is the vendor's, and belongs to a graph of the user's */
  struct teff_impl_loan *next;
  teff_impl_stream *user; /* whose work from before `returned_at` may still touch it, or NULL */
  uint64_t returned_at;
} teff_impl_loan;

/* TEFF_DEVICE memory is ready for the stream's later work, and any other is ready at once. Teff is running. It makes
   the host wait only when memory has run out. */
teff_status teff_impl_borrow(const char *call, size_t bytes, teff_space space, teff_impl_stream *stream,
                             teff_impl_loan **loan);

/* Has the tools count that many bytes of it as an allocation, until it is given back. */
void teff_impl_note_loan(teff_impl_loan *loan, size_t bytes);

/* Both, for device memory that the call's launches take as an argument. */
teff_status teff_impl_borrow_workspace(const char *call, size_t bytes, teff_impl_stream *stream, teff_impl_loan **loan);

/* The work that `stream` has been given so far may still use it; with NULL, nothing does. `loan` may be NULL. */
void teff_impl_give_back(teff_impl_loan *loan, teff_impl_stream *stream);

/* Empties the pool for an allocation that has failed, and tells whether it is worth another try. *tries starts at 0. */
bool teff_impl_make_room(const char *call, int *tries);

TEFF_IMPL_END_C

#endif
