/* Named ranges for the vendors' profilers. They are on only while such a profiler is attached. */
#define _POSIX_C_SOURCE 200809L
#include "tools.h"

#include <dlfcn.h>
#include <stdlib.h>

#ifdef TEFF_IMPL_NVTX
#include <nvtx3/nvToolsExt.h>
#endif

typedef struct {
  int (*push)(const char *name);
  int (*pop)(void);
} range_calls;

static range_calls nvtx, roctx;

/* NVTX finds its tool through this variable, which nsys and ncu set. */
static void find_nvtx(void) {
#ifdef TEFF_IMPL_NVTX
  if (getenv("NVTX_INJECTION64_PATH")) nvtx = (range_calls){nvtxRangePushA, nvtxRangePop};
#endif
}

/* NULL looks among the libraries that the process has already. */
static bool find_roctx_in(const char *file) {
  void *const library = dlopen(file, RTLD_LAZY);
  if (!library) return false;
  if (teff_impl_find_function(library, "roctxRangePushA", &roctx.push) &&
      teff_impl_find_function(library, "roctxRangePop", &roctx.pop))
    return true;
  roctx.push = NULL;
  dlclose(library);
  return false;
}

/* rocprofv3 sets the first variable, and listens to the SDK's library. Its forerunners listen to roctracer's. */
static void find_roctx(void) {
  if (find_roctx_in(NULL)) return;
  if (getenv("ROCP_TOOL_LIBRARIES") &&
      (find_roctx_in("librocprofiler-sdk-roctx.so") || find_roctx_in("librocprofiler-sdk-roctx.so.1")))
    return;
  if ((getenv("ROCP_TOOL_LIBRARIES") || getenv("ROCTRACER_DOMAIN") || getenv("ROCPROFILER_ROCTX_TRACE")) &&
      !find_roctx_in("libroctx64.so"))
    find_roctx_in("libroctx64.so.4");
}

bool teff_impl_ranges_start(void) {
  find_nvtx();
  find_roctx();
  return nvtx.push || roctx.push;
}

void teff_impl_range_push(const char *name) {
  if (nvtx.push) nvtx.push(name);
  if (roctx.push) roctx.push(name);
}

void teff_impl_range_pop(void) {
  if (roctx.pop) roctx.pop();
  if (nvtx.pop) nvtx.pop();
}
