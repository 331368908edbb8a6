#include "work.h"

#include "grid.h"

#include <stdlib.h>
#include <string.h>

static sim_work *make(sim_work like, size_t own_bytes) {
  sim_work *const made = malloc(sizeof *made + own_bytes);
  like.holders = 1;
  if (made) *made = like;
  return made;
}

simError_t sim_make_launch(sim_work **work, sim_launch launch, void **arguments) {
  const simError_t error = sim_check_launch(&launch);
  if (error) return error;
  const uint32_t *const sizes = launch.kernel(NULL);
  size_t count = 0, bytes = 0;
  while (sizes[count]) bytes += sizes[count++];
  if (count && !arguments) return simErrorInvalidValue;
  *work = make((sim_work){.device = sim_current_device, .launch = launch}, count * sizeof(void *) + bytes);
  if (!*work) return simErrorMemoryAllocation;
  char *value = (char *)((*work)->own + count);
  for (size_t n = 0; n < count; value += sizes[n++]) (*work)->own[n] = memcpy(value, arguments[n], sizes[n]);
  return simSuccess;
}

sim_work *sim_make_copy(int device, void *to, const void *from, size_t bytes, bool staged) {
  sim_work *const made = make((sim_work){.device = device, .to = to, .from = from, .bytes = bytes}, staged ? bytes : 0);
  if (made && staged) made->from = memcpy(made->own, from, bytes);
  return made;
}

sim_work *sim_make_memset(int device, void *to, int byte, size_t bytes) {
  return make((sim_work){.device = device, .to = to, .byte = byte, .bytes = bytes}, 0);
}

sim_work *sim_hold(sim_work *work) {
  if (work) work->holders++;
  return work;
}

void sim_drop(sim_work *work) {
  if (!work || --work->holders) return;
  if (work->freed) sim_release(work->freed);
  free(work);
}

void sim_do(sim_work *work) {
  if (work->launch.kernel)
    sim_keep_fault(work->device, sim_run_launch(&work->launch, work->own, work->device));
  else if (work->from)
    memmove(work->to, work->from, work->bytes);
  else
    memset(work->to, work->byte, work->bytes);
}
