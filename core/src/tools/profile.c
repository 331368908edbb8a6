/* TEFF_PROFILE: the table at exit, and the timeline in the Trace Event Format. */
#define _XOPEN_SOURCE 700
#include "tools.h"

#include <teff/core/heap.h>
#include <teff/core/lifetime.h>

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static const char *const kind_names[] = {
    [TEFF_IMPL_STEP_FOR] = "for",   [TEFF_IMPL_STEP_REDUCE] = "reduce", [TEFF_IMPL_STEP_SCAN] = "scan",
    [TEFF_IMPL_STEP_COPY] = "copy", [TEFF_IMPL_STEP_CALL] = "call",     [TEFF_IMPL_STEP_MESSAGE] = "message"};
static const char region_kind[] = "region";
static const char *const space_words[SPACES + 1] = {"device", "host", "pinned", "managed", "heap"};

enum { MOST_LABELS = 24 };

typedef struct {
  int64_t calls, time, bytes;
} tally;

typedef struct row {
  struct row *next;
  const char *kind, *name;
  tally total, cold; /* the second, of calls that may have had to fetch managed memory */
  int64_t fastest;
} row;

typedef struct {
  void *tree;
  row *rows;
  size_t length;
} table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool running;
static int64_t origin;
static table steps, allocations; /* the second by space and label */
static tally other_allocations;
static int64_t dropped;
static tally copies[SPACES][SPACES];
static int64_t held[SPACES], peak[SPACES];

/* A page that comes back from a GPU is a major fault, whose time is the system's. Only those between steps count. */
typedef struct {
  int64_t faults, time;
} paging;

static paging paging_after_step = {-1, 0}, host_paging;
static _Thread_local bool step_is_cold;

typedef struct region {
  struct region *outer;
  int64_t begin;
  char name[];
} region;

static _Thread_local region *innermost;

static FILE *timeline;
static long process;
static int threads;
static _Thread_local int thread;

int64_t teff_impl_profile_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec - origin;
}

static void take_lock(void) { pthread_mutex_lock(&lock); }
static void give_lock(void) { pthread_mutex_unlock(&lock); }

/* With the lock. */
static bool pages_move(void) {
#ifdef TEFF_BACKEND_OPENMP
  return false;
#else
  return peak[TEFF_MANAGED] > 0 || teff_impl_heap_figures().peak_bytes > 0;
#endif
}

static paging read_paging(void) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  return (paging){usage.ru_majflt,
                  (int64_t)usage.ru_stime.tv_sec * 1000000000 + (int64_t)usage.ru_stime.tv_usec * 1000};
}

/* Whether host code has fetched pages since the last step, if one has ended with managed memory about. */
static bool count_host_paging(void) {
  const paging now = read_paging(), before = paging_after_step;
  paging_after_step = now;
  if (before.faults < 0 || now.faults == before.faults) return false;
  host_paging = (paging){host_paging.faults + now.faults - before.faults, host_paging.time + now.time - before.time};
  return true;
}

int64_t teff_impl_profile_begin_step(void) {
  take_lock();
  step_is_cold = pages_move() && count_host_paging();
  give_lock();
  return teff_impl_profile_now();
}

bool teff_impl_profile_start(void) {
  const char *const value = getenv("TEFF_PROFILE");
  if (!value || !*value || strcmp(value, "0") == 0) return false;
  if (strcmp(value, "1") != 0) timeline = teff_impl_tool_file("TEFF_PROFILE", value);
  teff_impl_commons(); /* the table waits for exit, though a plugin be closed */
  pthread_atfork(take_lock, give_lock, give_lock);
  process = getpid();
  if (timeline) {
    fprintf(timeline, "[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%ld,\"args\":{\"name\":\"Teff on %s\"}}",
            process, teff_backend_name());
    fflush(timeline);
  }
  origin = teff_impl_profile_now();
  running = true;
  return true;
}

/* Leaves the event open for more fields. Events are flushed one by one, so that a crash leaves a file that lacks only
   its last bracket, which the format allows. */
static void open_event(const char *phase, const char *name, int64_t time) {
  if (!thread) thread = ++threads;
  fprintf(timeline, ",\n{\"ph\":\"%s\",\"name\":\"", phase);
  for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
    if (*c < ' ' || *c == '"' || *c == '\\')
      fprintf(timeline, "\\u%04x", *c);
    else
      fputc(*c, timeline);
  }
  /* Integers, since a locale may change the decimal point. */
  fprintf(timeline, "\",\"pid\":%ld,\"tid\":%d,\"ts\":%" PRId64 ".%03d", process, thread, time / 1000,
          (int)(time % 1000));
}

static void close_event(void) {
  fputc('}', timeline);
  fflush(timeline);
}

static int by_name(const void *left, const void *right) {
  const row *const a = left, *const b = right;
  const int order = strcmp(a->name, b->name);
  return order ? order : strcmp(a->kind, b->kind);
}

static row *row_for(table *in, const char *kind, const char *name) {
  row *const *const node = tfind(&(const row){.kind = kind, .name = name}, &in->tree, by_name);
  if (node) return *node;
  const size_t bytes = strlen(name) + 1;
  row *const added = malloc(sizeof *added + bytes);
  if (added) *added = (row){.next = in->rows, .kind = kind, .name = memcpy(added + 1, name, bytes)};
  if (!added || !tsearch(added, &in->tree, by_name)) {
    free(added);
    return NULL;
  }
  in->length++;
  return in->rows = added;
}

static void add(tally *total, tally more) {
  *total = (tally){total->calls + more.calls, total->time + more.time, total->bytes + more.bytes};
}

static void record(const char *kind, const char *name, int64_t begin, int64_t end, const tool_step *copy) {
  const int64_t time = end - begin;
  take_lock();
  row *const found = running ? row_for(&steps, kind, name) : NULL;
  if (found && kind != region_kind && pages_move()) {
    if (step_is_cold || !found->total.calls) add(&found->cold, (tally){1, time, 0});
    paging_after_step = read_paging();
  }
  if (found && (!found->total.calls || time < found->fastest)) found->fastest = time;
  if (found) add(&found->total, (tally){1, time, 0});
  dropped += !found;
  if (copy) add(&copies[copy->from.space][copy->to.space], (tally){1, time, (int64_t)copy->bytes});
  if (timeline) {
    open_event("X", name, begin);
    fprintf(timeline, ",\"dur\":%" PRId64 ".%03d,\"cat\":\"%s\"", time / 1000, (int)(time % 1000), kind);
    if (copy)
      fprintf(timeline, ",\"args\":{\"bytes\":%zu,\"from\":\"%s\",\"to\":\"%s\"}", copy->bytes,
              space_words[copy->from.space], space_words[copy->to.space]);
    close_event();
  }
  give_lock();
}

void teff_impl_profile_step(const tool_step *step, int64_t begin, int64_t end) {
  record(kind_names[step->kind], step->name, begin, end, step->kind == TEFF_IMPL_STEP_COPY ? step : NULL);
}

bool teff_impl_profile_push(const char *name) {
  const size_t bytes = strlen(name) + 1;
  region *const opened = malloc(sizeof *opened + bytes);
  if (!opened) return false;
  *opened = (region){innermost, teff_impl_profile_now()};
  memcpy(opened->name, name, bytes);
  innermost = opened;
  return true;
}

static void record_region(const region *open) {
  record(region_kind, open->name, open->begin, teff_impl_profile_now(), NULL);
}

void teff_impl_profile_pop(void) {
  region *const closed = innermost;
  innermost = closed->outer;
  record_region(closed);
  free(closed);
}

void teff_impl_profile_memory(teff_space space, int64_t change) {
  take_lock();
  held[space] += change;
  if (held[space] > peak[space]) peak[space] = held[space];
  if (timeline) {
    open_event("C", space_words[space], teff_impl_profile_now());
    fprintf(timeline, ",\"args\":{\"bytes\":%" PRId64 "}", held[space]);
    close_event();
  }
  give_lock();
}

void teff_impl_profile_allocation(const char *label, int space, int64_t count, int64_t bytes, int64_t time) {
  take_lock();
  row *const found = row_for(&allocations, space_words[space], label);
  add(found ? &found->total : &other_allocations, (tally){count, time, bytes});
  give_lock();
}

/* Regions go last, as their time holds the steps'. */
static bool goes_before(const row *a, const row *b) {
  if ((a->kind == region_kind) != (b->kind == region_kind)) return b->kind == region_kind;
  return a->total.time == b->total.time ? a->total.bytes > b->total.bytes : a->total.time > b->total.time;
}

/* A merge sort of the first `length` rows, which it takes off the list. */
static row *take_sorted(row **list, size_t length) {
  if (length <= 1) {
    row *const first = length ? *list : NULL;
    if (first) *list = first->next, first->next = NULL;
    return first;
  }
  row *a = take_sorted(list, length / 2), *b = take_sorted(list, length - length / 2), *merged = NULL, **end = &merged;
  while (a || b) {
    row **const from = !b || (a && !goes_before(b, a)) ? &a : &b;
    *end = *from;
    end = &(*from)->next;
    *from = *end;
  }
  return merged;
}

static const row *sorted(table *t) {
  row *unsorted = t->rows;
  return t->rows = take_sorted(&unsorted, t->length);
}

static void print_steps(FILE *out, int64_t elapsed) {
  fprintf(out, "%12s %12s %12s %6s  %-7s  %s\n", "calls", "total ms", "mean us", "%", "kind", "name");
  for (const row *r = sorted(&steps); r; r = r->next) {
    const double time = (double)r->total.time;
    fprintf(out, "%12" PRId64 " %12.3f %12.2f %6.1f  %-7s  %s\n", r->total.calls, time / 1e6,
            time / 1e3 / (double)r->total.calls, 100 * time / (double)elapsed, r->kind, r->name);
  }
  if (dropped) fprintf(out, "%12" PRId64 " more, for which there was no host memory\n", dropped);
}

static void print_copies(FILE *out) {
  fprintf(out, "\n%12s %12s %19s  %s\n", "copies", "total ms", "bytes", "between");
  for (int from = 0; from < SPACES; from++)
    for (int to = 0; to < SPACES; to++) {
      const tally total = copies[from][to];
      if (total.calls)
        fprintf(out, "%12" PRId64 " %12.3f %19" PRId64 "  %s to %s\n", total.calls, (double)total.time / 1e6,
                total.bytes, space_words[from], space_words[to]);
    }
}

static void print_allocation(FILE *out, tally total, const char *space, const char *label) {
  if (total.calls)
    fprintf(out, "%12" PRId64 " %12.3f %19" PRId64 "  %-7s  %s\n", total.calls, (double)total.time / 1e6, total.bytes,
            space, label);
}

static void print_allocations(FILE *out, teff_impl_heap_account heap) {
  fprintf(out, "\n%12s %12s %19s  %-7s  %s\n", "allocations", "total ms", "bytes", "space", "label");
  print_allocation(out, (tally){heap.calls, heap.nanoseconds, heap.peak_bytes}, "managed", "(the heap's segments)");
  int printed = 0;
  for (const row *r = sorted(&allocations); r; r = r->next)
    if (r->total.calls && printed++ < MOST_LABELS)
      print_allocation(out, r->total, r->kind, r->name);
    else
      add(&other_allocations, r->total);
  print_allocation(out, other_allocations, "any", "(all others)");
}

static void print_paging(FILE *out) {
  count_host_paging();
  int64_t calls = 0, excess = 0;
  for (const row *r = steps.rows; r; r = r->next)
    calls += r->cold.calls, excess += r->cold.time - r->cold.calls * r->fastest;
  fprintf(out, "\n%12s %12s  %s\n", "events", "about ms", "managed memory");
  fprintf(out, "%12" PRId64 " %12.3f  page faults of host code\n", host_paging.faults, (double)host_paging.time / 1e6);
  fprintf(out, "%12" PRId64 " %12.3f  first steps and those after faults, over their fastest\n", calls,
          (double)excess / 1e6);
}

static void print_table(FILE *out) {
  const int64_t elapsed = teff_impl_profile_now() + 1;
  const long rank = teff_impl_launcher_rank();
  fprintf(out, "Teff profile: %s, ", teff_backend_name());
  if (rank >= 0) fprintf(out, "rank %ld, ", rank);
  fprintf(out, "%.3f ms since first use\n", (double)elapsed / 1e6);
  print_steps(out, elapsed);
  print_copies(out);
  const teff_impl_heap_account heap = teff_impl_heap_figures();
  print_allocations(out, heap);
  if (pages_move()) print_paging(out);
  fprintf(out, "\n%25s %19s  %s\n", "peak bytes", "bytes at exit", "space");
  for (int space = 0; space < SPACES; space++)
    fprintf(out, "%25" PRId64 " %19" PRId64 "  %s\n", peak[space], held[space], space_words[space]);
  if (heap.peak_bytes) fprintf(out, "%25" PRId64 " %19" PRId64 "  heap\n", heap.peak_bytes, heap.bytes);
}

/* A forked child would report its parent's figures again. */
void teff_impl_note_abort(void) {
  static bool written;
  if (getpid() != process || __atomic_exchange_n(&written, true, __ATOMIC_RELAXED)) return;
  for (const region *open = innermost; open; open = open->outer) record_region(open);
  take_lock();
  running = false;
  /* One write, so that the tables of several ranks do not mingle. */
  char *text = NULL;
  size_t bytes = 0;
  FILE *const buffer = open_memstream(&text, &bytes);
  print_table(buffer ? buffer : stderr);
  if (buffer && fclose(buffer) == 0) fwrite(text, 1, bytes, stderr);
  free(text);
  if (timeline) {
    fputs("]\n", timeline);
    const bool failed = ferror(timeline);
    if (fclose(timeline) || failed) fprintf(stderr, "TEFF_PROFILE: the timeline is incomplete: %s\n", strerror(errno));
    timeline = NULL;
  }
  give_lock();
}
