/* For library code: how a call shows in traces and profiles.

   A step is a launch or a public call. Whatever a thread does between a step's beginning and its end belongs to that
   step: inner launches and copies do not show, and allocations are Teff's own, which a trace leaves out. So

     return TEFF_IMPL_STEP("teff_sort", sort(keys, count));

   is one step on every backend, however each goes about it. While no tool is on, every hook here costs one test. */
#ifndef TEFF_CORE_STEP_H
#define TEFF_CORE_STEP_H

#include <teff/core/box.h>
#include <teff/core/memory.h>

/* The status of `work`, which gives its device work to the default stream. `call` outlives the step. */
#define TEFF_IMPL_STEP(call, work) TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, NULL, work)

#define TEFF_IMPL_STEP_OF(kind, call, stream, work) \
  (TEFF_IMPL_HOOK(teff_impl_step_begin(kind, call, stream)), teff_impl_step_done(work))

/* The functions that this header declares are called through it. */
#define TEFF_IMPL_HOOK(call) (TEFF_IMPL_WATCHED ? (void)(call) : (void)0)
#define TEFF_IMPL_WATCHED __builtin_expect(__atomic_load_n(&teff_impl_watchers, __ATOMIC_RELAXED) != 0, 0)

TEFF_IMPL_BEGIN_C

/* Not 0 until the first hook has read the environment, and from then on 0 unless a tool is on or launches wait. */
extern unsigned teff_impl_watchers;

typedef enum {
  TEFF_IMPL_STEP_FOR,
  TEFF_IMPL_STEP_REDUCE,
  TEFF_IMPL_STEP_SCAN,
  TEFF_IMPL_STEP_COPY,
  TEFF_IMPL_STEP_CALL,
  TEFF_IMPL_STEP_MESSAGE, /* a call that waits for another process, and so must not keep other threads waiting */
  TEFF_IMPL_STEP_FENCE
} teff_impl_step_kind;

/* Each beginning needs an end. A step that ends in TEFF_ERROR_ARGUMENT did nothing, and is not counted. */
void teff_impl_step_begin(teff_impl_step_kind kind, const char *call, teff_stream *stream);
void teff_impl_step_begin_copy(const char *call, const void *to, const void *from, size_t bytes, teff_stream *stream);
teff_status teff_impl_step_end(teff_status status);

/* A launch begins in teff_impl_begin_launch, which a backend calls exactly once, and ends in its macro. In between, the
   backend says where a result or total goes. */
void teff_impl_step_begin_launch(const teff_impl_launch *launch, bool refused);
void teff_impl_step_result(void *result);
void teff_impl_step_results(void *first, size_t count);
void teff_impl_step_keep_reducer(const char **name); /* a recorded launch learns it as its step ends */
teff_status teff_impl_step_end_reduction(teff_status status, const char *reducer, size_t size);

/* Whether a tool must see each call of a graph as a step of its own. */
bool teff_impl_tools_see_steps(void);

/* A recording that this thread began is ending: its regions that are still open end with it. */
teff_status teff_impl_close_recorded_regions(void);

/* Labels the thread's allocations until it is given "". */
void teff_impl_label_allocations(const char *label);
void teff_impl_note_allocation(const void *pointer, teff_index count, size_t size, teff_space space);
void teff_impl_note_release(const void *pointer);

/* An allocation is about to be made. Sets any *zeroed if a trace would otherwise read uninitialised memory. */
void teff_impl_begin_allocation(bool *zeroed);

/* For the profile: the allocation last noted is about to be released, or has been. */
void teff_impl_time_release(bool done);

void teff_impl_note_init(void);
void teff_impl_note_finalize(void);

/* The process may be about to end without its exit handlers, as by MPI_Abort. Writes the profile. */
void teff_impl_note_abort(void);

/* Counts the messages that may land in the pointer's allocation at any time. It is not hashed until they have. */
void teff_impl_trace_receiving(const void *pointer, int change);

/* Whether the thread is working for a tool, whose waits must leave a kernel's failure to the program's own. */
bool teff_impl_in_tool(void);

/* Puts an allocation of Teff's own in the trace after all, as the `bytes` that `save` writes to a host buffer. `save`
   is given a copy of the handle, which takes at most TEFF_IMPL_HANDLE_BYTES. An inner step's allocations stay out. */
enum { TEFF_IMPL_HANDLE_BYTES = 48 };
typedef teff_status (*teff_impl_saver)(const void *handle, void *buffer, size_t bytes);
void teff_impl_trace_as(const void *pointer, teff_impl_saver save, size_t bytes, const void *handle,
                        size_t handle_bytes);

TEFF_IMPL_END_C

static inline __attribute__((unused, always_inline)) teff_status teff_impl_step_done(teff_status status) {
  return TEFF_IMPL_WATCHED ? teff_impl_step_end(status) : status;
}

static inline __attribute__((unused, always_inline)) teff_status
teff_impl_reduction_done(teff_status status, const char *reducer, size_t size) {
  return TEFF_IMPL_WATCHED ? teff_impl_step_end_reduction(status, reducer, size) : status;
}

#endif
