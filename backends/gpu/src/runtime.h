/* The GPU backend's state, shared by its source files. */
#ifndef TEFF_GPU_RUNTIME_H
#define TEFF_GPU_RUNTIME_H

#include <teff/backend/vendor.h>
#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/exact_limbs.h>
#include <teff/core/node.h>
#include <teff/gpu/launcher.h>

#include <pthread.h>

#define GPU(name) TEFF_IMPL_VENDOR(name)

typedef GPU(Error_t) gpu_error;

/* A device is set up for its first stream, and stays so. */
typedef struct {
  int number;
  bool managed_is_exclusive; /* the host may not touch managed memory while any kernel runs */
  teff_impl_vendor_properties properties;
  teff_impl_gpu_reporter reporter;
  GPU(Stream_t) chores; /* for work that the host waits for at once, so that it is done for every stream */
  uint32_t slots_used;  /* those above have never had a stream */
  const teff_stream *owners[TEFF_IMPL_SLOTS];
} gpu_device;

/* In pinned memory. Each launch that waits for a result has one to itself. */
typedef struct gpu_mailbox {
  teff_impl_gpu_mailbox box;
  uint32_t ticket; /* never 0 once it is taken */
  struct gpu_mailbox *next;
} gpu_mailbox;

/* Each use has its own, as each relies on what its last kernel left there. */
typedef enum { REDUCE_SCRATCH, SCAN_SCRATCH, EXACT_SCRATCH, ARRAY_SCRATCH, TEAM_SCRATCH, SCRATCH_USES } gpu_scratch_use;

/* A stream's state. */
typedef struct {
  teff_impl_stream *owner;
  GPU(Stream_t) stream;
  gpu_device *device;
  uint32_t slot;

  /* Held from finding scratch until the kernels that use it have been launched. Its holder takes no other lock. */
  pthread_mutex_t lock;
  teff_impl_loan *scratch[SCRATCH_USES];
  uint64_t scratch_moves; /* so that a graph can tell that its kernels' is gone */
  uint32_t epoch;
  gpu_mailbox *mailboxes; /* those that are free */

  /* Under the pool's lock, and in its time. */
  GPU(Event_t) milestone;
  uint64_t awaited, reached;
} gpu_queue;

typedef struct {
  gpu_device *devices[TEFF_IMPL_MAX_DEVICES];
  int device_count;     /* 0 until one is set up */
  bool forked;          /* from a process that had set up, so that this one cannot reach the GPU */
  bool fault_reported;  /* a fault fails every later call, and need not be reported again at exit */
  char last_kernel[96]; /* a copy, as the name may be in a plugin that is unloaded */
} gpu_state;

extern gpu_state teff_impl_gpu;

/* A record, as the runtime takes it. */
typedef struct {
  const teff_impl_record *record;
  teff_impl_launch launch;
  teff_impl_stream *stream;
  teff_impl_gpu_file *file;
  const void *kernel;
  void **arguments;        /* each kind of launch fills in the first */
  struct gpu_visit *visit; /* NULL in a kernel file */
  const teff_impl_box *box;
#ifdef TEFF_CHECKED
  teff_impl_checked_launch checked;
#endif
} teff_impl_gpu_call;

static inline gpu_queue *teff_impl_gpu_queue(const teff_impl_stream *stream) { return (gpu_queue *)stream->state; }

/* Each kind of launch, for a call that has been checked and prepared. */

teff_status teff_impl_gpu_for(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_reduce(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_exact(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_array_launch(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_scan(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_teams(const teff_impl_gpu_call *call);

/* Fits a block's size to the device's wavefronts, and to what the kernel's registers allow. */
gpu_error teff_impl_gpu_limit_block(const teff_impl_gpu_call *call, teff_index *threads);

/* Cuts a reduction's box into rows. */
void teff_impl_gpu_cut_box(const teff_impl_gpu_call *call, teff_index row_length, teff_impl_gpu_box *cut,
                           teff_index *edges);

/* architecture.c */

/* Whether none of the architectures in `built`, a list with commas, serves the device. If so, it says why. */
bool teff_impl_gpu_lacks_code(const char *built, const teff_impl_vendor_properties *properties, const char *whose,
                              char *why, size_t why_bytes);

/* managed.c, for new managed memory and the thread's device */

/* Warns once, when there is much of it and its pages stay where they are. */
void teff_impl_gpu_count_managed(const char *call, size_t bytes);

/* Before teff_impl_gpu_zero: moves the pages that would not follow the zeroing to the GPU by themselves. */
void teff_impl_gpu_place_managed(const gpu_device *device, void *pointer, size_t bytes);

/* device.c */

/* Makes the device the calling thread's. */
gpu_error teff_impl_gpu_select(const gpu_device *device);

/* Zeroes memory of the thread's device, and waits for that alone. */
gpu_error teff_impl_gpu_zero(const gpu_device *device, void *pointer, size_t bytes);

/* Sets the device up if need be, and gives the queue its slot there before `open` does the rest. */
gpu_error teff_impl_gpu_seat(gpu_queue *queue, int device, gpu_error (*open)(gpu_queue *));
void teff_impl_gpu_unseat(const gpu_queue *queue);

/* Whether a device has a slot left. */
bool teff_impl_gpu_has_seat(int number);

/* wait.c */

/* Reports an error of the runtime's. `kernel` is NULL outside a launch. */
teff_status teff_impl_gpu_report_error(const char *call, const char *kernel, gpu_error error);

static inline teff_status teff_impl_gpu_status(const char *call, gpu_error error) {
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

/* Starts Teff if need be, and makes the stream's device the calling thread's. */
static inline teff_status teff_impl_gpu_enter(const char *call, const teff_impl_stream *stream) {
  const teff_status status = teff_impl_start(call);
  return status ? status : teff_impl_gpu_status(call, teff_impl_gpu_select(teff_impl_gpu_queue(stream)->device));
}

/* For the answer to a query. HIP before 7 keeps "not ready" as the thread's last error, for the user to find. */
static inline bool teff_impl_gpu_is_busy(gpu_error answer) {
  if (answer == GPU(ErrorNotReady) && GPU(PeekAtLastError)() == answer) (void)GPU(GetLastError)();
  return answer == GPU(ErrorNotReady);
}

/* Ends a wait for the queue: reports `error`, or else passes its kernels' failure on to the core. */
teff_status teff_impl_gpu_end_wait(const char *call, const gpu_queue *queue, gpu_error error);

/* stream.c */

gpu_error teff_impl_gpu_make_mailbox(gpu_mailbox **mailbox);

/* memory.c */

/* The shared memory that is left to a kernel's own variables, and the most that a team then has for scratch. */
enum { VARIABLE_BYTES = 1024 };
size_t teff_impl_gpu_scratch_room(const teff_impl_stream *stream);

/* scratch.c */

/* What a reduction or scan holds while it launches. */
typedef struct {
  gpu_queue *queue;
  char *memory;  /* zero when new */
  size_t bytes;  /* all of it */
  bool replayed; /* the launch goes into a graph, and so cannot count on what the host knows of the memory */
  teff_impl_loan *captured;
  gpu_mailbox *mailbox; /* if it waits */
  void *result;         /* for a kernel: the mailbox, with its ticket, or else the record's, with 0 */
  uint32_t ticket;
} gpu_hold;

/* Takes the queue's lock, unless it fails. */
teff_status teff_impl_gpu_hold(const teff_impl_gpu_call *call, gpu_scratch_use use, size_t bytes, gpu_hold *hold);

/* Follows the launches. */
void teff_impl_gpu_let_go(gpu_hold *hold);

/* Waits until a ticket in the mailbox is its current one. */
gpu_error teff_impl_gpu_await(const gpu_hold *hold, const uint32_t *ticket);

/* Ends the launch. The first reads the result from any mailbox, and for the second the caller has done so. */
teff_status teff_impl_gpu_collect(const teff_impl_gpu_call *call, const gpu_hold *hold, gpu_error error);
teff_status teff_impl_gpu_end_hold(const teff_impl_gpu_call *call, const gpu_hold *hold, gpu_error error);

/* launch.c */

static inline bool teff_impl_gpu_is_bound(const teff_impl_gpu_file *file, const gpu_device *device) {
  return __atomic_load_n(&file->bound, __ATOMIC_ACQUIRE) >> device->number & 1;
}

void teff_impl_gpu_remember_name(const char *kernel);

/* Makes the stream's device the thread's, and binds the call's file to it. */
teff_status teff_impl_gpu_prepare(teff_impl_gpu_call *call);

/* `first` is the kernel's first parameter, and `mark` lies in it. */
gpu_error teff_impl_gpu_launch(const teff_impl_gpu_call *call, dim3 grid, dim3 block, size_t shared_bytes, void *first,
                               uint32_t *mark);

/* Reports `error`, or else any kernel failure if the launch waited. */
teff_status teff_impl_gpu_end_launch(const teff_impl_gpu_call *call, bool waited, gpu_error error);

/* tape.c */

/* The graph that the calling thread is writing, which takes its kernels, or NULL. */
extern __thread struct gpu_tape *teff_impl_gpu_tape;
gpu_error teff_impl_gpu_write(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes);

/* Whether the stream must keep its scratch for that graph. When memory is short, its nodes would otherwise take each
   other's for ever. */
bool teff_impl_gpu_tape_needs(const teff_impl_stream *stream);

static inline gpu_error teff_impl_gpu_submit(const gpu_queue *queue, const void *kernel, dim3 grid, dim3 block,
                                             void **arguments, size_t shared_bytes) {
  if (teff_impl_gpu_tape) return teff_impl_gpu_write(kernel, grid, block, arguments, shared_bytes);
  return teff_impl_vendor_launch(kernel, grid, block, arguments, shared_bytes, queue->stream, queue->device->number);
}

#endif
