/* Each allocation fails in turn while Teff starts on a GPU. That happens once in a process, so this has its own main.
 */
#include "watch.h"

#include <stdio.h>
#include <string.h>

enum { SKIPPED = 77 };

int main(void) {
  teff_set_error_handler(teff_return_on_error, NULL);
  for (int granted = 0;; granted++) {
    plan_refusal(granted, true);
    begin_refusing();
    const teff_status status = teff_init(0);
    const bool refused = end_refusing();
    if (strstr(teff_last_error(), "no usable GPU")) return SKIPPED;
    if (!refused) return status || granted == 0 || teff_fence() || teff_finalize();
    if (!status || !strstr(teff_last_error(), "out of memory") || library_holdings().blocks != 0) {
      printf("refusing allocation %d gave the status %d, and left %d blocks\n", granted, status,
             (int)library_holdings().blocks);
      return 1;
    }
  }
}
