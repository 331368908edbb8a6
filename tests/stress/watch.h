/* Counts and refuses the library's allocations. These tests link a copy of it in which the names of the C library's and
   the GPU runtime's allocators are replaced by this file's, so nothing else in the process is affected. */
#ifndef TEFF_TESTS_WATCH_H
#define TEFF_TESTS_WATCH_H

#include <teff/teff.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  int64_t blocks; /* with the GPU's memory, streams and events */
  int64_t host_bytes;
} holdings;

holdings library_holdings(void);

/* Grants `granted` more allocations, and refuses the next; if `for_good`, all later ones too. One thread may be active.
 */
void plan_refusal(int granted, bool for_good);

/* The plan advances only between these two. The second tells whether anything was refused, and if so ends the plan. */
void begin_refusing(void);
bool end_refusing(void);

TEFF_IMPL_END_C

#endif
