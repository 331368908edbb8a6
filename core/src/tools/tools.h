/* What the files of this folder share. step.c and memory.c receive the hooks, and pass them to the tools that are on:
   trace.c, profile.c, ranges.c and kokkos.c. */
#ifndef TEFF_CORE_SRC_TOOLS_H
#define TEFF_CORE_SRC_TOOLS_H

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <pthread.h>
#include <stdio.h>

/* The bits of teff_impl_watchers. */
enum { UNDECIDED = 1, TRACE = 2, PROFILE = 4, RANGES = 8, KOKKOS = 16, KOKKOS_FENCES = 32, WAITS = 64 };

enum { LABEL_BYTES = 48, SPACES = TEFF_MANAGED + 1 };

/* One side of a copy. */
typedef struct {
  const void *pointer;
  teff_space space;
  char label[LABEL_BYTES];
} tool_place;

typedef struct {
  teff_impl_step_kind kind;
  const char *name;
  teff_stream *stream;
  tool_place to, from;
  size_t bytes; /* of a copy */
  void *result; /* of a reduction or scan */
  size_t result_count;
  bool result_on_device;
} tool_step;

/* A live allocation. It starts as a memory_span does. */
typedef struct tool_array {
  const char *start;
  size_t bytes, size;
  struct tool_array *earlier, *later;
  teff_space space;
  char label[LABEL_BYTES];
  uint64_t number; /* from 1 if it is traced, and otherwise 0 */
  int receiving;
  int64_t time; /* that making it took */
  teff_impl_saver save;
  size_t saved_bytes;
  _Alignas(8) char handle[TEFF_IMPL_HANDLE_BYTES];
} tool_array;

/* What all copies of Teff in a process share. A change to it needs a new number in copies.c. */
typedef struct {
  pthread_mutex_t turn;
  int copies;

  /* Held for each call of the Kokkos tool, and never for a step, so that an exit need not wait for one. Recursive. */
  pthread_mutex_t in_kokkos;
  bool started, finalised, fences;
  int users; /* copies that have not had their last teff_finalize */
  bool in_step;
  teff_impl_step_kind step_kind;
  uint64_t step_id;
  int64_t open_regions;
} tool_commons;

/* copies.c. From the first call of either, this copy of Teff stays loaded. */
tool_commons *teff_impl_commons(void);
int teff_impl_copy_number(void); /* from 1 */

/* keeper.c */

/* Calls `start`, once, on a thread that calls `stop` before it ends, and has no reason to end before exit. */
void teff_impl_start_to_last(void (*start)(void), void (*stop)(void));
void teff_impl_dismiss_keeper(void);

/* capture.c */

/* Whether a graph is capturing this stream, the default one, or one that an earlier step was given. */
bool teff_impl_during_capture(const teff_stream *stream);

/* Waits for all work, on a tool's behalf, except during a capture. */
teff_status teff_impl_tool_wait(const char *call);

/* common.c */

/* How many steps the thread is in, and the outermost one's name. */
typedef struct {
  int depth;
  const char *name;
  bool in_tool;
} tool_nesting;

extern _Thread_local tool_nesting teff_impl_nesting;

/* Threads take turns at a trace, at Kokkos tools and at the list of arrays. A thread may take its turn again. */
void teff_impl_take_turn(void);
void teff_impl_end_turn(void);

/* For a tool that cannot start. The error handler hears of it once the environment has been read. */
void teff_impl_tool_refuses(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *teff_impl_take_refusal(void); /* NULL after the last */

/* The process's place among those that an MPI launcher started, or -1. */
long teff_impl_launcher_rank(void);

/* Creates the file that `variable` names. Ranks above 0, and copies after the first, add their number to the name. */
FILE *teff_impl_tool_file(const char *variable, const char *name);

/* Sets the function pointer at `function`, to NULL if the library has no such name. */
bool teff_impl_find_function(void *library, const char *name, void *function);

/* setup.c */

/* The tools that are on. The first call reads the environment. */
unsigned teff_impl_tools(void);

extern FILE *teff_impl_trace_file; /* NULL once the trace has ended */

/* memory.c */

/* The oldest. The caller holds the turn. */
const tool_array *teff_impl_first_array(void);
tool_place teff_impl_place_of(const char *call, const void *pointer);

/* trace.c. The caller holds the turn. */
teff_status teff_impl_trace_copy(void *to, const void *from, size_t bytes); /* which waits, and is no step */
teff_status teff_impl_trace_step(const char *name, const char *what, const void *value, size_t bytes);

/* profile.c. Times are in nanoseconds. */
bool teff_impl_profile_start(void);
int64_t teff_impl_profile_now(void);
int64_t teff_impl_profile_begin_step(void); /* gives the time */
void teff_impl_profile_step(const tool_step *step, int64_t begin, int64_t end);
bool teff_impl_profile_push(const char *name); /* false if there is no memory */
void teff_impl_profile_pop(void);
void teff_impl_profile_memory(teff_space space, int64_t change);

/* Adds to the figures of a label. The space SPACES stands for the managed heap. */
void teff_impl_profile_allocation(const char *label, int space, int64_t count, int64_t bytes, int64_t time);

/* ranges.c */
bool teff_impl_ranges_start(void);
void teff_impl_range_push(const char *name);
void teff_impl_range_pop(void);

/* kokkos.c. Starting gives bits of teff_impl_watchers. Leaving stops the tool unless another copy of Teff still uses
   it. Starting and stopping do not need the turn. */
unsigned teff_impl_kokkos_start(void);
void teff_impl_kokkos_leave(void);
void teff_impl_kokkos_stop(void);
void teff_impl_kokkos_begin(const tool_step *step);
void teff_impl_kokkos_end(void);
void teff_impl_kokkos_push(const char *name);
void teff_impl_kokkos_pop(void);
void teff_impl_kokkos_memory(const tool_array *array, bool allocated);

#endif
