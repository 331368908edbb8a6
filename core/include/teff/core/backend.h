/* For backend authors: what a backend must supply, and what the core offers it.

   Besides the functions below, in <teff/core/move.h> and in <teff/core/radix.h>, a backend has four headers. Host-only
   files read only the last.

   <teff/backend/launch.h> defines three expressions of type teff_status. `call` and `name` are strings for messages,
   `ranges` is a parenthesised list, and the first variable argument is not the kernel's.
     TEFF_IMPL_FOR(call, name, rank, kernel, ranges, last_range, args...)
     TEFF_IMPL_REDUCE(call, name, rank, kernel, reducer, wait, ranges, result, args...)
     TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, total, args...)
   In TEFF_IMPL_FOR each of `ranges` is followed by a comma. Results follow <teff/core/order.h>. A backend with a device
   pass also defines teff_impl_fail_on_device there. Each launch makes a record for the backend's teff_impl_run, of
   <teff/core/record.h>. That calls teff_impl_make_box exactly once, as <teff/core/step.h> explains.

   <teff/backend/team.h> is described in <teff/core/team_base.h>.

   <teff/backend/atomic.h> is read by a device pass alone, and defines what <teff/core/atomic_host.h> does.

   <teff/backend/exact.h> defines teff_impl_exact_sink, which starts with a teff_exact_f64, and teff_impl_exact_pass_on,
   for the reductions that hand their kernels a relay in place of an exact sum.

   <teff/core/checked_backend.h> has what the checked build needs besides. */
#ifndef TEFF_CORE_BACKEND_H
#define TEFF_CORE_BACKEND_H

#include <teff/core/device.h>
#include <teff/core/memory.h>
#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

enum { TEFF_IMPL_ALIGNMENT = 64, TEFF_IMPL_ANY_DEVICE = -1 };

typedef struct {
  const char *start;
  size_t bytes;
  teff_space space;
  uint64_t serial; /* not 0, and never another allocation's */
} teff_impl_allocation;

typedef struct {
  teff_stream *handle;
  void *native;
  bool wrapped;
  void *state; /* the backend's */
} teff_impl_stream;

/* Supplied by the backend. The core has checked the arguments, and each function reports its own errors under the name
   `call`. Start and stop run under the core's lock, so there they leave their message in `why` instead. The backend
   also defines teff_backend_name, and the sort of <teff/core/radix.h>. */

/* Starts on *device, and replaces TEFF_IMPL_ANY_DEVICE by its choice. */
teff_status teff_impl_backend_start(int *device, char *why, size_t why_bytes);
void teff_impl_backend_stop(void);

/* How many GPUs there are, without starting on one. It is 0 where TEFF_DEVICE is the host's own memory. */
int teff_impl_backend_gpu_count(void);

/* Hands what kernels reported to teff_impl_fail_on_host. */
teff_status teff_impl_backend_wait(const char *call);

/* The same, in an exit handler. It passes over a fault that has been reported, and a GPU that the user has reset. */
teff_status teff_impl_backend_wait_at_exit(const char *call);

/* Whether the calling host thread is running a kernel. */
bool teff_impl_backend_in_kernel(void);

/* Run by the thread that forks. Neither may allocate or report. */
void teff_impl_backend_before_fork(void);
void teff_impl_backend_in_child(void);

/* Comes before each call's work in a forked child. */
teff_status teff_impl_backend_enter_child(const char *call);

/* NULL, with no report, if the space is exhausted. `bytes` is a positive multiple of TEFF_IMPL_ALIGNMENT. */
teff_status teff_impl_backend_allocate(const char *call, size_t bytes, teff_space space, bool zeroed, void **pointer);

/* Must work after teff_impl_backend_stop too. */
void teff_impl_backend_release(void *pointer, teff_space space);

/* TEFF_MANAGED memory for the heap, or NULL if it is exhausted. It must not start Teff, whose device may be yet to be
   chosen. False, with no report, if no kernel can run in this process. */
bool teff_impl_backend_extend_heap(size_t bytes, void **pointer);

/* All of the memory of Teff's GPU, or before that is chosen of the thread's current one. 0 if there is none. */
uint64_t teff_impl_backend_gpu_bytes(void);

/* Starts moving managed memory to TEFF_DEVICE or TEFF_HOST, if the device can. */
teff_status teff_impl_backend_prefetch(const char *call, const void *pointer, size_t bytes, teff_space to,
                                       teff_stream *stream);

/* Does not wait. */
teff_status teff_impl_backend_copy(const char *call, void *destination, const void *source, size_t bytes,
                                   teff_stream *stream);

/* `owner` is NULL for memory that Teff did not allocate. */
teff_status teff_impl_backend_fill(void *pointer, const void *value, size_t size, teff_index count,
                                   const teff_impl_allocation *owner);

/* Opening sets `state`, and `native` unless it is wrapped. Closing waits, and must work after teff_impl_backend_stop.
 */
teff_status teff_impl_backend_open_stream(const char *call, teff_impl_stream *stream);
teff_status teff_impl_backend_close_stream(const char *call, teff_impl_stream *stream);
teff_status teff_impl_backend_fence_stream(const char *call, teff_stream *stream);
teff_status teff_impl_backend_order_streams(const char *call, teff_stream *stream, teff_stream *other);
void *teff_impl_backend_default_stream(void);

/* Whether a graph of the user's is capturing the stream's work in place of running it. */
bool teff_impl_backend_is_capturing(const teff_stream *stream);

/* Fills in everything but the measured traits. */
teff_status teff_impl_backend_describe(const char *call, teff_device_properties *properties);

/* Offered by the core. */

/* Starts Teff if it is not running. */
teff_status teff_impl_start(const char *call);
bool teff_impl_running(void);

/* As teff_init and teff_copy, under another name. TEFF_IMPL_ANY_DEVICE takes the device that first use would. */
teff_status teff_impl_init(const char *call, int device);
teff_status teff_impl_copy(const char *call, void *destination, const void *source, size_t bytes);

/* The default stream is live. The second also reports, and starts Teff. */
bool teff_impl_stream_is_live(const teff_stream *stream);
teff_status teff_impl_check_stream(const char *call, const teff_stream *stream);

/* NULL for the default stream, and for one that is not live. */
teff_impl_stream *teff_impl_find_stream(const teff_stream *stream);

/* For a call that waits, or whose work would go wrong if it were replayed. The stream is live. */
teff_status teff_impl_refuse_capture(const char *call, const teff_stream *stream);
#define TEFF_IMPL_CAPTURE_REFUSAL "a graph is capturing the stream, and cannot replay this call"

/* As teff_impl_new, with the status. */
teff_status teff_impl_allocate(const char *call, teff_index count, size_t size, teff_space space, bool zeroed,
                               void **memory);

/* As teff_free, but a kernel's failure stays pending. */
void teff_impl_discard(const void *pointer);

/* Finds the live allocation, or block of the managed heap, that `pointer` lies in. */
bool teff_impl_find_allocation(const void *pointer, teff_impl_allocation *found);

/* Whether the program has the managed heap, whose host code knows of no fences. Then each step on the default stream
   waits as it ends, unless it is an _async form or a graph is capturing the stream. False in an inner step. */
bool teff_impl_launches_wait(void);

/* Makes `text` the pending kernel failure. False if there is one already. */
bool teff_impl_keep_failure(const char *text);

/* Every wait ends with this: it reports and forgets the pending kernel failure, if there is one. */
teff_status teff_impl_take_failure(const char *call);

/* Aligned host memory, or NULL. Given it, the C library's free and realloc end the process, where they would otherwise
   leave the registry a dead entry. */
void *teff_impl_host_allocate(size_t bytes);
void teff_impl_host_release(void *pointer);

/* Fills host memory on the calling thread. */
void teff_impl_repeat(void *pointer, const void *value, size_t size, teff_index count);

TEFF_IMPL_END_C

#endif
