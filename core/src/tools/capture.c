/* Tools' waits. One for any stream would break a graph's capture, so tools make none during one. */
#include "tools.h"

enum { MOST_STREAMS = 64 };

/* Those that a step has found being captured, which cannot be destroyed while they are. Under the turn. */
static const teff_stream *captured[MOST_STREAMS];
static int count;

static bool is_captured(const teff_stream *handle) {
  const teff_impl_stream *const stream = teff_impl_find_stream(handle);
  return stream && teff_impl_backend_is_capturing(stream);
}

bool teff_impl_during_capture(const teff_stream *stream) {
  if (!teff_impl_running()) return false;
  const bool own = stream && is_captured(stream);
  if (!own && __atomic_load_n(&count, __ATOMIC_RELAXED) == 0) return is_captured(NULL);
  teff_impl_take_turn();
  int left = 0;
  for (int n = 0; n < count; n++)
    if (captured[n] != stream && is_captured(captured[n])) captured[left++] = captured[n];
  if (own && left < MOST_STREAMS) captured[left++] = stream;
  __atomic_store_n(&count, left, __ATOMIC_RELAXED);
  teff_impl_end_turn();
  return left > 0 || is_captured(NULL);
}

teff_status teff_impl_tool_wait(const char *call) {
  return teff_impl_running() && !teff_impl_during_capture(NULL) ? teff_impl_backend_wait(call) : TEFF_OK;
}
