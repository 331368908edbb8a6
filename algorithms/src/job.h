/* What the calls that are made of several launches share: checking arrays, workspace, graphs, and a count that goes to
   the host or stays on the device.

   A call puts a job first in a struct of its arguments, opens it, declares its arrays, and submits it. Each function
   here does nothing once the job has failed, so only the last status needs a test. */
#ifndef TEFF_ALGORITHMS_JOB_H
#define TEFF_ALGORITHMS_JOB_H

#include <teff/algorithms/keys.h>
#include <teff/core/array.h>
#include <teff/core/loan.h>
#include <teff/core/range.h>

TEFF_IMPL_BEGIN_C

enum { JOB_MOST_ARRAYS = 6, JOB_MOST_LOANS = 8 };

typedef struct job_state job_state;
typedef void (*job_work)(job_state *job);

struct job_state {
  const char *call;
  teff_status status;
  bool waits;
  teff_stream *named; /* as the caller gave it */
  teff_impl_stream *stream;
  job_work work;
  teff_index *result; /* the caller's count, on the host if the job waits; it may be NULL */
  int array_count, loan_count;
  teff_impl_array arrays[JOB_MOST_ARRAYS];
  bool written[JOB_MOST_ARRAYS];
  teff_impl_loan *loans[JOB_MOST_LOANS];
};

/* Evaluates `step`, a teff_status, unless the job has failed. */
#define JOB_TRY(job, step) ((job)->status ? (void)0 : (void)((job)->status = (step)))

/* Fails the job with TEFF_ERROR_ARGUMENT and a message. */
#define JOB_REFUSE(job, format, ...) \
  JOB_TRY(job, teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: " format, (job)->call, __VA_ARGS__))

/* A job that waits is refused in a graph. */
void teff_impl_job_open(job_state *job, const char *call, bool waits, teff_stream *stream);

/* What is written must overlap nothing else. */
void teff_impl_job_reads(job_state *job, const char *role, const void *start, teff_index count, size_t bytes);
void teff_impl_job_writes(job_state *job, const char *role, void *start, teff_index count, size_t bytes);
void teff_impl_job_counts(job_state *job, teff_index *result);

/* For a number of things that the work numbers in 32 bits, with one number to spare. */
void teff_impl_job_needs_32_bits(job_state *job, const char *things, teff_index count);

/* Runs the work as one step, and then waits if the job does. Or records it, with a copy of the `bytes` of the struct
 * that the job starts. */
teff_status teff_impl_job_submit(job_state *job, job_work work, size_t bytes);

/* The rest are for the work. */

/* Device memory until the work ends, or NULL once the job has failed. */
#define JOB_ROOM(job, type, count) ((type *)teff_impl_job_room(job, count, sizeof(type)))
void *teff_impl_job_room(job_state *job, teff_index count, size_t bytes);

/* `items` may be NULL. */
void teff_impl_job_sort(job_state *job, teff_impl_key_type type, void *keys, uint32_t *items, teff_index count);

/* Copies to the host, and waits for that. A kernel's failure stays pending. */
void teff_impl_job_fetch(job_state *job, void *host, const void *device, size_t bytes);

/* Where kernels are to leave the count. Once they have been launched, `deliver` hands it to a caller that waits. */
teff_index *teff_impl_job_counter(job_state *job);
void teff_impl_job_deliver(job_state *job, const teff_index *counter);

/* faults.c has the errors that only kernels can see. A job that waits is refused, and any other fails its stream's next
   wait. Either way the job's own kernels must look at the same number, and write nothing. */
#define NO_FAULT INT64_MAX

/* A new cell that holds NO_FAULT, and that kernels lower to the place of each bad element. */
teff_index *teff_impl_job_watch(job_state *job);

/* Reports the first, as in "element 3 of the cell array is outside [0, 10): 12". */
void teff_impl_job_report(job_state *job, const teff_index *fault, const char *role, teff_impl_keys array,
                          const char *reason, ...) __attribute__((format(printf, 5, 6)));

/* Reports a count above the room, as in "there is room for 5 runs, and they number: 6". */
void teff_impl_job_limit(job_state *job, const teff_index *count, teff_index room, const char *things);

static inline teff_range1 job_range(const job_state *job, teff_index count) {
  return teff_on(teff_range(0, count), job->stream->handle);
}

TEFF_IMPL_END_C

#endif
