/* Launching the kernels of device sources, whose code is in an image that the device compiler made. */
#ifndef TEFF_GPU_SRC_IMAGE_H
#define TEFF_GPU_SRC_IMAGE_H

#include "runtime.h"

#include <teff/gpu/image.h>

/* One launch. */
typedef struct gpu_visit {
  const teff_impl_gpu_kernel *kernel;
  char *arguments;
  const teff_impl_gpu_site *site; /* NULL if there is no code for it */
  bool locked;
  struct teff_impl_gpu_mirror *mirror; /* the device's, once the globals have been sent */
} gpu_visit;

const teff_impl_gpu_site *teff_impl_gpu_find_site(const teff_impl_gpu_kernel *kernel, const char *name);

/* Whether the launch copies globals or prints, each time that it runs. */
bool teff_impl_gpu_needs_host(const teff_impl_record *record);

/* Gives the device all that the launch needs of the host's. It may take the lock, which the caller then gives back. */
teff_status teff_impl_gpu_begin_visit(const teff_impl_gpu_call *call);

/* Keeps other threads from the copies of globals and from the log. Its holder may take it again. */
void teff_impl_gpu_lock_images(void);
void teff_impl_gpu_unlock_images(void);

/* The copies of an image's globals, on each device. The first and last need no GPU, and all but those and `holds` need
 * the lock. */
struct teff_impl_gpu_mirror *teff_impl_gpu_make_mirror(const teff_impl_gpu_image *image);
bool teff_impl_gpu_mirror_holds(const struct teff_impl_gpu_mirror *mirror, const void *pointer);
gpu_error teff_impl_gpu_send_globals(gpu_visit *visit, const gpu_device *device);
gpu_error teff_impl_gpu_fetch_globals(const gpu_visit *visit, const gpu_queue *queue);
void teff_impl_gpu_free_mirror(struct teff_impl_gpu_mirror *mirror);

/* What kernels print. Opening it needs the lock. */
gpu_error teff_impl_gpu_open_log(gpu_device *device);
gpu_error teff_impl_gpu_print_log(gpu_device *device);

#endif
