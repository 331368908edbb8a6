/* Strided copies and fills: who does them, and packing those between the host and the device. */
#include "move.h"

#include <teff/core/box.h>
#include <teff/core/workspace.h>

/* The most that a copy between the host and the device buffers on either side. */
#define STAGE_BYTES ((teff_index)64 << 20)

static bool host_owns(teff_space space) { return space == TEFF_HOST || space == TEFF_PINNED; }

static gpu_error wait_for_stream(void) { return GPU(StreamSynchronize)(teff_impl_gpu.queue.stream); }

static gpu_error copy_and_wait(void *to, const void *from, teff_index bytes) {
  const gpu_error error = GPU(MemcpyAsync)(to, from, (size_t)bytes, GPU(MemcpyDefault), teff_impl_gpu.queue.stream);
  return error ? error : wait_for_stream();
}

static gpu_error move_on_host(teff_impl_move move) {
  teff_impl_simplify_move(&move);
  const gpu_error error = wait_for_stream();
  if (!error) teff_impl_move_on_host(&move, 0, 1);
  return error;
}

/* Buffers for one copy. A side that is packed already needs none, and neither do its pieces. */
typedef struct {
  teff_index bytes;
  char *host;
  teff_impl_workspace device;
} stage;

/* Replaces the source by a packed array in the order of the axes. The caller says where that is. */
static teff_impl_move from_packed(teff_impl_move move) {
  teff_index stride = move.run;
  for (int d = move.rank - 1; d >= 0; d--) {
    move.axis[d].from = stride;
    stride *= move.axis[d].extent;
  }
  return move;
}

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

  teff_impl_move host = from_packed(piece), device = from_packed(teff_impl_reverse_move(piece));
  const bool host_packs = !is_packed(&host), device_packs = !is_packed(&device);
  char *const on_host = host_packs ? buffers->host : host.to;
  char *const on_device = device_packs ? buffers->device.memory : device.to;
  host.from = on_host;
  device.from = on_device;

  gpu_error error = GPU(Success);
  if (upload) {
    if (host_packs) error = move_on_host(teff_impl_reverse_move(host));
    if (!error) error = copy_and_wait(on_device, on_host, bytes);
    if (!error && device_packs) error = teff_impl_gpu_move(device);
  } else {
    if (device_packs) error = teff_impl_gpu_move(teff_impl_reverse_move(device));
    if (!error) error = copy_and_wait(on_host, on_device, bytes);
    if (!error && host_packs) error = move_on_host(host);
  }
  return error;
}

static teff_status reserve_stage(const char *call, const teff_impl_move *download, stage *buffers) {
  const teff_impl_move host = from_packed(*download), device = from_packed(teff_impl_reverse_move(*download));
  const size_t bytes = (size_t)buffers->bytes;
  if (!is_packed(&host)) {
    buffers->host = (char *)malloc(bytes);
    if (!buffers->host)
      return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: no room for a host buffer of %zu bytes", call,
                             bytes);
  }
  return is_packed(&device) ? TEFF_OK : teff_impl_workspace_reserve(call, &buffers->device, bytes);
}

/* The data cross in the host's order, so that the device does any transposing. */
static teff_status move_across_bus(const char *call, const teff_impl_move *move) {
  const bool upload = move->from_space == TEFF_HOST;
  teff_impl_move download = upload ? teff_impl_reverse_move(*move) : *move;
  teff_impl_simplify_move(&download);
  stage buffers = {teff_impl_lesser(teff_impl_move_count(move) * move->run, STAGE_BYTES), NULL, {NULL, 0}};
  const teff_status status = reserve_stage(call, &download, &buffers);
  const gpu_error error = status ? GPU(Success) : cross_bus(download, upload, &buffers);
  free(buffers.host);
  teff_impl_workspace_return(buffers.device);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : status;
}

teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;
  const bool on_host = host_owns(move->to_space) && host_owns(move->from_space);
  if (!on_host && (move->to_space == TEFF_HOST || move->from_space == TEFF_HOST)) return move_across_bus(call, move);
  const gpu_error error = on_host ? move_on_host(*move) : teff_impl_gpu_move(*move);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

static bool broadcast_waits(const teff_impl_move *move) {
  return move->to_space == TEFF_HOST || !teff_impl_gpu_moves_words(move);
}

static gpu_error broadcast(teff_impl_move move) {
  if (!broadcast_waits(&move)) return teff_impl_gpu_broadcast_word(move);
  if (move.to_space == TEFF_HOST) return move_on_host(move);
  /* A larger value goes to the first element. From there it spreads along one axis after another. */
  gpu_error error = copy_and_wait(move.to, move.from, move.run);
  move.from = move.to;
  for (int d = move.rank - 1; !error && d >= 0; d--) {
    teff_impl_move others = move;
    for (int outer = 0; outer < d; outer++) others.axis[outer].extent = 1;
    others.to += move.axis[d].to;
    others.axis[d].extent--;
    error = teff_impl_gpu_move(others);
  }
  return error;
}

teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move) {
  teff_status status = teff_impl_gpu_enter(call);
  if (!status && broadcast_waits(move)) status = teff_impl_refuse_capture(call, NULL);
  if (status) return status;
  const gpu_error error = broadcast(*move);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (!status) *space = teff_impl_vendor_on_device(pointer) ? TEFF_DEVICE : TEFF_HOST;
  return status;
}
