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
  TEFF_IMPL_KIND_TEAMS
} teff_impl_kind;

/* The start of a backend's descriptor, which goes on with the kernel's entry. It has static storage. */
typedef struct {
  teff_impl_kind kind;
  size_t value_bytes, argument_bytes;
} teff_impl_kernel;

/* Nothing in it points to the caller's stack but `launch.ranges`, `arguments` and perhaps `result`. */
typedef struct {
  teff_impl_launch launch;
  const teff_impl_kernel *kernel;
  const void *arguments; /* aligned as their types ask */
  void *result;
  bool wait;
} teff_impl_record;

/* Runs a launch, as often as it is called, and begins its step. The backend supplies it, and starts it with
     if (TEFF_IMPL_RECORDING) return teff_impl_hand_to_recorder(record); */
teff_status teff_impl_run(const teff_impl_record *record);

/* The same, and the end of the step: all that a launch's macro does. */
static inline __attribute__((unused)) teff_status teff_impl_replay(const teff_impl_record *record) {
  return teff_impl_step_done(teff_impl_run(record));
}

/* Makes a copy that has its own ranges and arguments, in one block for `free`. It keeps the pointer `result`. */
teff_status teff_impl_copy_record(const teff_impl_record *record, teff_impl_record **copy);

/* Takes a launch in place of the backend, and gives its status. The ranges have been checked, and the record lasts
   until it returns. Meanwhile the thread has no recorder, so it may replay the record. */
typedef teff_status (*teff_impl_recorder)(const teff_impl_record *record, void *context);

/* Gives the calling thread's launches to `recorder`, or with NULL to the backend again. */
void teff_impl_set_recorder(teff_impl_recorder recorder, void *context);

/* For backends. */
extern __thread teff_impl_recorder teff_impl_thread_recorder;
#define TEFF_IMPL_RECORDING __builtin_expect(teff_impl_thread_recorder != NULL, 0)
teff_status teff_impl_hand_to_recorder(const teff_impl_record *record);

TEFF_IMPL_END_C

#endif
