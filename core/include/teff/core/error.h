/* Status codes, the last error's message, and the error handler. */
#ifndef TEFF_CORE_ERROR_H
#define TEFF_CORE_ERROR_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

/* What every call that can fail returns. */
typedef enum teff_status {
  TEFF_OK = 0,
  TEFF_ERROR_ARGUMENT = 1, /* an argument was refused, and nothing was done */
  TEFF_ERROR_MEMORY = 2,   /* an allocation failed */
  TEFF_ERROR_DEVICE = 3,   /* no usable GPU, code for another GPU, or a fault that the runtime reported */
  TEFF_ERROR_KERNEL = 4,   /* a kernel called teff_kernel_fail */
  TEFF_ERROR_FORMAT = 5,   /* stored data is damaged, or is not what the call reads */
  TEFF_ERROR_MPI = 6       /* an MPI function failed */
} teff_status;

/* Runs on the thread whose call failed, before that call returns. `message` is one line, without a newline. */
typedef void (*teff_error_handler)(teff_status status, const char *message, void *context);

/* The message of this thread's latest error, or "" if it has had none. Successful calls leave it alone. */
const char *teff_last_error(void);

/* Replaces the handler for all threads. NULL restores the default, teff_exit_on_error. */
void teff_set_error_handler(teff_error_handler handler, void *context);

/* The default handler: prints the message to stderr, and ends the program, on all of its ranks, with status 1. */
void teff_exit_on_error(teff_status status, const char *message, void *context);

/* A handler for programs that check each status and recover: prints the message to stderr, and returns. */
void teff_return_on_error(teff_status status, const char *message, void *context);

/* If a program fails while MPI is running, `end` is called to end its other ranks. It may return. */
void teff_impl_end_with(void (*end)(int status));

/* Says whether this thread's caller has asked for the status, as Fortran's stat= does, and gives the previous answer.
   While it has, the default handler does nothing. */
bool teff_impl_status_is_checked(bool checked);

/* Records the message, calls the handler, and returns `status`. A message starts with the call's name and a colon. */
teff_status teff_impl_error(teff_status status, const char *format, ...) __attribute__((cold, format(printf, 2, 3)));

TEFF_IMPL_END_C

#endif
