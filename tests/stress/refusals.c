#include "refusals.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool for_good, has_refused;
static int granted;

bool ran_out(teff_status status, const char *call) {
  const bool refused = end_refusing();
  const char *const message = teff_last_error();
  has_refused |= refused;
  /* After a single refusal, the library may free its workspace and ask again. Traces and profiles go without. */
  if (!status && (!refused || !for_good || getenv("TEFF_TRACE"))) return false;
  ck_assert_msg(refused, "%s failed with memory to spare: %s", call, message);
  ck_assert_msg(status == TEFF_ERROR_MEMORY, "allocation %d: %s gave the status %d", granted, call, status);
  ck_assert_msg(strncasecmp(message, "teff_", 5) == 0 && strstr(message, "memory"), "allocation %d: %s said '%s'",
                granted, call, message);
  return true;
}

/* Finalising frees what the library keeps from call to call. */
static uint64_t run_afresh(scenario *run) {
  assert_ok(teff_init(device_info().device));
  const uint64_t hash = run();
  assert_ok(teff_finalize());
  return hash;
}

void refuse_each_allocation(scenario *run) {
  plan_refusal(-1, false);
  const uint64_t expected = run_afresh(run);
  const holdings before = library_holdings();
  for (int pass = 0; pass < 2; pass++) {
    for_good = pass;
    for (granted = 0, has_refused = true; has_refused; granted++) {
      has_refused = false;
      plan_refusal(granted, for_good);
      ck_assert_msg(run_afresh(run) == expected, "refusing allocation %d changed the results", granted);
      const int64_t leaked = library_holdings().blocks - before.blocks;
      ck_assert_msg(leaked == 0, "refusing allocation %d leaked %d blocks", granted, (int)leaked);
    }
    ck_assert_msg(granted > 1, "nothing was allocated");
  }
}
