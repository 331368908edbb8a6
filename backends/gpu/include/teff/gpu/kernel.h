/* The descriptor of a place that launches, in a kernel file or in a device source. */
#ifndef TEFF_GPU_KERNEL_H
#define TEFF_GPU_KERNEL_H

#include <teff/core/record.h>

/* The build defines it for AMD. */
#ifndef TEFF_IMPL_ARCHITECTURES
#define TEFF_IMPL_ARCHITECTURES NULL
#endif

TEFF_IMPL_BEGIN_C

/* Device variables are not shared between files or images, so each has a kernel that sets its own reporter. */
typedef struct {
  const void *bind;
  uint64_t bound;            /* a bit for each device */
  const char *architectures; /* what it was built for, with commas, or NULL if that is left to the runtime */
} teff_impl_gpu_file;

typedef struct {
  teff_impl_kernel common;
  void (*join)(void *into, const void *later);
  /* In a kernel file. */
  const void *entry;
  teff_impl_gpu_file *file;
  /* In a device source, whose entries are made when the program is linked: the file's sites, and this one's number. */
  const struct teff_impl_gpu_site *sites;
  int number;
  /* A kernel file's loop over narrow arrays has a second entry, whose threads take several indices each. */
  const void *batched_entry;
} teff_impl_gpu_kernel;

TEFF_IMPL_END_C

static inline __attribute__((unused)) teff_status teff_impl_set_off(const teff_impl_record *record) {
  return teff_impl_is_array(record->kernel->kind) ? teff_impl_run_array(record) : teff_impl_run(record);
}

#endif
