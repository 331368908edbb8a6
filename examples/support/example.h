/* What the applications share: checked options, a progress line and a hash of the result. */
#ifndef TEFF_EXAMPLE_H
#define TEFF_EXAMPLE_H

#include <teff/teff.h>

/* An option is written `--name value` or `--name=value`. Its variable holds the default, which --help shows. */
typedef struct {
  const char *name, *help;
  int64_t *integer;
  double *real;
  const char **text;
  bool *flag;
  int64_t least, most;
  double low, high;
} example_option;

example_option example_integer(const char *name, int64_t *value, int64_t least, int64_t most, const char *help);
example_option example_real(const char *name, double *value, double low, double high, const char *help);
example_option example_path(const char *name, const char **value, const char *help);
example_option example_flag(const char *name, bool *value, const char *help);

enum { EXAMPLE_RUN = -1, EXAMPLE_USAGE = 2 };

/* Returns EXAMPLE_RUN, or the status to exit with: 0 after --help, and EXAMPLE_USAGE after a bad argument. It prints
   only if `speak` is true, which under MPI is for one rank. */
int example_parse(int argc, char **argv, const char *about, const example_option *options, size_t count, bool speak);

/* Seconds since some fixed moment. */
double example_seconds(void);

/* Reports on stderr that `done` of `total` things, such as "steps", are done. Call it as often as you like, from one
   thread: it is silent for two seconds, then rewrites one line on a terminal, and adds a line to a log every ten. */
void example_progress(const char *things, int64_t done, int64_t total);

/* Clears the progress line, so that something else can be printed. */
void example_progress_clear(void);

/* Clears it for good. A loop that reaches its total need not call this. */
void example_progress_end(void);

typedef struct {
  double mean, error;
} example_estimate;

/* The mean of two or more independent values, and its standard error. */
example_estimate example_mean(const double *values, int64_t count);

/* The finaliser of SplitMix64. */
TEFF_FUNCTION uint64_t example_mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return x ^ x >> 31;
}

/* An array's hash is the wrapping sum of these terms, so teff_sum_u64 gathers it from any devices and ranks. */
TEFF_FUNCTION uint64_t example_hash_term(teff_index index, double value) {
  return example_mix(example_mix((uint64_t)index + 1) ^ teff_f64_as_u64(value));
}

TEFF_FUNCTION uint64_t example_hash(const double *values, teff_index count) {
  uint64_t hash = 0;
  for (teff_index i = 0; i < count; i++) hash += example_hash_term(i, values[i]);
  return hash;
}

#endif
