/* Running a launch's record: its plan, the parallel region round its entry, and its end. */
#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/openmp/exact.h>
#include <teff/openmp/kernel.h>
#include <teff/openmp/reduce.h>
#include <teff/openmp/scan.h>
#include <teff/openmp/team.h>

#ifdef TEFF_CHECKED
#include <teff/openmp/checked_team.h>
#endif

enum { MOST_ARGUMENTS = 64, CARRIED_WORDS = 6 };

/* True in each thread of a launch's parallel region, and so not in a region of the user's own. */
static _Thread_local bool runs_kernel;

bool teff_impl_backend_in_kernel(void) { return runs_kernel; }

static const teff_impl_cpu_kernel *kernel_of(const teff_impl_record *record) {
  return (const teff_impl_cpu_kernel *)record->kernel;
}

static void work(const teff_impl_launch *launch, const teff_impl_entry *entry, const teff_impl_task *task) {
  (void)launch;
  runs_kernel = true;
#ifdef TEFF_CHECKED
  TEFF_IMPL_AS_KERNEL(launch)
#endif
  entry->call(task, entry->block);
  runs_kernel = false;
}

/* As separate scalars, a few arguments reach a thread together with the rest of its task. Through their pointer they
   would cost it one more cache miss. */
static void work_in_region(const teff_impl_record *record, const teff_impl_task *task, int threads) {
  const teff_impl_launch *const launch = &record->launch;
  const teff_impl_entry *const entry = kernel_of(record)->work;
  const size_t bytes = record->kernel->argument_bytes;
  uint64_t words[CARRIED_WORDS] = {0};
  const void *const far = bytes > sizeof words ? task->arguments : NULL;
  if (bytes <= sizeof words) memcpy(words, task->arguments, bytes);
  const uint64_t a = words[0], b = words[1], c = words[2], d = words[3], e = words[4], f = words[5];
  void *const job = task->job;
  const teff_index begin = task->begin, count = task->count, chunk = task->chunk;
#pragma omp parallel num_threads(threads) firstprivate(launch, entry, far, a, b, c, d, e, f, job, begin, count, chunk)
  {
    _Alignas(32) const uint64_t near[CARRIED_WORDS] = {a, b, c, d, e, f};
    work(launch, entry, &(const teff_impl_task){job, far ? far : near, begin, count, chunk});
  }
}

/* One thread needs no region, unless it must be kept apart from the team of one of the user's. */
static void work_on_items(const teff_impl_record *record, const teff_impl_task *task, teff_index items) {
  const int threads = items > 1 ? omp_get_max_threads() : 1;
  if (threads == 1 && omp_get_level() == 0)
    work(&record->launch, kernel_of(record)->work, task);
  else
    work_in_region(record, task, threads);
}

typedef union {
  teff_impl_loop loop;
  teff_impl_reduction reduction;
  teff_impl_exact_job exact;
  teff_impl_scan scan;
#ifdef TEFF_CHECKED
  teff_impl_crews teams;
#else
  teff_impl_teams teams;
#endif
} any_job;

static teff_status plan(const teff_impl_record *record, any_job *job) {
  const teff_impl_launch *const launch = &record->launch;
  const size_t size = record->kernel->value_bytes;
  switch (record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: return teff_impl_loop_plan(&job->loop, launch);
  case TEFF_IMPL_KIND_REDUCE: return teff_impl_reduction_plan(&job->reduction, launch, size, record->result);
  case TEFF_IMPL_KIND_EXACT: return teff_impl_exact_plan(&job->exact, launch, record->result);
  case TEFF_IMPL_KIND_SCAN: return teff_impl_scan_plan(&job->scan, launch, size);
#ifdef TEFF_CHECKED
  default: return teff_impl_crews_plan(&job->teams, launch);
#else
  default: return teff_impl_teams_plan(&job->teams, launch);
#endif
  }
}

static void run_loop(const teff_impl_record *record, teff_impl_loop *loop, teff_impl_habit *habit) {
  if (habit) teff_impl_loop_pace(loop, habit);
  const teff_impl_task task = {loop, record->arguments, loop->box.begin[2], loop->box.count, loop->chunk};
  do work_on_items(record, &task, teff_impl_pace_items(&loop->pace, loop->box.count));
  while (teff_impl_pace_again(&loop->pace));
}

static teff_status run_reduction(const teff_impl_record *record, teff_impl_reduction *job, teff_impl_habit *habit) {
  const teff_impl_cpu_kernel *const kernel = kernel_of(record);
  const teff_impl_task task = {.job = job, .arguments = record->arguments};
  if (habit && !job->chunk) teff_impl_pace_begin(&job->pace, habit, job->box.count, (int)job->shares);
  do work_on_items(record, &task, teff_impl_pace_items(&job->pace, job->box.count));
  while (teff_impl_pace_again(&job->pace));
  if (job->unit == 1) kernel->join_lanes->call(&task, kernel->join_lanes->block);
  return teff_impl_join_nodes(job, record->launch.call, &kernel->ops, record->wait, record->result);
}

static teff_status run_planned(const teff_impl_record *record, any_job *job, teff_impl_habit *habit) {
  const teff_impl_task task = {.job = job, .arguments = record->arguments};
  const char *const call = record->launch.call;
  switch (record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: run_loop(record, &job->loop, habit); return TEFF_OK;
  case TEFF_IMPL_KIND_REDUCE: return run_reduction(record, &job->reduction, habit);
  case TEFF_IMPL_KIND_EXACT:
    work_on_items(record, &task, job->exact.loop.box.count);
    return teff_impl_exact_end(&job->exact, call, record->wait, record->result);
  case TEFF_IMPL_KIND_SCAN:
    work_on_items(record, &task, job->scan.count);
    return teff_impl_scan_end(&job->scan, call, record->kernel->value_bytes, record->wait, record->result);
  default:
#ifdef TEFF_CHECKED
    work_in_region(record, &task, job->teams.threads);
#else
    work_on_items(record, &task, job->teams.loop.box.count);
#endif
    return TEFF_OK;
  }
}

teff_status teff_impl_run_paced(const teff_impl_record *record, teff_impl_habit *habit) {
  if (TEFF_IMPL_RECORDING) return teff_impl_hand_to_recorder(record);
  any_job job;
  const teff_status status = plan(record, &job);
  if (status) return status;
#ifdef TEFF_CHECKED
  teff_impl_argument arguments[MOST_ARGUMENTS];
  size_t count = 0;
  for (const teff_impl_cpu_parameter *p = kernel_of(record)->parameters; p->bytes; p++)
    arguments[count++] = (teff_impl_argument){(const char *)record->arguments + p->offset, p->bytes, p->is_pointer};
  const teff_impl_checked_launch checked = {&record->launch, arguments, count, record->result, record->wait};
  TEFF_IMPL_CHECK(teff_impl_check_launch(&checked));
  return teff_impl_end_checked_launch(&checked, run_planned(record, &job, habit));
#else
  return run_planned(record, &job, habit);
#endif
}

teff_status teff_impl_run(const teff_impl_record *record) { return teff_impl_run_paced(record, NULL); }
