/* What a stream keeps for its reductions and scans: scratch from the pool, and mailboxes for their results. */
#include "runtime.h"

enum { SCRATCH_STEP = 64 * 1024, POLLS_PER_QUERY = 1 << 16 };

static gpu_error take_mailbox(gpu_hold *hold) {
  gpu_queue *const queue = hold->queue;
  pthread_mutex_lock(&queue->lock);
  gpu_mailbox *mailbox = queue->mailboxes;
  if (mailbox) queue->mailboxes = mailbox->next;
  pthread_mutex_unlock(&queue->lock);
  const gpu_error error = mailbox ? GPU(Success) : teff_impl_gpu_make_mailbox(&mailbox);
  if (error) return error;
  /* Before the numbers repeat, the old ones must go. */
  if (++mailbox->ticket == 0) memset(mailbox, 0, sizeof *mailbox);
  mailbox->ticket += mailbox->ticket == 0;
  hold->mailbox = mailbox;
  hold->result = &mailbox->box;
  hold->ticket = mailbox->ticket;
  return error;
}

static void return_mailbox(const gpu_hold *hold) {
  if (!hold->mailbox) return;
  pthread_mutex_lock(&hold->queue->lock);
  hold->mailbox->next = hold->queue->mailboxes;
  hold->queue->mailboxes = hold->mailbox;
  pthread_mutex_unlock(&hold->queue->lock);
}

static teff_status borrow_zeros(const char *call, size_t bytes, const gpu_queue *queue, teff_impl_loan **loan) {
  teff_status status = teff_impl_borrow(call, bytes, TEFF_DEVICE, queue->owner, loan);
  if (status) return status;
  gpu_error error = teff_impl_gpu_select(queue->device);
  if (!error) error = GPU(MemsetAsync)((*loan)->memory, 0, (*loan)->bytes, queue->stream);
  if (error) teff_impl_give_back(*loan, queue->owner);
  return teff_impl_gpu_status(call, error);
}

/* The pool's lock comes before the queue's, so the loans change hands outside it. */
static teff_status lock_with_room(const char *call, gpu_queue *queue, teff_impl_loan **scratch, size_t bytes) {
  for (;;) {
    pthread_mutex_lock(&queue->lock);
    if (*scratch && (*scratch)->bytes >= bytes) return TEFF_OK;
    pthread_mutex_unlock(&queue->lock);
    teff_impl_loan *larger = NULL;
    const teff_status status = borrow_zeros(call, teff_impl_round_up(bytes, SCRATCH_STEP), queue, &larger);
    if (status) return status;
    pthread_mutex_lock(&queue->lock);
    teff_impl_loan *const smaller = *scratch;
    *scratch = larger;
    queue->scratch_moves += smaller != NULL;
    pthread_mutex_unlock(&queue->lock);
    teff_impl_give_back(smaller, queue->owner);
  }
}

/* A graph of the user's may run at any time and on any stream, so it gets scratch of its own. */
static teff_status lock_scratch(const char *call, gpu_scratch_use use, size_t bytes, bool captured, gpu_hold *hold) {
  gpu_queue *const queue = hold->queue;
  const bool shares = bytes && !captured;
  teff_status status = bytes && captured ? borrow_zeros(call, bytes, queue, &hold->captured) : TEFF_OK;
  if (!status && shares) status = lock_with_room(call, queue, &queue->scratch[use], bytes);
  if (status) return status;
  if (!shares) pthread_mutex_lock(&queue->lock);
  const teff_impl_loan *const loan = shares ? queue->scratch[use] : hold->captured;
  if (loan) hold->memory = loan->memory, hold->bytes = loan->bytes;
  return TEFF_OK;
}

teff_status teff_impl_gpu_hold(const teff_impl_gpu_call *call, gpu_scratch_use use, size_t bytes, gpu_hold *hold) {
  const teff_impl_launch *const launch = &call->launch;
  const bool waits = call->record->wait && call->record->result;
  const bool captured = !teff_impl_gpu_tape && teff_impl_backend_is_capturing(call->stream);
  *hold = (gpu_hold){teff_impl_gpu_queue(call->stream), NULL, 0, captured || teff_impl_gpu_tape};
  hold->result = call->record->result;
  if (captured && waits)
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, TEFF_IMPL_CAPTURE_REFUSAL "; use its _async form");
  const gpu_error error = waits ? take_mailbox(hold) : GPU(Success);
  if (error) return teff_impl_gpu_report_error(launch->call, launch->kernel, error);
  const teff_status status = lock_scratch(launch->call, use, bytes, captured, hold);
  if (status) return_mailbox(hold);
  return status;
}

void teff_impl_gpu_let_go(gpu_hold *hold) {
  pthread_mutex_unlock(&hold->queue->lock);
  teff_impl_give_back(hold->captured, hold->queue->owner);
}

/* Polling sees the result several microseconds before a synchronisation would. A kernel that faults never writes the
   ticket, so the stream is asked now and then. */
gpu_error teff_impl_gpu_await(const gpu_hold *hold, const uint32_t *ticket) {
  const gpu_queue *const queue = hold->queue;
  if (queue->device->managed_is_exclusive) return GPU(StreamSynchronize)(queue->stream);
  for (;;) {
    for (int poll = 0; poll < POLLS_PER_QUERY; poll++)
      if (__atomic_load_n(ticket, __ATOMIC_ACQUIRE) == hold->ticket) return GPU(Success);
    const gpu_error error = GPU(StreamQuery)(queue->stream);
    if (!teff_impl_gpu_is_busy(error)) return error;
  }
}

teff_status teff_impl_gpu_end_hold(const teff_impl_gpu_call *call, const gpu_hold *hold, gpu_error error) {
  return_mailbox(hold);
  return teff_impl_gpu_end_launch(call, hold->mailbox != NULL, error);
}

teff_status teff_impl_gpu_collect(const teff_impl_gpu_call *call, const gpu_hold *hold, gpu_error error) {
  const teff_impl_record *const record = call->record;
  if (!error && hold->mailbox) error = teff_impl_gpu_await(hold, &hold->mailbox->box.ticket);
  if (!error && hold->mailbox) memcpy(record->result, hold->mailbox->box.value, record->kernel->value_bytes);
  return teff_impl_gpu_end_hold(call, hold, error);
}
