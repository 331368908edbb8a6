/* Running a launch's record: its plan, the parallel region round its entry, and its end. */
#include "job.h"

#include <teff/core/backend.h>
#include <teff/core/node.h>

#include <stdlib.h>

enum { CARRIED_WORDS = 6, NEAR_BYTES = 12 * 1024 };

static void work(const teff_impl_launch *launch, const teff_stream *stream, const teff_impl_entry *entry,
                 const teff_impl_task *task) {
  (void)launch;
  teff_impl_kernel_stream = stream;
#ifdef TEFF_CHECKED
  TEFF_IMPL_AS_KERNEL(launch)
#endif
  entry->call(task, entry->block);
  teff_impl_kernel_stream = NULL;
}

/* As separate scalars, a few arguments reach a thread together with the rest of its task. Through their pointer they
   would cost it one more cache miss. */
static void work_in_region(const teff_impl_record *record, const teff_stream *stream, const teff_impl_task *task,
                           int threads) {
  const teff_impl_launch *const launch = &record->launch;
  const teff_impl_entry *const entry = kernel_of(record)->work;
  const size_t bytes = record->kernel->argument_bytes;
  uint64_t words[CARRIED_WORDS] = {0};
  const void *const far = bytes > sizeof words ? task->arguments : NULL;
  if (bytes <= sizeof words) memcpy(words, task->arguments, bytes);
  const uint64_t a = words[0], b = words[1], c = words[2], d = words[3], e = words[4], f = words[5];
  void *const job = task->job;
  const teff_index begin = task->begin, count = task->count, chunk = task->chunk;
#pragma omp parallel num_threads(threads) \
    firstprivate(launch, stream, entry, far, a, b, c, d, e, f, job, begin, count, chunk)
  {
    _Alignas(32) const uint64_t near[CARRIED_WORDS] = {a, b, c, d, e, f};
    work(launch, stream, entry, &(const teff_impl_task){job, far ? far : near, begin, count, chunk});
  }
}

/* One thread needs no region, unless it must be kept apart from the team of one of the user's. */
static void work_on_items(const teff_impl_record *record, const teff_stream *stream, const teff_impl_task *task,
                          teff_index items) {
  const int threads = items > 1 ? omp_get_max_threads() : 1;
  if (threads == 1 && omp_get_level() == 0)
    work(&record->launch, stream, kernel_of(record)->work, task);
  else
    work_in_region(record, stream, task, threads);
}

static void work_paced(const teff_impl_record *record, const teff_stream *stream, const teff_impl_task *task,
                       teff_impl_pace *pace, teff_index items) {
  do work_on_items(record, stream, task, teff_impl_pace_items(pace, items));
  while (teff_impl_pace_again(pace));
}

static void work_on_loop(const teff_impl_record *record, const teff_stream *stream, any_job *job, teff_impl_loop *loop,
                         teff_impl_habit *habit) {
  if (habit) teff_impl_loop_pace(loop, habit);
  const teff_impl_task task = task_of(record, job);
  work_paced(record, stream, &task, &loop->pace, loop->box.count);
}

/* A static schedule's threads only read the plan. While it stays the same, as in a solver's loop, they find this copy
   in their own caches. */
static teff_impl_reduction *publish(const teff_impl_reduction *plan) {
  static _Thread_local teff_impl_reduction last;
  const size_t bytes = offsetof(teff_impl_reduction, pace);
  if (memcmp(&last, plan, bytes) != 0) memcpy(&last, plan, bytes);
  return &last;
}

static void work_on_reduction(const teff_impl_record *record, const teff_stream *stream, teff_impl_reduction *plan,
                              teff_impl_habit *habit) {
  if (habit && !plan->chunk) teff_impl_pace_begin(&plan->pace, habit, plan->box.count, (int)plan->shares);
  const bool published = plan->shares > 1 && !plan->chunk && !plan->pace.alone;
  const teff_impl_task task = {published ? publish(plan) : plan, .arguments = record->arguments};
  work_paced(record, stream, &task, &plan->pace, plan->box.count);
}

static void work_by_kind(const teff_impl_record *record, const teff_stream *stream, any_job *job,
                         teff_impl_habit *habit) {
  const teff_impl_task task = {.job = job, .arguments = record->arguments};
  switch (record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: work_on_loop(record, stream, job, &job->loop, habit); break;
  case TEFF_IMPL_KIND_REDUCE: work_on_reduction(record, stream, &job->reduction, habit); break;
  case TEFF_IMPL_KIND_EXACT: work_on_loop(record, stream, job, &job->exact.loop, habit); break;
  case TEFF_IMPL_KIND_SCAN: work_on_items(record, stream, &task, job->scan.count); break;
  case TEFF_IMPL_KIND_ARRAY:
  case TEFF_IMPL_KIND_ARRAY_SCAN:
    work_on_items(record, stream, &task, job->array.of.elements + job->array.of.items / TEFF_IMPL_CHUNK);
    break;
#ifdef TEFF_CHECKED
  default: work_in_region(record, stream, &task, job->teams.threads);
#else
  default: work_on_items(record, stream, &task, job->teams.loop.box.count);
#endif
  }
}

/* A launch from its plan to its end. */
typedef struct {
  any_job job;
#ifdef TEFF_CHECKED
  teff_impl_checked_launch checked;
#endif
} course;

static teff_status begin(const teff_impl_record *record, teff_impl_room *room, course *c) {
  const teff_status status = plan_job(record, &c->job, room);
  TEFF_IMPL_CHECK(status ? status : teff_impl_check_launch(record, record->arguments, &c->checked));
  return status;
}

static teff_status end(const teff_impl_record *record, teff_impl_stream *stream, course *c) {
  teff_status status = TEFF_OK;
  if (record->result) {
    deliver(record, &c->job);
    TEFF_IMPL_HOOK(teff_impl_step_result(record->result));
    if (record->wait) status = teff_impl_take_failure(record->launch.call, stream);
  }
  TEFF_IMPL_IF_CHECKED(status = teff_impl_end_checked_launch(&c->checked, status));
  return status;
}

static teff_status run_in(const teff_impl_record *record, teff_impl_room *room, teff_impl_habit *habit) {
  course c;
  const teff_status status = begin(record, room, &c);
  if (status || !room->stream) return status; /* the plan refuses a stream that is not live */
  work_by_kind(record, room->stream->handle, &c.job, habit);
  return end(record, room->stream, &c);
}

/* Apart, so that a plain loop needs no large stack frame. */
static __attribute__((noinline)) teff_status run_with_scratch(const teff_impl_record *record, teff_impl_stream *stream,
                                                              teff_impl_habit *habit) {
  char near[NEAR_BYTES];
  teff_impl_room room = {stream, near, sizeof near, NULL};
  const teff_status status = run_in(record, &room, habit);
  if (room.loan) teff_impl_give_back(room.loan, NULL);
  return status;
}

teff_status teff_impl_run_paced(const teff_impl_record *record, teff_impl_habit *habit) {
  teff_impl_stream *const stream = teff_impl_find_stream(record->launch.ranges->stream);
  if (stream && stream->recording) return teff_impl_record_launch(record, stream);
  if (record->kernel->kind != TEFF_IMPL_KIND_LOOP) return run_with_scratch(record, stream, habit);
  return run_in(record, &(teff_impl_room){.stream = stream}, habit);
}

teff_status teff_impl_run(const teff_impl_record *record) { return teff_impl_run_paced(record, NULL); }

/* A launch whose entry its caller calls. */
typedef struct {
  teff_impl_task task;
  const teff_impl_record *record;
  teff_impl_room room;
  course c;
} begun;

static bool needs_no_region(const teff_impl_record *record) {
  (void)record;
#ifdef TEFF_CHECKED
  if (record->kernel->kind == TEFF_IMPL_KIND_TEAMS || record->kernel->kind == TEFF_IMPL_KIND_LEAGUE) return false;
#endif
  return omp_get_max_threads() == 1 && omp_get_level() == 0;
}

static teff_status release(begun *b, teff_status status) {
  if (b->room.loan) teff_impl_give_back(b->room.loan, NULL);
  free(b);
  return status;
}

teff_status teff_impl_run_or_begin(const teff_impl_record *record, teff_impl_habit *habit, teff_impl_task **task) {
  teff_impl_stream *const stream = teff_impl_find_stream(record->launch.ranges->stream);
  const bool plain = stream && !stream->recording && needs_no_region(record);
  begun *const b = plain ? aligned_alloc(_Alignof(begun), sizeof(begun) + NEAR_BYTES) : NULL;
  if (!b) return teff_impl_run_paced(record, habit);
  b->record = record;
  b->room = (teff_impl_room){stream, (char *)(b + 1), NEAR_BYTES, NULL};
  const teff_status status = begin(record, &b->room, &b->c);
  if (status) return release(b, status);
  b->task = task_of(record, &b->c.job);
  *task = &b->task;
  teff_impl_kernel_stream = stream->handle;
  TEFF_IMPL_IF_CHECKED(teff_impl_enter_device(&record->launch));
  return TEFF_OK;
}

teff_status teff_impl_end_task(teff_impl_task *task) {
  begun *const b = (begun *)task;
  TEFF_IMPL_IF_CHECKED(teff_impl_leave_device(NULL));
  teff_impl_kernel_stream = NULL;
  return release(b, end(b->record, b->room.stream, &b->c));
}
