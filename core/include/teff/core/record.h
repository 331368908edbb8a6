/* What every backend makes of a launch: a constant descriptor for each place that launches, and a record for each call.
 */
#ifndef TEFF_CORE_RECORD_H
#define TEFF_CORE_RECORD_H

#include <teff/core/kinds.h>
#include <teff/core/step.h>

TEFF_IMPL_BEGIN_C

/* An argument's place among a record's bytes. */
typedef struct {
  uint16_t offset, bytes;
  bool is_pointer;
} teff_impl_field;

enum { TEFF_IMPL_MOST_ARGUMENTS = 64 };

/* The start of a backend's descriptor, which goes on with the kernel's entry. It has static storage. */
typedef struct {
  teff_impl_kind kind;
  size_t value_bytes, argument_bytes;
  const teff_impl_field *fields; /* the last has no bytes */
} teff_impl_kernel;

/* Where segments start, as signed integers in device memory. */
typedef struct {
  const void *first;
  size_t bytes; /* of each, or 0 if every element has all items */
} teff_impl_offsets;

#define TEFF_IMPL_NO_OFFSETS teff_impl_offsets_at(NULL, 0)
TEFF_IMPL_INLINE teff_impl_offsets teff_impl_offsets_at(const void *first, size_t bytes) {
  const teff_impl_offsets offsets = {first, bytes};
  return offsets;
}

/* Nothing in it points to the caller's stack but `launch.ranges`, `arguments` and perhaps `result`. */
typedef struct {
  teff_impl_launch launch;
  const teff_impl_kernel *kernel;
  const void *arguments; /* aligned as their types ask */
  void *result;
  bool wait;
  teff_impl_offsets offsets; /* in an array's launch */
} teff_impl_record;

/* Runs a launch, or hands it to teff_impl_record_launch. The backend supplies it. */
teff_status teff_impl_run(const teff_impl_record *record);

/* What that does first: it begins the launch's step, checks the record, and starts Teff. */
teff_status teff_impl_begin_launch(const teff_impl_record *record, teff_impl_box *box);

/* An array's launch reaches a backend in parts. `record` does not wait, and its result is its first element's. */
typedef struct {
  teff_impl_record record;
  teff_range1 ranges[2];
  const teff_impl_record *whole;
  teff_index most;
  struct teff_impl_loan *loan;
} teff_impl_parts;

/* The first checks the arrays. The second takes the status of a part's run, and is false once that is the launch's. */
teff_status teff_impl_first_part(const teff_impl_record *whole, teff_impl_parts *parts);
bool teff_impl_next_part(teff_impl_parts *parts, teff_status *status);

/* Gives each part to teff_impl_run. */
teff_status teff_impl_run_array(const teff_impl_record *whole);

TEFF_IMPL_END_C

#endif
