/* For library code: what a teff_stream stands for. A call finds it once, and hands it to the backend. */
#ifndef TEFF_CORE_CONTEXT_H
#define TEFF_CORE_CONTEXT_H

#include <teff/core/failure.h>
#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

enum { TEFF_IMPL_ANY_DEVICE = -1, TEFF_IMPL_MAX_DEVICES = 64 };

/* What a kernel has reported, and no wait yet. */
typedef struct {
  bool pending;
  char text[400];
} teff_impl_failure;

typedef struct teff_impl_stream {
  teff_stream *handle;               /* never NULL */
  struct teff_impl_graph *recording; /* which takes the stream's work in place of the backend */
  int device;
  bool wrapped;
  void *native;
  void *state; /* the backend's */
  teff_impl_failure failure;

  /* Under the pool's lock, and in the pool's time. */
  struct teff_impl_stream *next;
  const teff_stream *followed; /* the stream that this one last waited for, and when */
  uint64_t followed_at;
} teff_impl_stream;

/* The process's default stream, whose device and state are set when Teff starts. */
extern teff_impl_stream teff_impl_first_stream;

/* From teff_stream_use, or NULL. */
extern __thread teff_stream *teff_impl_thread_stream;

teff_impl_stream *teff_impl_look_up_stream(const teff_stream *handle);

/* NULL if the stream is not live. */
static inline __attribute__((unused)) teff_impl_stream *teff_impl_find_stream(const teff_stream *handle) {
  if (!handle) handle = teff_impl_thread_stream;
  return handle ? teff_impl_look_up_stream(handle) : &teff_impl_first_stream;
}

/* The same, with a report. The second also starts Teff. */
teff_status teff_impl_name_stream(const char *call, const teff_stream *handle, teff_impl_stream **stream);
teff_status teff_impl_enter_stream(const char *call, const teff_stream *handle, teff_impl_stream **stream);

/* A stream of Teff's own on a device, for its part of a copy from or to another. */
teff_status teff_impl_courier(const char *call, int device, teff_impl_stream **stream);

/* Whether a graph, of Teff's or of the user's, is taking the stream's work. Either refusal passes a stream that is not
   live. The first is for a call that no graph can replay, and the second for one that only Teff's can. */
bool teff_impl_is_deferring(const teff_impl_stream *stream);
teff_status teff_impl_refuse_in_graph(const char *call, const teff_stream *handle);
teff_status teff_impl_refuse_capture(const char *call, const teff_impl_stream *stream);
#define TEFF_IMPL_CAPTURE_REFUSAL "a graph is capturing the stream, and cannot replay this call"
#define TEFF_IMPL_RECORDING_REFUSAL "a graph is recording the stream, and cannot replay this call"

/* For a call that would wait for the stream, and has an _async form: refuses it in either kind of graph. */
teff_status teff_impl_refuse_waiting(const char *call, const teff_impl_stream *stream);

/* For a call that waits for all streams, or frees memory: refuses it while this thread records a step. */
teff_status teff_impl_refuse_while_recording(const char *call);

/* Waits for the stream, and takes its failure. */
teff_status teff_impl_wait_for(const char *call, teff_impl_stream *stream);

/* Makes `text` the stream's pending failure; false if it has one. If the handle is NULL or not live, the failure is no
   stream's, and any wait reports it. */
bool teff_impl_keep_failure(const teff_stream *handle, const char *text);
void teff_impl_fail_on_stream(const teff_stream *handle, const char *function, const char *text,
                              teff_impl_fail_value value);

/* Every wait ends with this: it reports and forgets a pending failure of the stream's, or with NULL of any. */
teff_status teff_impl_take_failure(const char *call, teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
