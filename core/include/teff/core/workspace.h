/* Device memory that a call borrows for work on the default stream. One block is kept from call to call, because
   allocating it can take longer than the work. */
#ifndef TEFF_CORE_WORKSPACE_H
#define TEFF_CORE_WORKSPACE_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* Starts as all zeros. */
typedef struct {
  char *memory;
  size_t bytes;
} teff_impl_workspace;

/* Makes the workspace at least `bytes` long. Growing loses its contents, and a failure leaves it empty. */
teff_status teff_impl_workspace_reserve(const char *call, teff_impl_workspace *workspace, size_t bytes);

/* Its work may still be running, as the next borrower's follows it on the stream. */
void teff_impl_workspace_return(teff_impl_workspace workspace);

/* Frees the block that is kept, and tells whether there was one. */
bool teff_impl_workspace_release(const char *call);

TEFF_IMPL_END_C

#endif
