/* What the core's source files share to see a process from its start, through a fork, to its end. */
#ifndef TEFF_CORE_SRC_PROCESS_H
#define TEFF_CORE_SRC_PROCESS_H

#include <teff/core/context.h>

#include <stdatomic.h>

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

/* It changes under the lock for starting and stopping. */
extern atomic_bool teff_impl_is_running;

/* Starts Teff unless it is running on the device. If it then is, adds 1 to any *count, under the same lock. */
teff_status teff_impl_start_on(const char *call, int device, int64_t *count);

/* The stream's handle has been closed: a failure that it still has becomes no stream's. */
void teff_impl_orphan_failure(teff_impl_stream *stream);

/* Has exit look for a failure that no wait has reported. Starting says how to wait for kernels first; NULL leaves that
   as it is. */
typedef teff_status (*exit_wait)(const char *call);
void teff_impl_watch_exit(exit_wait wait);

/* Ends the program with status 1, on all of its ranks. It returns only if this thread is doing that already. */
void teff_impl_end_program(void);

/* Whether any thread has called that; and whether this one is ending the program, so that its errors are only printed.
 */
extern atomic_bool teff_impl_end_is_claimed;
extern _Thread_local bool teff_impl_ending;

#endif
