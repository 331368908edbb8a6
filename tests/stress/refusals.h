/* Running a scenario once for each allocation that it makes, with that one refused. */
#ifndef TEFF_TESTS_REFUSALS_H
#define TEFF_TESTS_REFUSALS_H

#include "harness.h"
#include "watch.h"

TEFF_IMPL_BEGIN_C

/* Frees what it makes, and gives a hash of its results. */
typedef uint64_t scenario(void);

/* Checks that each run gives the hash of an undisturbed one, and leaves the library holding no more than that did. */
void refuse_each_allocation(scenario *run);

/* Ends an attempt at the call whose text is `call`. True if it failed, as it should have, for lack of memory. */
bool ran_out(teff_status status, const char *call);

TEFF_IMPL_END_C

/* A call that runs out of memory must say so, and then succeed when it is repeated. */
#define SURVIVE(call)  \
  do begin_refusing(); \
  while (ran_out(call, #call))

#endif
