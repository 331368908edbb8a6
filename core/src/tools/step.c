/* Beginning and ending steps. Only a thread's outermost step reaches the tools. */
#include "tools.h"

#include <teff/core/reducers.h>
#include <teff/core/tools.h>

#include <string.h>

static _Thread_local struct {
  unsigned tools; /* those that were told of the step */
  bool during_capture;
  teff_status status; /* of the wait before the step */
  int64_t begin;
  const char *call;     /* the step's name, unless that is a kernel's */
  const char **reducer; /* where a recorded launch wants its name */
  tool_step step;
} me;

bool teff_impl_launches_wait(void) {
  return __atomic_load_n(&teff_impl_watchers, __ATOMIC_RELAXED) & WAITS && teff_impl_nesting.depth <= 1;
}

/* A profile waits for the step's stream alone, so that other threads' streams still overlap with it. */
static teff_status wait_for_step(void) {
  if (me.step.kind == TEFF_IMPL_STEP_FENCE || me.during_capture) return TEFF_OK;
  if (me.tools & (TRACE | KOKKOS_FENCES)) return teff_impl_tool_wait(me.step.name);
  teff_impl_stream *const stream = me.tools & PROFILE ? teff_impl_find_stream(me.step.stream) : NULL;
  return stream && teff_impl_running() ? teff_impl_backend_fence_stream(me.step.name, stream) : TEFF_OK;
}

static bool needs_turn(void) { return me.tools & (TRACE | KOKKOS) && me.step.kind != TEFF_IMPL_STEP_MESSAGE; }

/* False if the step is not the outermost, or if no tool is on. */
static bool enter(teff_impl_step_kind kind, const char *name, teff_stream *stream) {
  const unsigned tools = teff_impl_tools();
  if (!tools || teff_impl_nesting.depth++ > 0) return false;
  me.step = (tool_step){.kind = kind, .name = name, .stream = stream};
  me.call = teff_impl_nesting.name = name;
  /* Kokkos tools have no event for a message, and know MPI by other means. */
  me.tools = kind == TEFF_IMPL_STEP_MESSAGE ? tools & ~(unsigned)(KOKKOS | KOKKOS_FENCES)
             : kind == TEFF_IMPL_STEP_FENCE ? tools & ~(unsigned)(TRACE | PROFILE)
                                            : tools;
  if (teff_impl_backend_in_kernel()) me.tools = 0; /* it is part of the launch's step */
  const teff_impl_stream *const found = teff_impl_find_stream(stream);
  if (found && found->recording && kind != TEFF_IMPL_STEP_MESSAGE) me.tools = 0; /* they hear of each run */
  return true;
}

static void announce(void) {
  if (needs_turn()) teff_impl_take_turn();
  me.during_capture = me.tools & (TRACE | PROFILE | KOKKOS) && teff_impl_during_capture(me.step.stream);
  me.status = wait_for_step();
  if (me.tools & KOKKOS) teff_impl_kokkos_begin(&me.step);
  if (me.tools & RANGES) teff_impl_range_push(me.step.name);
  if (me.tools & PROFILE) me.begin = teff_impl_profile_begin_step();
}

void teff_impl_step_begin(teff_impl_step_kind kind, const char *call, teff_stream *stream) {
  if (enter(kind, call, stream)) announce();
}

void teff_impl_step_begin_copy(const char *call, const void *to, const void *from, size_t bytes, teff_stream *stream) {
  if (!enter(TEFF_IMPL_STEP_COPY, call, stream)) return;
  me.step.bytes = bytes;
  if (me.tools & (PROFILE | KOKKOS)) {
    me.step.to = teff_impl_place_of(call, to);
    me.step.from = teff_impl_place_of(call, from);
  }
  announce();
}

void teff_impl_step_begin_launch(const teff_impl_launch *launch, bool refused) {
  const teff_impl_step_kind kind = strstr(launch->call, "_reduce") ? TEFF_IMPL_STEP_REDUCE
                                   : strstr(launch->call, "_scan") ? TEFF_IMPL_STEP_SCAN
                                                                   : TEFF_IMPL_STEP_FOR;
  if (!enter(kind, launch->kernel, launch->ranges->stream)) return;
  me.call = launch->call;
  me.step.result_on_device = strstr(launch->call, "_async") != NULL;
  if (refused) me.tools = 0;
  announce();
}

void teff_impl_step_results(void *first, size_t count) {
  if (teff_impl_nesting.depth == 1) me.step.result = first, me.step.result_count = count;
}

void teff_impl_step_result(void *result) { teff_impl_step_results(result, 1); }

void teff_impl_step_keep_reducer(const char **name) {
  if (teff_impl_nesting.depth == 1) me.reducer = name;
}

/* The padding of a user's value is unknown and undefined, so only the results of Teff's own reducers are hashed. Of
   those, the locations of 32-bit values have padding, which is cleared. */
static teff_status trace_result(const char *reducer, size_t size) {
  char *const result = me.step.result;
  if (!result || !reducer || me.during_capture || strncmp(reducer, "teff_", 5) != 0)
    return teff_impl_trace_step(me.step.name, NULL, NULL, 0);
  teff_status status = TEFF_OK;
  const size_t bytes = me.step.result_count * size;
  const bool padded = strstr(reducer, "loc_") && strstr(reducer, "32");
  for (char *at = result; padded && !status && at < result + bytes; at += size)
    status =
        teff_impl_trace_copy(at + sizeof(float), &(const uint32_t){0}, offsetof(teff_loc_f32, index) - sizeof(float));
  return status ? status : teff_impl_trace_step(me.step.name, "result", result, me.step.result_on_device ? 0 : bytes);
}

/* A failed kernel has run, and its launch has a result. */
static bool has_run(teff_status status) { return status == TEFF_OK || status == TEFF_ERROR_KERNEL; }

static teff_status conclude(teff_status status, const char *reducer, size_t size) {
  teff_status own = me.status;
  if (!own && has_run(status)) own = wait_for_step();
  const unsigned counting = !own && has_run(status) ? me.tools : 0;
  const int64_t end = counting & PROFILE ? teff_impl_profile_now() : 0;
  if (me.tools & RANGES) teff_impl_range_pop();
  if (me.tools & KOKKOS) teff_impl_kokkos_end();
  if (counting & PROFILE && !me.during_capture) teff_impl_profile_step(&me.step, me.begin, end);
  if (counting & TRACE) {
    teff_impl_take_turn();
    teff_impl_nesting.in_tool = true;
    own = trace_result(reducer, size);
    teff_impl_nesting.in_tool = false;
    teff_impl_end_turn();
  }
  if (needs_turn()) teff_impl_end_turn();
  return status ? status : own;
}

/* With the managed heap. It comes after the step, so that the error handler's own calls are steps. */
static teff_status wait_for_host_code(void) {
  const char *const call = me.call;
  if (me.step.kind == TEFF_IMPL_STEP_FENCE || me.step.stream || strstr(call, "_async")) return TEFF_OK;
  teff_impl_stream *const stream = teff_impl_find_stream(NULL);
  if (!stream || teff_impl_is_deferring(stream)) return TEFF_OK;
  return teff_impl_running() ? teff_impl_wait_for(call, stream) : teff_impl_take_failure(call, stream);
}

teff_status teff_impl_step_end_reduction(teff_status status, const char *reducer, size_t size) {
  const bool outermost = teff_impl_nesting.depth == 1;
  if (me.reducer) *me.reducer = reducer;
  me.reducer = NULL;
  if (outermost) status = conclude(status, reducer, size);
  if (teff_impl_nesting.depth > 0) teff_impl_nesting.depth--;
  return outermost && !status && me.tools & WAITS ? wait_for_host_code() : status;
}

teff_status teff_impl_step_end(teff_status status) { return teff_impl_step_end_reduction(status, NULL, 0); }

teff_status teff_trace_mark(const char *name, const void *data, size_t bytes) {
  static const char call[] = "teff_trace_mark";
  if (!name) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the name is NULL", call);
  if (!data && bytes) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the data of %zu bytes is NULL", call, bytes);
  teff_impl_allocation owner;
  if (bytes && teff_impl_find_allocation(data, &owner) && bytes > (size_t)(owner.start + owner.bytes - (char *)data))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %zu bytes overrun the data's allocation", call, bytes);
  if (!(teff_impl_tools() & TRACE) || teff_impl_nesting.depth > 0) return TEFF_OK;
  teff_impl_nesting.depth++;
  teff_impl_nesting.name = call;
  teff_impl_nesting.in_tool = true;
  teff_impl_take_turn();
  teff_status status = teff_impl_tool_wait(call);
  if (!status) status = teff_impl_trace_step(name, "data", data, bytes);
  teff_impl_end_turn();
  teff_impl_nesting.in_tool = false;
  teff_impl_nesting.depth--;
  return status;
}
