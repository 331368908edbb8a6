/* The user's regions. */
#include "../graph.h"
#include "tools.h"

#include <teff/core/tools.h>

#include <string.h>

static _Thread_local int64_t depth;

/* Regions that were opened in a recording, and so are opened at each run of its graph instead. */
static _Thread_local int64_t recorded, unclosed;

static teff_status push(const char *name) {
  const unsigned tools = teff_impl_tools();
  if (tools & PROFILE && !teff_impl_profile_push(name))
    return teff_impl_error(TEFF_ERROR_MEMORY, "teff_region_push: out of host memory for '%s'", name);
  if (tools & KOKKOS) {
    teff_impl_take_turn();
    teff_impl_kokkos_push(name);
    teff_impl_end_turn();
  }
  if (tools & RANGES) teff_impl_range_push(name);
  depth++;
  return TEFF_OK;
}

static teff_status pop(void) {
  if (depth == 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_region_pop: this thread has no open region");
  depth--;
  const unsigned tools = teff_impl_tools();
  if (tools & RANGES) teff_impl_range_pop();
  if (tools & KOKKOS) {
    teff_impl_take_turn();
    teff_impl_kokkos_pop();
    teff_impl_end_turn();
  }
  if (tools & PROFILE) teff_impl_profile_pop();
  return TEFF_OK;
}

static teff_status push_again(void *name, teff_impl_stream *stream) {
  (void)stream;
  return push(name);
}

static teff_status pop_again(void *unused, teff_impl_stream *stream) {
  (void)unused, (void)stream;
  return pop();
}

teff_status teff_region_push(const char *name) {
  if (!name) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the name is NULL", __func__);
  teff_impl_stream *const stream = teff_impl_tools_see_steps() ? teff_impl_own_recording() : NULL;
  if (!stream) return push(name);
  const teff_status status = teff_impl_record_call(__func__, push_again, name, strlen(name) + 1, stream);
  if (!status) recorded++, unclosed++;
  return status;
}

static teff_status record_pop(void) {
  teff_impl_stream *const stream = teff_impl_own_recording();
  const teff_status status = stream ? teff_impl_record_call("teff_region_pop", pop_again, "", 1, stream) : TEFF_OK;
  if (!status) unclosed--;
  return status;
}

teff_status teff_region_pop(void) {
  if (recorded == 0) return pop();
  const teff_status status = unclosed ? record_pop() : TEFF_OK;
  if (!status) recorded--;
  return status;
}

teff_status teff_impl_close_recorded_regions(void) {
  teff_status status = TEFF_OK;
  while (!status && unclosed) status = record_pop();
  return status;
}
