/* The GPU backend's state, shared by its source files. */
#ifndef TEFF_GPU_RUNTIME_H
#define TEFF_GPU_RUNTIME_H

#include <teff/backend/vendor.h>
#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/exact_limbs.h>
#include <teff/gpu/launcher.h>

#include <pthread.h>

#define GPU(name) TEFF_IMPL_VENDOR(name)

typedef GPU(Error_t) gpu_error;

/* Device memory that grows and is reused. It is zero when new. */
typedef struct {
  void *memory;
  size_t bytes;
} gpu_scratch;

/* Each use has its own, as each relies on what its last kernel left there. */
typedef enum { REDUCE_SCRATCH, SCAN_SCRATCH, EXACT_SCRATCH, SCRATCH_USES } gpu_scratch_use;

/* A stream, and what its reductions and scans reuse. The stream's order keeps their kernels apart, and the lock keeps
   host threads apart from reserving scratch until the result has left the mailbox. */
typedef struct {
  GPU(Stream_t) stream;
  bool wrapped;
  pthread_mutex_t lock;
  teff_impl_gpu_mailbox *mailbox;
  gpu_scratch scratch[SCRATCH_USES];
  uint32_t ticket, epoch;
} gpu_queue;

typedef struct {
  uint32_t generation; /* counts the devices that Teff has been set up on; 0 before the first */
  int device, device_count;
  bool managed_is_exclusive; /* the host may not touch managed memory while any kernel runs */
  teff_impl_vendor_properties properties;
  teff_impl_gpu_reporter reporter;
  gpu_queue queue;      /* the default stream */
  GPU(Stream_t) chores; /* for work that the host waits for at once, so that it is done for every stream */
  bool forked;          /* from a process that had set up, so that this one cannot reach the GPU */
  bool fault_reported;  /* a fault fails every later call, and need not be reported again at exit */
  char last_kernel[96]; /* a copy, as the name may be in a plugin that is unloaded */
} gpu_state;

extern gpu_state teff_impl_gpu;

/* A record, as the runtime takes it. */
typedef struct {
  teff_impl_launch launch;
  teff_impl_gpu_file *file;
  const void *kernel;
  void **arguments;        /* each kind of launch fills in the first */
  struct gpu_visit *visit; /* NULL in a kernel file */
#ifdef TEFF_CHECKED
  teff_impl_checked_launch checked;
#endif
} teff_impl_gpu_call;

teff_status teff_impl_gpu_for(const teff_impl_gpu_call *call);
teff_status teff_impl_gpu_reduce(const teff_impl_gpu_call *call, size_t size, void (*join)(void *, const void *),
                                 bool wait, void *result);
teff_status teff_impl_gpu_exact(const teff_impl_gpu_call *call, bool wait, teff_exact_f64 *result);
teff_status teff_impl_gpu_scan(const teff_impl_gpu_call *call, size_t size, bool wait, void *total);
teff_status teff_impl_gpu_teams(const teff_impl_gpu_call *call);

/* Starts Teff if need be, and makes its device the calling thread's. */
teff_status teff_impl_gpu_enter(const char *call);

/* Reports an error of the runtime's. `kernel` is NULL outside a launch. */
teff_status teff_impl_gpu_report_error(const char *call, const char *kernel, gpu_error error);

/* Ends a wait: reports `error`, or else passes a kernel's failure on to the core. */
teff_status teff_impl_gpu_end_wait(const char *call, gpu_error error);

gpu_queue *teff_impl_gpu_queue(const teff_stream *stream);
gpu_error teff_impl_gpu_open_queue(gpu_queue *queue);
void teff_impl_gpu_close_queue(gpu_queue *queue);

void teff_impl_gpu_release_scratch(gpu_queue *queue);

/* The caller holds the queue's lock. */
gpu_error teff_impl_gpu_reserve(gpu_queue *queue, gpu_scratch_use use, size_t bytes);

/* Zeroes device memory, and waits for that alone. */
gpu_error teff_impl_gpu_zero(void *pointer, size_t bytes);

/* Enters, and binds the call's file to the current state. */
teff_status teff_impl_gpu_prepare(const teff_impl_gpu_call *call);

gpu_error teff_impl_gpu_launch(const teff_impl_gpu_call *call, gpu_queue *queue, dim3 grid, dim3 block, void *first);
gpu_error teff_impl_gpu_launch_shared(const teff_impl_gpu_call *call, gpu_queue *queue, dim3 grid, dim3 block,
                                      size_t shared_bytes, void *first);

/* Lowers a block's size to what the kernel's registers allow. */
gpu_error teff_impl_gpu_limit_block(const teff_impl_gpu_call *call, teff_index *threads);

/* Never 0. The caller holds the lock, and has read what the last ticket brought. */
uint32_t teff_impl_gpu_next_ticket(gpu_queue *queue);

/* Waits until a ticket in the mailbox is the queue's current one. */
gpu_error teff_impl_gpu_await(const gpu_queue *queue, const uint32_t *ticket);

/* Reports `error`, or else any kernel failure if the launch waited. */
teff_status teff_impl_gpu_end_launch(const teff_impl_gpu_call *call, bool waited, gpu_error error);

/* For launches that use the stream's scratch memory, whose address and contents a replay cannot rely on. */
teff_status teff_impl_gpu_refuse_capture(const teff_impl_launch *launch);

/* Refuses a result or total in a space that its writer cannot reach. */
teff_status teff_impl_gpu_check_result(const teff_impl_launch *launch, const void *result, bool on_host);

/* Checks a reduction's arguments, cuts its box into rows, and prepares the call. */
teff_status teff_impl_gpu_begin_reduction(const teff_impl_gpu_call *call, const void *result, bool wait,
                                          teff_index row_length, teff_impl_gpu_box *cut);

#endif
