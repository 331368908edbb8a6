/* Graphs that are captured from streams. */
#include "rig.h"

static simGraphExec_t end_capture(void) {
  simGraph_t graph;
  simGraphExec_t ready;
  assert_done(simStreamEndCapture(first, &graph));
  assert_done(simGraphInstantiateWithFlags(&ready, graph, 0));
  assert_done(simGraphDestroy(graph));
  return ready;
}

static simStreamCaptureStatus status_of(simStream_t stream) {
  simStreamCaptureStatus status;
  assert_done(simStreamIsCapturing(stream, &status));
  return status;
}

static size_t free_memory(void) {
  size_t free_bytes, total_bytes;
  assert_done(simMemGetInfo(&free_bytes, &total_bytes));
  return free_bytes;
}

TEST(captured_work_runs_at_each_launch_in_memory_that_is_poisoned_anew) {
  const size_t before = free_memory();
  uint64_t *temporary, unwritten = 0;
  assert_done(simStreamBeginCapture(first, simStreamCaptureModeGlobal));
  assert_done(simMallocAsync((void **)&temporary, 2 * sizeof *temporary, first));
  assert_done(simMemcpyAsync(&unwritten, temporary + 1, sizeof unwritten, simMemcpyDefault, first));
  assert_done(simMemsetAsync(temporary + 1, 0, sizeof *temporary, first));
  assert_done(simMemcpyAsync(temporary, number, sizeof *number, simMemcpyDefault, first));
  assert_done(append(first, temporary, 7));
  assert_done(simMemcpyAsync(number, temporary, sizeof *number, simMemcpyDefault, first));
  assert_done(simFreeAsync(temporary, first));
  simGraphExec_t ready = end_capture();
  assert_done(simDeviceSynchronize());
  ck_assert(*number == 0 && unwritten == 0);
  for (int n = 0; n < 3; n++) assert_done(simGraphLaunch(ready, second));
  assert_done(simGraphExecDestroy(ready));
  ck_assert_uint_lt(free_memory(), before);
  assert_done(simStreamSynchronize(second));
  ck_assert_uint_eq(*number, 777);
  ck_assert_uint_eq(unwritten, POISONED);
  ck_assert_uint_eq(free_memory(), before);
}

TEST(a_graph_that_keeps_its_memory_runs_once) {
  uint64_t *kept;
  assert_done(simStreamBeginCapture(first, simStreamCaptureModeGlobal));
  assert_done(simMallocAsync((void **)&kept, sizeof *kept, first));
  simGraphExec_t ready = end_capture();
  assert_done(simMemsetAsync(kept, 0, sizeof *kept, first));
  assert_done(simGraphLaunch(ready, first));
  ck_assert_uint_eq(read_number(kept, first), POISONED);
  assert_refused(simGraphLaunch(ready, first), simErrorIllegalState, "does not free what it allocates");
  assert_done(simGraphExecDestroy(ready));
  assert_done(simFree(kept));
}

TEST_EACH(a_stream_joins_a_capture_by_an_event_and_must_be_waited_for, 0, 2) {
  assert_done(simStreamBeginCapture(first, simStreamCaptureModeGlobal));
  assert_done(append(first, number, 1));
  assert_done(follow(second, first));
  ck_assert_int_eq(status_of(second), simStreamCaptureStatusActive);
  assert_done(append(second, number, 2));
  assert_done(append(first, number, 2));
  if (_i) {
    simGraph_t graph;
    assert_sim(simStreamEndCapture(first, &graph), simErrorStreamCaptureUnjoined);
  } else {
    assert_done(follow(first, second));
    assert_done(append(first, number, 3));
    simGraphExec_t ready = end_capture();
    for (int n = 0; n < 4; n++) assert_done(simGraphLaunch(ready, first));
    assert_done(simGraphExecDestroy(ready));
    assert_done(simStreamSynchronize(first));
    ck_assert_uint_eq(*number, 1223122312231223);
  }
  ck_assert_int_eq(status_of(second), simStreamCaptureStatusNone);
}

typedef enum { WAIT, QUERY, WAIT_FOR_DEVICE, WAIT_FOR_OTHER, MALLOC, FREE, FOLLOW_OUTSIDER, MISTAKES } mistake;

static simError_t commit(mistake what) {
  void *memory;
  switch (what) {
  case WAIT: return simStreamSynchronize(first);
  case QUERY: return simStreamQuery(first);
  case WAIT_FOR_DEVICE: return simDeviceSynchronize();
  case WAIT_FOR_OTHER: return simStreamSynchronize(second);
  case MALLOC: return simMalloc(&memory, 8);
  case FREE: return simFreeHost(number);
  default: return follow(first, second);
  }
}

TEST_EACH(a_forbidden_call_spoils_the_capture, 0, MISTAKES) {
  simGraph_t graph;
  assert_done(simStreamBeginCapture(first, simStreamCaptureModeGlobal));
  assert_done(append(first, number, 1));
  assert_sim(commit((mistake)_i),
             _i == FOLLOW_OUTSIDER ? simErrorStreamCaptureIsolation : simErrorStreamCaptureUnsupported);
  ck_assert_int_eq(status_of(first), simStreamCaptureStatusInvalidated);
  assert_sim(append(first, number, 2), simErrorStreamCaptureInvalidated);
  assert_refused(simStreamEndCapture(first, &graph), simErrorStreamCaptureInvalidated, "spoiled by sim");
  ck_assert_ptr_null(graph);
  assert_done(append(first, number, 3));
  assert_done(simStreamSynchronize(first));
  ck_assert_uint_eq(*number, 3);
}

static void *wait_for_second(void *failure) { return simStreamSynchronize(second) ? failure : NULL; }

TEST_EACH(only_a_global_capture_binds_other_threads, 0, 2) {
  simGraph_t graph;
  assert_done(simStreamBeginCapture(first, _i ? simStreamCaptureModeGlobal : simStreamCaptureModeThreadLocal));
  ck_assert_int_eq(run_threads(wait_for_second, number, 1, sizeof *number), _i);
  assert_sim(simStreamEndCapture(first, &graph), _i ? simErrorStreamCaptureInvalidated : simSuccess);
  if (graph) assert_done(simGraphDestroy(graph));
}
