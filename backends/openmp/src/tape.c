/* A graph's nodes as one parallel region. Each is planned once, and one barrier follows it. */
#include "barrier.h"
#include "crowd.h"
#include "job.h"
#include "move.h"

#include <teff/core/node.h>

#include <stdlib.h>

/* Smaller copies and fills are not worth sharing out. */
enum { SERIAL_BYTES = 4096 };

typedef struct {
  /* What every thread reads comes first. */
  const teff_impl_entry *work; /* NULL for a transfer */
  teff_impl_task task;
  bool serial; /* it has work for thread 0 alone */
  bool ends;   /* thread 0 has a result to write, or a count to reset */
  const teff_impl_record *record;
  teff_impl_loan *loan;
  union {
    any_job job;
    teff_impl_transfer transfer;
  };
} stage;

typedef struct {
  int threads; /* 0 until all stages are planned */
  int spins;
  teff_impl_flag *flags;
  uint64_t barriers;
  size_t count;
  _Alignas(128) teff_impl_crowd crowd;
  stage stages[];
} cpu_tape;

static teff_index *claims_of(stage *s) {
  switch (s->record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: return s->job.loop.chunk ? &s->job.loop.taken : NULL;
  case TEFF_IMPL_KIND_REDUCE: return s->job.reduction.chunk ? &s->job.reduction.taken : NULL;
  case TEFF_IMPL_KIND_EXACT: return &s->job.exact.loop.taken;
  case TEFF_IMPL_KIND_SCAN:
  case TEFF_IMPL_KIND_ARRAY:
  case TEFF_IMPL_KIND_ARRAY_SCAN: return NULL;
  default: return s->job.teams.loop.chunk ? &s->job.teams.loop.taken : NULL;
  }
}

static teff_status plan_stage(stage *s, const teff_impl_node *node, teff_impl_stream *stream) {
  teff_impl_give_back(s->loan, NULL);
  s->loan = NULL;
  if (node->kind == TEFF_IMPL_NODE_TRANSFER) {
    s->transfer = teff_impl_recorded_transfer(node->state);
    s->work = NULL;
    s->serial = s->transfer.idle || teff_impl_move_count(&s->transfer.move) * s->transfer.move.run <= SERIAL_BYTES;
    s->ends = false;
    return TEFF_OK;
  }
  teff_impl_record *const record = teff_impl_aim_launch(node, stream);
  teff_impl_room room = {.stream = stream};
  const teff_status status = teff_impl_step_done(plan_job(record, &s->job, &room));
  s->loan = room.loan;
  if (status) return status;
  s->record = record;
  s->work = kernel_of(record)->work;
  s->task = task_of(record, &s->job);
  s->serial = record->kernel->kind == TEFF_IMPL_KIND_LOOP && s->job.loop.box.count <= 1;
  s->ends = record->result || claims_of(s);
  return TEFF_OK;
}

static teff_status plan_tape(const char *call, cpu_tape *tape, const teff_impl_node *nodes, teff_impl_stream *stream) {
  const int threads = omp_get_max_threads();
  const bool all = threads != tape->threads;
  if (all) {
    free(tape->flags);
    tape->threads = 0;
    tape->flags = aligned_alloc(_Alignof(teff_impl_flag), (size_t)threads * sizeof *tape->flags);
    if (!tape->flags) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
    for (int n = 0; n < threads; n++) atomic_init(&tape->flags[n].count, 0);
    tape->spins = teff_impl_barrier_spins(threads);
    tape->crowd = (teff_impl_crowd){0};
  }
  for (size_t n = 0; n < tape->count; n++) {
    const teff_status status = all || nodes[n].changed ? plan_stage(&tape->stages[n], &nodes[n], stream) : TEFF_OK;
    if (status) return status;
  }
  if (all) tape->threads = threads;
  return TEFF_OK;
}

static void work_on(const stage *s, int thread, int threads) {
  if (s->work)
    s->work->call(&s->task, s->work->block);
  else if (!s->transfer.idle)
    teff_impl_move_share(&s->transfer.move, s->transfer.fills, thread, threads);
}

static void end_stage(stage *s) {
  if (!s->ends) return;
  teff_index *const claims = claims_of(s);
  if (claims) *claims = 0;
  if (s->record->result) deliver(s->record, &s->job);
  if (s->record->kernel->kind == TEFF_IMPL_KIND_EXACT) teff_impl_exact_zero(&s->job.exact.total);
}

/* Thread 0 ends a stage, and runs the serial ones after it, while the others wait at its one barrier. */
static void run_serial(stage *s, const stage *end) {
  for (; s < end; s++) {
    work_on(s, 0, 1);
    end_stage(s);
  }
}

static void run_stages(cpu_tape *tape, const teff_stream *stream) {
  stage *const end = tape->stages + tape->count;
  teff_impl_barrier barrier = {tape->flags, omp_get_thread_num(), omp_get_num_threads(), tape->spins, tape->barriers};
  teff_impl_kernel_stream = stream;
  for (stage *s = tape->stages, *next; s < end; s = next) {
    for (next = s + 1; next < end && next->serial;) next++;
    if (!s->serial) work_on(s, barrier.thread, barrier.threads);
    teff_impl_barrier_arrive(&barrier);
    if (barrier.thread == 0) {
      if (!s->serial) end_stage(s);
      run_serial(s + !s->serial, next);
    }
    if (next < end) teff_impl_barrier_leave(&barrier);
  }
  teff_impl_kernel_stream = NULL;
}

/* One thread needs no region, unless it must be kept apart from the team of one of the user's. */
static void run_tape(cpu_tape *tape, const teff_stream *stream, int threads) {
  if (threads == 1 && omp_get_level() == 0) {
    run_stages(tape, stream);
  } else {
#pragma omp parallel num_threads(threads) firstprivate(tape, stream)
    run_stages(tape, stream);
  }
  tape->barriers += tape->count;
}

teff_status teff_impl_backend_play(const char *call, void **kept, const teff_impl_node *nodes, size_t count,
                                   teff_impl_stream *stream) {
  if (!*kept) {
    const size_t bytes = teff_impl_round_up(sizeof(cpu_tape) + count * sizeof(stage), _Alignof(cpu_tape));
    if (!(*kept = aligned_alloc(_Alignof(cpu_tape), bytes)))
      return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
    ((cpu_tape *)memset(*kept, 0, bytes))->count = count;
  }
  cpu_tape *const tape = *kept;
  const teff_status status = plan_tape(call, tape, nodes, stream);
  if (status) return status;
  const double begin = omp_get_wtime();
  run_tape(tape, stream->handle, teff_impl_crowd_is_alone(&tape->crowd) ? 1 : tape->threads);
  teff_impl_crowd_learn(&tape->crowd, omp_get_wtime() - begin, count);
  return TEFF_OK;
}

void teff_impl_backend_free_tape(void *kept) {
  cpu_tape *const tape = kept;
  for (size_t n = 0; n < tape->count; n++) teff_impl_give_back(tape->stages[n].loan, NULL);
  free(tape->flags);
  free(tape);
}
