/* The device's limits, and its arithmetic as a kernel measures it. */
#ifndef TEFF_CORE_DEVICE_H
#define TEFF_CORE_DEVICE_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* Each field means what the trait of that name does. A float's values are widened. */
typedef struct teff_measured_real {
  double infinity, epsilon, round_error, finite_min, finite_max, norm_min, denorm_min, reciprocal_overflow_threshold;
  int digits, digits10, max_digits10, radix, min_exponent, max_exponent, min_exponent10, max_exponent10;
  bool has_quiet_NaN;
} teff_measured_real;

/* The same for an integer type. */
typedef struct teff_measured_integer {
  const char *name; /* as C spells the type */
  int64_t finite_min;
  uint64_t finite_max;
  int digits, digits10;
} teff_measured_integer;

/* bool, the three chars, and the signed and unsigned short, int, long and long long. */
enum { TEFF_MEASURED_INTEGERS = 12 };

/* What teff_device_info reports. */
typedef struct teff_device_properties {
  char name[256];
  char architecture[64]; /* such as "x86_64", "sm_90" or "gfx90a" */
  int device, device_count;
  int compute_units;      /* a GPU's multiprocessors, or the CPU threads that a launch uses */
  int wavefront_width;    /* 1 on a CPU */
  int max_block_threads;  /* 1 on a CPU */
  uint64_t memory_bytes;  /* all of TEFF_DEVICE, used or not */
  uint64_t cache_bytes;   /* the last level, or 0 if the platform does not say */
  uint64_t scratch_bytes; /* that the pool of temporaries holds on the device, lent or not */
  teff_measured_real f32, f64;
  teff_measured_integer integers[TEFF_MEASURED_INTEGERS];
} teff_device_properties;

/* Describes the default stream's device. It runs a small kernel and waits for it. */
teff_status teff_device_info(teff_device_properties *properties);

TEFF_IMPL_END_C

#endif
