/* For backend authors: what a backend must supply, and what the core offers it.

   Besides the functions below, in <teff/core/move.h>, <teff/core/node.h> and <teff/core/radix.h>, a backend has four
   headers. Host-only files read only the last.

   <teff/backend/launch.h> defines three expressions of type teff_status, or takes them from <teff/core/c_launch.h>.
   `call` and `name` are strings for messages, `left` is 0 or 1, and `ranges` is a parenthesised list.
     TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, last_range, args...)
     TEFF_IMPL_TEAMS(call, name, kernel, range, args...)
     TEFF_IMPL_FOLD(kind, call, name, rank, left, kernel, reducer, wait, ranges, offsets, result, args...)
   In TEFF_IMPL_FOR each of `ranges` is followed by a comma. Results follow <teff/core/order.h>. A backend with a device
   pass also defines teff_impl_fail_on_device there. Each launch makes a record for the backend's teff_impl_run, of
   <teff/core/record.h>.

   <teff/backend/team.h> is described in <teff/core/team_base.h>.

   <teff/backend/atomic.h> is read by a device pass alone, and defines what <teff/core/atomic_host.h> does.

   <teff/backend/exact.h> defines teff_impl_exact_sink, which starts with a teff_exact_f64, and teff_impl_exact_pass_on,
   for the reductions that hand their kernels a relay in place of an exact sum.

   <teff/core/checked_backend.h> has what the checked build needs besides. */
#ifndef TEFF_CORE_BACKEND_H
#define TEFF_CORE_BACKEND_H

#include <teff/core/device.h>
#include <teff/core/loan.h>

TEFF_IMPL_BEGIN_C

enum { TEFF_IMPL_ALIGNMENT = 64 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): callers give the first fields in this order
typedef struct {
  const char *start;
  size_t bytes;
  teff_space space;
  uint64_t serial;                       /* not 0, and never another allocation's */
  int device;                            /* of TEFF_DEVICE memory, and otherwise TEFF_IMPL_ANY_DEVICE */
  struct teff_impl_temporary *temporary; /* or NULL */
} teff_impl_allocation;

/* Supplied by the backend. The core has checked the arguments, and each function reports its own errors under the name
   `call`. Starting runs under the core's lock, so it leaves its message in `why` instead. The backend
   also defines teff_backend_name, teff_device_count, and the sort of <teff/core/radix.h>. */

/* Opens the process's default stream on the device, unless it is open there, and sets its `device`. The backend chooses
   for TEFF_IMPL_ANY_DEVICE. */
teff_status teff_impl_backend_start(teff_impl_stream *stream, int device, char *why, size_t why_bytes);

/* How many GPUs there are, without starting on one. It is 0 where TEFF_DEVICE is the host's own memory. */
int teff_impl_backend_gpu_count(void);

/* Waits for every device, and hands what kernels reported to teff_impl_fail_on_stream. */
teff_status teff_impl_backend_wait(const char *call);

/* The same, in an exit handler. It passes over a fault that has been reported, and a GPU that the user has reset. */
teff_status teff_impl_backend_wait_at_exit(const char *call);

/* Whether the calling host thread is running a kernel. */
bool teff_impl_backend_in_kernel(void);

/* That kernel's stream, or NULL. */
const teff_stream *teff_impl_backend_kernel_stream(void);

/* Comes before each call's work in a forked child. */
teff_status teff_impl_backend_enter_child(const char *call);

/* On the stream's device, and ready for every stream. NULL, with no report, if the space is exhausted. `bytes` is a
   positive multiple of TEFF_IMPL_ALIGNMENT. Teff may not be running. */
teff_status teff_impl_backend_allocate(const char *call, size_t bytes, teff_space space, bool zeroed,
                                       teff_impl_stream *stream, void **pointer);

/* Must work after teff_finalize too. */
void teff_impl_backend_release(void *pointer, teff_space space);

/* Device memory that belongs to the user's graph that is capturing the stream. */
teff_status teff_impl_backend_allocate_captured(const char *call, size_t bytes, teff_impl_stream *stream,
                                                void **pointer);
void teff_impl_backend_release_captured(void *pointer, teff_impl_stream *stream);

/* TEFF_MANAGED memory for the heap, or NULL if it is exhausted. It must not start Teff, whose device may be yet to be
   chosen. False, with no report, if no kernel can run in this process. */
bool teff_impl_backend_extend_heap(size_t bytes, void **pointer);

/* All of the memory of the default GPU, or before that is chosen of the thread's current one. 0 if there is none. */
uint64_t teff_impl_backend_gpu_bytes(void);

/* Starts moving managed memory to TEFF_DEVICE or TEFF_HOST, if the device can. */
teff_status teff_impl_backend_prefetch(const char *call, const void *pointer, size_t bytes, teff_space to,
                                       teff_impl_stream *stream);

/* Between any spaces and devices. Does not wait. */
teff_status teff_impl_backend_copy(const char *call, void *destination, const void *source, size_t bytes,
                                   teff_impl_stream *stream);

/* Opening sets `state`, and `native` unless it is wrapped. Closing follows a fence and the surrender of all
   scratch. Both of those must work after teff_finalize. Ordering finds Teff running. */
teff_status teff_impl_backend_open_stream(const char *call, teff_impl_stream *stream);
void teff_impl_backend_close_stream(teff_impl_stream *stream);
teff_status teff_impl_backend_fence_stream(const char *call, teff_impl_stream *stream);
teff_status teff_impl_backend_order_streams(const char *call, teff_impl_stream *stream, teff_impl_stream *other);

/* Whether a graph of the user's is capturing the stream's work in place of running it. */
bool teff_impl_backend_is_capturing(const teff_impl_stream *stream);
/* From one call to the next, the thread may wait for other streams without spoiling a capture. */
void teff_impl_backend_toggle_relaxed_capture(void);

/* The next two run under the pool's lock, and neither wait nor report. This gives the latest `now`, of this call's and
   the earlier ones', by which all the work that the stream had then is known to be done, or 0. */
uint64_t teff_impl_backend_progress(teff_impl_stream *stream, uint64_t now);

/* One of the loans that the stream keeps as scratch, which it then forgets, or NULL. */
teff_impl_loan *teff_impl_backend_surrender(teff_impl_stream *stream);

/* Fills in everything but the measured traits and `scratch_bytes`. */
void teff_impl_backend_describe(const teff_impl_stream *stream, teff_device_properties *properties);

/* Offered by the core. */

/* Starts Teff if it is not running. */
teff_status teff_impl_start(const char *call);
bool teff_impl_running(void);

/* As teff_init and teff_copy, under another name. TEFF_IMPL_ANY_DEVICE takes the device that first use would. */
teff_status teff_impl_init(const char *call, int device);
teff_status teff_impl_copy(const char *call, void *destination, const void *source, size_t bytes);

/* As teff_impl_new, with the status. */
teff_status teff_impl_allocate(const char *call, teff_index count, size_t size, teff_space space, bool zeroed,
                               void **memory);

/* As teff_free. A call that must forget the pointer first asks beforehand whether a graph stands in the way. */
teff_status teff_impl_free(const char *call, const void *pointer);
teff_status teff_impl_check_release(const char *call, const void *pointer);

/* As teff_free, but it is never refused, and a kernel's failure stays pending. */
void teff_impl_discard(const void *pointer);

/* Finds the live allocation, or block of the managed heap, that `pointer` lies in. */
bool teff_impl_find_allocation(const void *pointer, teff_impl_allocation *found);

/* Refuses TEFF_DEVICE memory of another device than the stream's. `what` completes "the ... is on device 1". */
teff_status teff_impl_check_device(const char *call, const char *what, int device, const teff_impl_stream *stream);

/* Whether the program has the managed heap, whose host code knows of no fences. Then each step that names no stream
   waits as it ends, unless it is an _async form or a graph is taking the stream's work. False in an inner step. */
bool teff_impl_launches_wait(void);

/* Aligned host memory, or NULL. Given it, the C library's free and realloc end the process, where they would otherwise
   leave the registry a dead entry. */
void *teff_impl_host_allocate(size_t bytes);
void teff_impl_host_release(void *pointer);

/* Fills host memory on the calling thread. */
void teff_impl_repeat(void *pointer, const void *value, size_t size, teff_index count);

TEFF_IMPL_END_C

#endif
