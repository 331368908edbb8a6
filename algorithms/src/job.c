#include "job.h"

#include <teff/core/backend.h>
#include <teff/core/node.h>
#include <teff/core/step.h>

#include <inttypes.h>

void teff_impl_job_open(job_state *job, const char *call, bool waits, teff_stream *stream) {
  *job = (job_state){.call = call, .waits = waits, .named = stream};
  job->status = teff_impl_enter_stream(call, stream, &job->stream);
  if (waits) JOB_TRY(job, teff_impl_refuse_waiting(call, job->stream));
}

static void declare(job_state *job, teff_impl_array array, bool written) {
  JOB_TRY(job, teff_impl_check_array(job->call, array, job->stream));
  for (int a = 0; a < job->array_count; a++)
    if (written || job->written[a]) JOB_TRY(job, teff_impl_check_apart(job->call, job->arrays[a], array));
  job->written[job->array_count] = written;
  job->arrays[job->array_count++] = array;
}

void teff_impl_job_reads(job_state *job, const char *role, const void *start, teff_index count, size_t bytes) {
  declare(job, (teff_impl_array){role, start, count, bytes}, false);
}

void teff_impl_job_writes(job_state *job, const char *role, void *start, teff_index count, size_t bytes) {
  declare(job, (teff_impl_array){role, start, count, bytes}, true);
}

void teff_impl_job_counts(job_state *job, teff_index *result) {
  job->result = result;
  if (result && !job->waits) teff_impl_job_writes(job, "count", result, 1, sizeof *result);
}

void teff_impl_job_needs_32_bits(job_state *job, const char *things, teff_index count) {
  if (count < 0 || count >= UINT32_MAX)
    JOB_REFUSE(job, "the number of %s, %" PRId64 ", is not from 0 to 2^32 - 2", things, count);
}

static teff_status run(job_state *job) {
  TEFF_IMPL_HOOK(teff_impl_step_begin(TEFF_IMPL_STEP_CALL, job->call, job->named));
  job->work(job);
  if (job->waits) JOB_TRY(job, teff_impl_wait_for(job->call, job->stream));
  while (job->loan_count > 0) teff_impl_give_back(job->loans[--job->loan_count], job->stream);
  return teff_impl_step_done(job->status);
}

static teff_status replay(void *state, teff_impl_stream *stream) {
  job_state *const job = state;
  job->status = TEFF_OK;
  job->stream = stream;
  job->named = stream->handle;
  return run(job);
}

teff_status teff_impl_job_submit(job_state *job, job_work work, size_t bytes) {
  job->work = work;
  if (job->status) return job->status;
  return job->stream->recording ? teff_impl_record_call(job->call, replay, job, bytes, job->stream) : run(job);
}

void *teff_impl_job_room(job_state *job, teff_index count, size_t bytes) {
  teff_impl_loan **const loan = &job->loans[job->loan_count];
  JOB_TRY(job, teff_impl_borrow_workspace(job->call, (size_t)(count > 0 ? count : 1) * bytes, job->stream, loan));
  if (job->status) return NULL;
  job->loan_count++;
  return (*loan)->memory;
}

void teff_impl_job_fetch(job_state *job, void *host, const void *device, size_t bytes) {
  JOB_TRY(job, teff_impl_backend_copy(job->call, host, device, bytes, job->stream));
  JOB_TRY(job, teff_impl_backend_fence_stream(job->call, job->stream));
}

teff_index *teff_impl_job_counter(job_state *job) {
  return job->result && !job->waits ? job->result : JOB_ROOM(job, teff_index, 1);
}

void teff_impl_job_deliver(job_state *job, const teff_index *counter) {
  if (job->result && job->waits) teff_impl_job_fetch(job, job->result, counter, sizeof *counter);
}
