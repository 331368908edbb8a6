/* teff-info: prints what teff_device_info reports, as indented text or as JSON. */
#include <teff/core.h>

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: teff-info [--json]\n"
    "Prints Teff's backend, the device's limits, and the numeric traits as a kernel measured them on that device.\n"
    "\n"
    "  --json   print the same as one JSON object, for scripts; infinity is the string \"inf\"\n"
    "  --help   print this text\n"
    "\n"
    "The exit status is 0 on success, 1 if there is no usable device, and 2 for a wrong argument.\n";

typedef struct {
  bool json;
  int depth;
  bool first; /* whether the current object is still empty */
} printer;

static void key(printer *out, const char *name) {
  if (out->json)
    printf("%s\n%*s\"%s\": ", out->first ? "" : ",", 2 * out->depth + 2, "", name);
  else
    printf("%*s%-*s", 2 * out->depth, "", 36 - 2 * out->depth, name);
  out->first = false;
}

static void open_object(printer *out, const char *name) {
  if (out->json) {
    key(out, name);
    putchar('{');
  } else {
    printf("%*s%s\n", 2 * out->depth, "", name);
  }
  out->depth++;
  out->first = true;
}

static void close_object(printer *out) {
  out->depth--;
  if (out->json) printf("\n%*s}", 2 * out->depth + 2, "");
}

__attribute__((format(printf, 3, 4))) static void field(printer *out, const char *name, const char *format, ...) {
  key(out, name);
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  if (!out->json) putchar('\n');
}

/* The strings are names of devices and backends, which have nothing that JSON must escape. */
static void text(printer *out, const char *name, const char *value) {
  const char *const quote = out->json ? "\"" : "";
  field(out, name, "%s%s%s", quote, value, quote);
}

static void real(printer *out, const char *name, double value) {
  if (isinf(value))
    text(out, name, value > 0 ? "inf" : "-inf");
  else
    field(out, name, "%.17g", value);
}

static void print_real_traits(printer *out, const char *name, const teff_measured_real *t) {
  open_object(out, name);
  real(out, "infinity", t->infinity);
  real(out, "epsilon", t->epsilon);
  real(out, "round_error", t->round_error);
  real(out, "finite_min", t->finite_min);
  real(out, "finite_max", t->finite_max);
  real(out, "norm_min", t->norm_min);
  real(out, "denorm_min", t->denorm_min);
  real(out, "reciprocal_overflow_threshold", t->reciprocal_overflow_threshold);
  field(out, "has_quiet_NaN", "%s", t->has_quiet_NaN ? "true" : "false");
  field(out, "digits", "%d", t->digits);
  field(out, "digits10", "%d", t->digits10);
  field(out, "max_digits10", "%d", t->max_digits10);
  field(out, "radix", "%d", t->radix);
  field(out, "min_exponent", "%d", t->min_exponent);
  field(out, "max_exponent", "%d", t->max_exponent);
  field(out, "min_exponent10", "%d", t->min_exponent10);
  field(out, "max_exponent10", "%d", t->max_exponent10);
  close_object(out);
}

static void print_integer_traits(printer *out, const teff_measured_integer *t) {
  open_object(out, t->name);
  field(out, "finite_min", "%" PRId64, t->finite_min);
  field(out, "finite_max", "%" PRIu64, t->finite_max);
  field(out, "digits", "%d", t->digits);
  field(out, "digits10", "%d", t->digits10);
  close_object(out);
}

static void print_all(printer *out, const teff_device_properties *device) {
  text(out, "backend", teff_backend_name());
  field(out, "bits_version", "%d", TEFF_BITS_VERSION);
  open_object(out, "device");
  text(out, "name", device->name);
  text(out, "architecture", device->architecture);
  field(out, "number", "%d", device->device);
  field(out, "device_count", "%d", device->device_count);
  field(out, "compute_units", "%d", device->compute_units);
  field(out, "wavefront_width", "%d", device->wavefront_width);
  field(out, "max_block_threads", "%d", device->max_block_threads);
  field(out, "memory_bytes", "%" PRIu64, device->memory_bytes);
  field(out, "cache_bytes", "%" PRIu64, device->cache_bytes);
  close_object(out);
  open_object(out, "traits");
  print_real_traits(out, "float", &device->f32);
  print_real_traits(out, "double", &device->f64);
  for (int t = 0; t < TEFF_MEASURED_INTEGERS; t++) print_integer_traits(out, &device->integers[t]);
  close_object(out);
}

int main(int argc, char **argv) {
  printer out = {.first = true};
  for (int a = 1; a < argc; a++) {
    if (strcmp(argv[a], "--help") == 0) return fputs(usage, stdout) == EOF;
    if (strcmp(argv[a], "--json") != 0) {
      fprintf(stderr, "teff-info: unknown argument '%s'\n%s", argv[a], usage);
      return 2;
    }
    out.json = true;
  }

  teff_device_properties device;
  if (teff_device_info(&device)) return 1;
  if (out.json) putchar('{');
  print_all(&out, &device);
  if (out.json) puts("\n}");
  return fflush(stdout) != 0;
}
