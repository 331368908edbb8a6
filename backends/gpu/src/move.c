/* Copies: who does them, and packing the strided ones between the host and the device. */
#include "move.h"

#include <teff/core/box.h>

/* The most that a copy between the host and the device buffers on either side. */
#define STAGE_BYTES ((teff_index)64 << 20)

static bool host_owns(teff_space space) { return space == TEFF_HOST || space == TEFF_PINNED; }

static gpu_error copy_and_wait(const gpu_queue *queue, void *to, const void *from, teff_index bytes) {
  const gpu_error error = GPU(MemcpyAsync)(to, from, (size_t)bytes, GPU(MemcpyDefault), queue->stream);
  return error ? error : GPU(StreamSynchronize)(queue->stream);
}

static gpu_error move_on_host(const gpu_queue *queue, teff_impl_move move) {
  teff_impl_simplify_move(&move);
  const gpu_error error = GPU(StreamSynchronize)(queue->stream);
  if (!error) teff_impl_move_on_host(&move, 0, 1);
  return error;
}

/* Buffers for one copy. A side that is packed already needs none, and neither do its pieces. */
typedef struct {
  const gpu_queue *queue;
  teff_index bytes;
  char *host;
  teff_impl_loan *device;
} stage;

static bool is_packed(const teff_impl_move *unpack) {
  for (int d = 0; d < unpack->rank; d++)
    if (unpack->axis[d].extent > 1 && unpack->axis[d].to != unpack->axis[d].from) return false;
  return true;
}

/* `piece` is written as a download, whichever way the data go. */
static gpu_error cross_bus(teff_impl_move piece, bool upload, const stage *buffers) {
  const teff_index bytes = teff_impl_move_count(&piece) * piece.run;
  if (bytes > buffers->bytes) {
    const teff_impl_move rest = teff_impl_halve_move(&piece);
    const gpu_error error = cross_bus(piece, upload, buffers);
    return error ? error : cross_bus(rest, upload, buffers);
  }

  teff_impl_move host = teff_impl_from_packed(piece), device = teff_impl_from_packed(teff_impl_reverse_move(piece));
  const bool host_packs = !is_packed(&host), device_packs = !is_packed(&device);
  char *const on_host = host_packs ? buffers->host : host.to;
  char *const on_device = device_packs ? buffers->device->memory : device.to;
  host.from = on_host;
  device.from = on_device;

  const gpu_queue *const queue = buffers->queue;
  gpu_error error = GPU(Success);
  if (upload) {
    if (host_packs) error = move_on_host(queue, teff_impl_reverse_move(host));
    if (!error) error = copy_and_wait(queue, on_device, on_host, bytes);
    if (!error && device_packs) error = teff_impl_gpu_move(queue, device);
  } else {
    if (device_packs) error = teff_impl_gpu_move(queue, teff_impl_reverse_move(device));
    if (!error) error = copy_and_wait(queue, on_host, on_device, bytes);
    if (!error && host_packs) error = move_on_host(queue, host);
  }
  return error;
}

static teff_status reserve_stage(const char *call, const teff_impl_move *download, stage *buffers) {
  const teff_impl_move host = teff_impl_from_packed(*download),
                       device = teff_impl_from_packed(teff_impl_reverse_move(*download));
  const size_t bytes = (size_t)buffers->bytes;
  if (!is_packed(&host)) {
    buffers->host = (char *)malloc(bytes);
    if (!buffers->host)
      return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: no room for a host buffer of %zu bytes", call,
                             bytes);
  }
  return is_packed(&device) ? TEFF_OK
                            : teff_impl_borrow_workspace(call, bytes, buffers->queue->owner, &buffers->device);
}

/* The data cross in the host's order, so that the device does any transposing. */
static teff_status move_across_bus(const char *call, const teff_impl_move *move, const gpu_queue *queue) {
  const bool upload = move->from_space == TEFF_HOST;
  teff_impl_move download = upload ? teff_impl_reverse_move(*move) : *move;
  teff_impl_simplify_move(&download);
  stage buffers = {queue, teff_impl_lesser(teff_impl_move_count(move) * move->run, STAGE_BYTES), NULL, NULL};
  const teff_status status = reserve_stage(call, &download, &buffers);
  gpu_error error = teff_impl_gpu_select(queue->device);
  if (!status && !error) error = cross_bus(download, upload, &buffers);
  free(buffers.host);
  teff_impl_give_back(buffers.device, queue->owner);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : status;
}

teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  teff_status status = teff_impl_gpu_enter(call, stream);
  const bool reached = move->to_space != TEFF_HOST && move->from_space != TEFF_HOST;
  if (!status && !reached) status = teff_impl_refuse_capture(call, stream);
  if (status) return status;
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  const bool on_host = host_owns(move->to_space) && host_owns(move->from_space);
  if (!on_host && !reached) return move_across_bus(call, move, queue);
  const bool by_host = on_host && !teff_impl_gpu_tape && !teff_impl_backend_is_capturing(stream);
  return teff_impl_gpu_status(call, by_host ? move_on_host(queue, *move) : teff_impl_gpu_move(queue, *move));
}

/* In a graph a kernel copies, as changing to the copy engine and back takes longer than most copies. */
teff_status teff_impl_backend_copy(const char *call, void *destination, const void *source, size_t bytes,
                                   teff_impl_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  if (!teff_impl_gpu_tape)
    return teff_impl_gpu_status(call, GPU(MemcpyAsync)(destination, source, bytes, GPU(MemcpyDefault), queue->stream));
  const teff_impl_move move = {(char *)destination, (const char *)source, TEFF_DEVICE, TEFF_DEVICE, (teff_index)bytes};
  return teff_impl_gpu_status(call, teff_impl_gpu_move(queue, move));
}
