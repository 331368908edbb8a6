/* Reductions over ranks, by recursive doubling. Partners swap values and both work out the same join, with the lower
   ranks' on the left. Each message starts with what its senders passed, so ranks that disagree all learn of it. */
#include "context.h"
#include "watch.h"

#include <teff/core/backend.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  teff_index least_count, most_count;
  uint16_t least_size, most_size;
  int32_t failed_rank; /* the highest whose own arguments were refused, or -1 */
  char reducer[23];    /* as much of its name as fits */
  bool reducers_differ;
} heading;

/* A message is a heading and then values, which are aligned to this. */
enum { VALUES_AT = 64, SMALL_BYTES = TEFF_IMPL_MAX_VALUE_BYTES };

typedef struct {
  const char *call;
  mpi_wire *wire;
  const char *reducer;
  teff_impl_mpi_join join;
  size_t size;
  size_t bytes, room;  /* of the values that this rank sends, and the most that another may send */
  char *mine, *theirs; /* where the values are */
} reduction;

static heading *heading_of(char *values) { return (heading *)(void *)values - 1; }

static bool agreed(const heading *h) {
  return h->least_count == h->most_count && h->least_size == h->most_size && h->failed_rank < 0 && !h->reducers_differ;
}

static int trade(const reduction *job, int to, int from) {
  const mpi_parcel out = {heading_of(job->mine), sizeof(heading) + job->bytes, to};
  const mpi_parcel in = {heading_of(job->theirs), sizeof(heading) + job->room, from};
  return teff_impl_mpi_trade(job->call, job->wire, out, in);
}

static void swap(reduction *job) {
  char *const mine = job->mine;
  job->mine = job->theirs;
  job->theirs = mine;
}

static void join_with(reduction *job, int partner) {
  if (partner < job->wire->rank) swap(job);
  heading *const a = heading_of(job->mine);
  const heading *const b = heading_of(job->theirs);
  if (b->least_count < a->least_count) a->least_count = b->least_count;
  if (b->most_count > a->most_count) a->most_count = b->most_count;
  if (b->least_size < a->least_size) a->least_size = b->least_size;
  if (b->most_size > a->most_size) a->most_size = b->most_size;
  if (b->failed_rank > a->failed_rank) a->failed_rank = b->failed_rank;
  a->reducers_differ |= b->reducers_differ || memcmp(a->reducer, b->reducer, sizeof a->reducer) != 0;
  if (!agreed(a)) return;
  for (size_t at = 0; at < job->bytes; at += job->size) job->join(job->mine + at, job->theirs + at);
}

/* The first ranks pair up, until a power of two is left. The second of each pair sits out. */
static int circulate(reduction *job) {
  const int rank = job->wire->rank, size = job->wire->size;
  const int players = 1 << (31 - __builtin_clz((unsigned)size)), pairs = size - players;
  const bool paired = rank < 2 * pairs;
  int code = MPI_SUCCESS;
  if (paired && rank % 2) {
    code = trade(job, rank - 1, rank - 1);
    swap(job);
    return code;
  }
  if (paired && !(code = trade(job, MPI_PROC_NULL, rank + 1))) join_with(job, rank + 1);
  const int place = paired ? rank / 2 : rank - pairs;
  for (int bit = 1; !code && bit < players; bit *= 2) {
    const int other = place ^ bit, partner = other < pairs ? 2 * other : other + pairs;
    if (!(code = trade(job, partner, partner))) join_with(job, partner);
  }
  return paired && !code ? trade(job, rank + 1, MPI_PROC_NULL) : code;
}

static teff_status check_agreement(const char *call, const char *reducer, const heading *h) {
  if (agreed(h)) return TEFF_OK;
  if (h->failed_rank >= 0)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the call failed on rank %" PRId32, call, h->failed_rank);
  if (h->least_size != h->most_size)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the ranks' reducers differ, with values of %d and of %d bytes",
                           call, h->least_size, h->most_size);
  if (h->reducers_differ)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the ranks' reducers differ, and this one's is %s", call, reducer);
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the ranks' counts differ, from %" PRId64 " to %" PRId64, call,
                         h->least_count, h->most_count);
}

/* Reduces `values` in place if they are small, and otherwise only checks that the ranks agree. A rank takes part even
   if its own `status` is bad, so that the others do not wait for it. */
static teff_status reduce_small(reduction job, void *values, teff_index count, teff_status status) {
  _Alignas(VALUES_AT) char messages[2][VALUES_AT + SMALL_BYTES];
  job.mine = messages[0] + VALUES_AT;
  job.theirs = messages[1] + VALUES_AT;
  job.room = SMALL_BYTES;
  const size_t bytes = job.bytes = status || !values || job.bytes > SMALL_BYTES ? 0 : job.bytes;
  const uint16_t size = (uint16_t)job.size;
  *heading_of(job.mine) = (heading){count, count, size, size, status ? job.wire->rank : -1, "", false};
  strncpy(heading_of(job.mine)->reducer, job.reducer, sizeof heading_of(job.mine)->reducer - 1);
  if (bytes) memcpy(job.mine, values, bytes);
  const int code = circulate(&job);
  if (!status) status = teff_impl_mpi_status(job.call, code);
  if (!status) status = check_agreement(job.call, job.reducer, heading_of(job.mine));
  if (!status && bytes) memcpy(values, job.mine, bytes);
  return status;
}

teff_status teff_impl_mpi_allreduce(MPI_Comm comm, const char *reducer, teff_impl_mpi_join join, size_t size,
                                    void *value) {
  static const char call[] = "teff_mpi_allreduce";
  mpi_context *context = NULL;
  teff_status status = teff_impl_mpi_collective_context(call, comm, &context);
  if (status) return status;
  if (!value) status = teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the value is NULL", call);
  const reduction job = {call, context->own, reducer, join, size, size, 0, NULL, NULL};
  return MESSAGE_STEP(call, reduce_small(job, value, 1, status));
}

/* Copies the values into a new block, which has room for two messages. */
static teff_status fetch(const char *call, reduction *job, const void *values, teff_index count, char **block) {
  if (count < 0 || __builtin_mul_overflow(count, job->size, &job->bytes) || job->bytes > PTRDIFF_MAX / 4)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative or too large", call, count);
  const size_t message = (job->bytes / VALUES_AT + 2) * VALUES_AT;
  *block = aligned_alloc(VALUES_AT, 2 * message);
  if (!*block) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory for %" PRId64 " values", call, count);
  job->mine = *block + VALUES_AT;
  job->theirs = job->mine + message;
  job->room = job->bytes;
  return teff_impl_copy(call, job->mine, values, job->bytes);
}

static teff_status reduce_array(const char *call, reduction job, void *values, teff_index count) {
  char *block = NULL;
  teff_status status = teff_impl_refuse_in_graph(call, NULL);
  if (!status) status = fetch(call, &job, values, count, &block);
  status = reduce_small(job, job.mine, count, status);
  if (!status && job.bytes > SMALL_BYTES) {
    *heading_of(job.mine) = (heading){.failed_rank = -1};
    status = teff_impl_mpi_status(call, circulate(&job));
  }
  if (!status) status = teff_impl_copy(call, values, job.mine, job.bytes);
  free(block);
  return status;
}

teff_status teff_impl_mpi_allreduce_array(MPI_Comm comm, const char *reducer, teff_impl_mpi_join join, size_t size,
                                          void *values, teff_index count) {
  static const char call[] = "teff_mpi_allreduce_array";
  mpi_context *context = NULL;
  const teff_status status = teff_impl_mpi_collective_context(call, comm, &context);
  if (status) return status;
  const reduction job = {call, context->own, reducer, join, size, 0, 0, NULL, NULL};
  return MESSAGE_STEP(call, reduce_array(call, job, values, count));
}
