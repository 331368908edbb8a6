/* Registering an image with the runtime, and readying it for a launch. */
#include "image.h"

#include <teff/backend/register.h>
#include <teff/gpu/map.h>

/* On NVIDIA a thread has 1 kB of stack unless the compiler can tell that it needs more. */
enum { RECURSION_STACK_BYTES = 8192 };

static size_t table_bytes(const teff_impl_gpu_image *image) {
  return sizeof(teff_impl_gpu_map) + (image->named_count + image->function_count) * sizeof(void *);
}

void teff_impl_gpu_add_image(teff_impl_gpu_image *image) {
  image->mirror = teff_impl_gpu_make_mirror(image);
  image->registration = teff_impl_vendor_add_image(image, table_bytes(image));
}

void teff_impl_gpu_remove_image(teff_impl_gpu_image *image) {
  teff_impl_vendor_remove_image(image->registration);
  teff_impl_gpu_free_mirror(image->mirror);
  image->mirror = NULL;
}

const teff_impl_gpu_site *teff_impl_gpu_find_site(const teff_impl_gpu_kernel *kernel, const char *name) {
  const teff_impl_gpu_site *site = kernel->sites;
  while (site && site->entry && site->number != kernel->number) site++;
  const bool agrees = site && site->entry && site->common.kind == kernel->common.kind &&
                      site->common.value_bytes == kernel->common.value_bytes &&
                      site->common.argument_bytes == kernel->common.argument_bytes && strcmp(site->name, name) == 0;
  return agrees ? site : NULL;
}

static bool needs_host(const teff_impl_gpu_site *site, const char *arguments) {
  if (site->use_count || site->prints) return true;
  for (size_t n = 0; n < site->slot_count; n++) {
    const void *pointer;
    memcpy(&pointer, arguments + site->slots[n], sizeof pointer);
    if (teff_impl_gpu_mirror_holds(site->image->mirror, pointer)) return true;
  }
  return false;
}

/* A launch that has no code is left to report that. */
bool teff_impl_gpu_needs_host(const teff_impl_record *record) {
  const teff_impl_gpu_kernel *const kernel = (const teff_impl_gpu_kernel *)record->kernel;
  if (kernel->entry) return false;
  const teff_impl_gpu_site *const site = teff_impl_gpu_find_site(kernel, record->launch.kernel);
  return !site || !site->image->mirror || needs_host(site, (const char *)record->arguments);
}

static teff_status reserve_stack(const teff_impl_launch *launch) {
  const char *const setting = getenv("TEFF_STACK_BYTES");
  char *end = NULL;
  const long long bytes = setting ? strtoll(setting, &end, 10) : (long long)RECURSION_STACK_BYTES;
  if (setting && (*end || bytes < 1 || bytes > 512 * 1024))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "TEFF_STACK_BYTES is '%s'; set it to 1 to 524288",
                                  setting);
  const gpu_error error = teff_impl_vendor_reserve_stack((size_t)bytes);
  if (!error) return TEFF_OK;
  (void)GPU(GetLastError)();
  return teff_impl_launch_error(launch, TEFF_ERROR_MEMORY,
                                "no room for stacks of %lld bytes, for recursion: %s; lower TEFF_STACK_BYTES", bytes,
                                GPU(GetErrorString)(error));
}

teff_status teff_impl_gpu_begin_visit(const teff_impl_gpu_call *call) {
  gpu_visit *const visit = call->visit;
  const teff_impl_launch *const launch = &call->launch;
  if (!visit->site)
    return teff_impl_launch_error(launch, TEFF_ERROR_DEVICE, "the program has no GPU code for this launch; %s",
                                  visit->kernel->sites ? "clang and the C compiler must read its file alike"
                                                       : "link it with teff-cc, or give its target device sources");
  teff_impl_gpu_image *const image = visit->site->image;
  if (!image->mirror)
    return teff_impl_launch_error(launch, TEFF_ERROR_MEMORY, "its GPU code has been unloaded, or found no host memory");
  gpu_device *const device = teff_impl_gpu_queue(call->stream)->device;
  const bool bound = teff_impl_gpu_is_bound(&image->file, device), copies = needs_host(visit->site, visit->arguments);
  if (bound && !copies) return TEFF_OK;

  /* A captured graph would run without the copies and the printing, and a first launch would wait. */
  const bool sets_up =
      image->prints || image->recurses || image->translates || image->named_count || image->function_count;
  if (!copies && !sets_up) return TEFF_OK;
  if (teff_impl_backend_is_capturing(call->stream))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, TEFF_IMPL_CAPTURE_REFUSAL);
  const teff_status status = !bound && image->recurses ? reserve_stack(launch) : TEFF_OK;
  if (status) return status;

  teff_impl_gpu_lock_images();
  visit->locked = true;
  gpu_error error = image->prints ? teff_impl_gpu_open_log(device) : GPU(Success);
  if (!error) error = teff_impl_gpu_send_globals(visit, device);
  return error ? teff_impl_gpu_report_error(launch->call, launch->kernel, error) : TEFF_OK;
}
