/* What the calls that are made of several launches share: checking arrays, workspace, graphs, and a count that goes to
   the host or stays on the device.

   A call puts a job first in a struct of its arguments, opens it, declares its arrays, and submits it. Each function
   here does nothing once the job has failed, so only the last status needs a test. */
#ifndef TEFF_ALGORITHMS_JOB_H
#define TEFF_ALGORITHMS_JOB_H

#include <teff/algorithms/types.h>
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

static inline teff_range1 job_range(const job_state *job, teff_index count) {
  return teff_on(teff_range(0, count), job->stream->handle);
}

TEFF_IMPL_END_C

#endif
