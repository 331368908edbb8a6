/* What every backend makes of a launch: a constant descriptor for each place that launches, and a record for each call.
 */
#ifndef TEFF_CORE_RECORD_H
#define TEFF_CORE_RECORD_H

#include <teff/core/step.h>

TEFF_IMPL_BEGIN_C

typedef enum {
  TEFF_IMPL_KIND_LOOP,
  TEFF_IMPL_KIND_REDUCE,
  TEFF_IMPL_KIND_EXACT,
  TEFF_IMPL_KIND_SCAN,
  TEFF_IMPL_KIND_ARRAY, /* a reduction for each index of the second range */
  TEFF_IMPL_KIND_ARRAY_SCAN,
  TEFF_IMPL_KIND_TEAMS,
  TEFF_IMPL_KIND_LEAGUE /* teams whose values are reduced */
} teff_impl_kind;

/* The start of a backend's descriptor, which goes on with the kernel's entry. It has static storage. */
typedef struct {
  teff_impl_kind kind;
  size_t value_bytes, argument_bytes;
} teff_impl_kernel;

/* Where segments start, as signed integers in device memory. */
typedef struct {
  const void *first;
  size_t bytes; /* of each, or 0 if every element has all items */
} teff_impl_offsets;

/* Nothing in it points to the caller's stack but `launch.ranges`, `arguments`, `offsets` and perhaps `result`. */
typedef struct {
  teff_impl_launch launch;
  const teff_impl_kernel *kernel;
  const void *arguments; /* aligned as their types ask */
  void *result;
  bool wait;
  const teff_impl_offsets *offsets; /* in an array's launch */
} teff_impl_record;

/* Runs a launch, or hands it to teff_impl_record_launch, and begins its step. The backend supplies it. */
teff_status teff_impl_run(const teff_impl_record *record);

/* What an array's launch calls in place of that. It checks the arrays, and gives the backend a record that does not
   wait, whose result is that of its first element. */
teff_status teff_impl_run_array(const teff_impl_record *given, teff_impl_offsets offsets);

TEFF_IMPL_END_C

#endif
