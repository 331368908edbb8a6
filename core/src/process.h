/* What the core's source files share to see a process through a fork, and to its end. */
#ifndef TEFF_CORE_SRC_PROCESS_H
#define TEFF_CORE_SRC_PROCESS_H

#include <teff/core/context.h>

/* Guards the core's tables. Its holder takes no other lock and reports no error. A fork waits for it. */
void teff_impl_lock(void);
void teff_impl_unlock(void);

/* The same for starting and stopping, whose holder may take the other. */
void teff_impl_lock_lifetime(void);
void teff_impl_unlock_lifetime(void);

/* The same for the pool and the list of streams. Its holder may take the first, and that of the second may take it. */
void teff_impl_lock_pool(void);
void teff_impl_unlock_pool(void);

bool teff_impl_is_forked(void);

/* The stream's handle has been closed: a failure that it still has becomes no stream's. */
void teff_impl_orphan_failure(teff_impl_stream *stream);

/* Has exit look for a failure that no wait has reported. */
void teff_impl_watch_exit(void);

/* Ends the program with status 1, on all of its ranks. It returns only if this thread is doing that already. */
void teff_impl_end_program(void);

/* Whether this thread is ending the program, so that its errors are only printed. */
bool teff_impl_is_ending(void);

#endif
