/* The checked build's environment variables, which are read once. */
#include <teff/core/checked_backend.h>

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_MEMBERS = 64 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static teff_impl_settings settings = {.team_size = 4};

static const char *variable(const char *name) {
  const char *const text = getenv(name);
  return text && *text ? text : NULL;
}

static void complain(const char *name, const char *wanted) {
  snprintf(settings.complaint, sizeof settings.complaint, "%s is '%.40s'; set it to %s", name, variable(name), wanted);
}

static bool parse(const char *text, uint64_t *number) {
  char *end;
  *number = strtoull(text, &end, 10);
  return isdigit((unsigned char)*text) && !*end && *number <= INT64_MAX;
}

static void read_settings(void) {
  const char *const guard = variable("TEFF_GUARD"), *const seed = variable("TEFF_SHUFFLE");
  const char *const members = variable("TEFF_TEAM_SIZE");
  if (guard && strcmp(guard, "pages") == 0)
    settings.guard = TEFF_IMPL_GUARD_PAGES;
  else if (guard && strcmp(guard, "off") == 0)
    settings.guard = TEFF_IMPL_GUARD_OFF;
  else if (guard && strcmp(guard, "keys") != 0)
    complain("TEFF_GUARD", "keys, pages or off");

  uint64_t number;
  if (seed && parse(seed, &number))
    settings.shuffle = number + 1;
  else if (seed)
    complain("TEFF_SHUFFLE", "a seed from 0 to 2^63 - 1");

  if (members && parse(members, &number) && number >= 1 && number <= MOST_MEMBERS && !(number & (number - 1)))
    settings.team_size = (int)number;
  else if (members)
    complain("TEFF_TEAM_SIZE", "a power of two from 1 to 64");
}

const teff_impl_settings *teff_impl_checked_settings(void) {
  pthread_once(&once, read_settings);
  return &settings;
}
