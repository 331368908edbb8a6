/* Printing what the kernels of device sources have logged. */
#include "image.h"

#include <teff/gpu/log.h>

static pthread_mutex_t image_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void teff_impl_gpu_lock_images(void) { pthread_mutex_lock(&image_lock); }

void teff_impl_gpu_unlock_images(void) { pthread_mutex_unlock(&image_lock); }

gpu_error teff_impl_gpu_open_log(gpu_device *device) {
  teff_impl_gpu_reporter *const to = &device->reporter;
  if (to->output) return GPU(Success);
  teff_impl_gpu_log *output = NULL;
  gpu_error error = to->logged ? GPU(Success) : GPU(Malloc)((void **)&to->logged, sizeof *to->logged);
  if (!error) error = teff_impl_gpu_zero(device, to->logged, sizeof *to->logged);
  if (!error) error = teff_impl_vendor_pin((void **)&output, sizeof *output);
  if (error) return error;
  memset(output, 0, sizeof *output);
  __atomic_store_n(&to->output, output, __ATOMIC_RELEASE);
  return error;
}

/* Any other stream may have been closed by now. */
static FILE *stream_of(const teff_impl_phrase *phrase) {
  if (phrase->stream == TEFF_IMPL_STDOUT || phrase->stream == (uintptr_t)stdout) return stdout;
  if (phrase->stream == TEFF_IMPL_STDERR || phrase->stream == (uintptr_t)stderr) return stderr;
  teff_impl_fail_on_host("fprintf", "a kernel on a GPU prints to stdout or stderr, and not to the stream at",
                         teff_impl_unsigned(phrase->stream));
  return NULL;
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void print(const teff_impl_phrase *phrase) {
  FILE *const to = stream_of(phrase);
  const char *const format = phrase->conversion;
  double real;
  memcpy(&real, &phrase->bits, sizeof real);
  if (to) switch (phrase->kind) {
    case TEFF_IMPL_PHRASE_TEXT:
      fprintf(to, format, phrase->width, phrase->precision, (const char *)(phrase + 1));
      break;
    case TEFF_IMPL_PHRASE_INT: fprintf(to, format, phrase->width, phrase->precision, (int)phrase->bits); break;
    case TEFF_IMPL_PHRASE_LONG: fprintf(to, format, phrase->width, phrase->precision, (long long)phrase->bits); break;
    default: fprintf(to, format, phrase->width, phrase->precision, real); break;
    }
}

gpu_error teff_impl_gpu_print_log(gpu_device *device) {
  teff_impl_gpu_log *const output = __atomic_load_n(&device->reporter.output, __ATOMIC_ACQUIRE);
  if (!output || !__atomic_load_n(&output->written, __ATOMIC_RELAXED)) return GPU(Success);
  /* Kernels on other streams may still be printing, and the lock holds back new ones. */
  teff_impl_gpu_lock_images();
  gpu_error error = GPU(DeviceSynchronize)();
  if (!error) {
    const char *next = (const char *)output->phrases;
    for (; ((const teff_impl_phrase *)next)->bytes; next += ((const teff_impl_phrase *)next)->bytes)
      print((const teff_impl_phrase *)next);
    if (output->overflowed)
      fprintf(stderr, "teff: kernels printed more between two waits than the GPU can hold, and the rest is lost\n");
    memset(output, 0, (size_t)(next - (const char *)output));
    error = teff_impl_gpu_zero(device, device->reporter.logged, sizeof(uint64_t));
  }
  teff_impl_gpu_unlock_images();
  return error;
}
