#include "crowd.h"

/* The first runs of a trial find their data in other cores' caches. */
enum { FIRST_PAUSE = 16, MOST_DOUBLINGS = 9, TRIAL_RUNS = 3, RECENT_RUNS = 4 };

/* A node that takes the threads longer than this is worth their barrier. */
static const double cheap_node = 2e-6, waking = 10e-6;

static int pause_of(const teff_impl_crowd *crowd) { return FIRST_PAUSE << crowd->longer; }

static double least(double a, double b) { return a < b ? a : b; }

bool teff_impl_crowd_is_alone(const teff_impl_crowd *crowd) { return crowd->alone != (crowd->runs >= pause_of(crowd)); }

static void end_trial(teff_impl_crowd *crowd) {
  if (crowd->rival < crowd->recent)
    *crowd = (teff_impl_crowd){!crowd->alone, .rival = crowd->recent};
  else
    *crowd = (teff_impl_crowd){crowd->alone, .longer = crowd->longer + (crowd->longer < MOST_DOUBLINGS),
                               .rival = crowd->rival};
}

void teff_impl_crowd_learn(teff_impl_crowd *crowd, double seconds, size_t nodes) {
  const int left = pause_of(crowd) - crowd->runs++;
  if (left <= 0) {
    crowd->rival = left == 0 ? seconds : least(crowd->rival, seconds);
    if (left == 1 - TRIAL_RUNS || (!crowd->alone && seconds > 8 * crowd->recent)) end_trial(crowd);
    return;
  }
  crowd->recent = left >= RECENT_RUNS ? seconds : least(crowd->recent, seconds);
  /* The work may have grown. */
  crowd->slow = crowd->alone && seconds > 2 * crowd->rival ? crowd->slow + 1 : 0;
  if (crowd->slow == 2) *crowd = (teff_impl_crowd){0};
  if (left == 1 && !crowd->alone && crowd->recent > waking + cheap_node * (double)nodes) crowd->runs = 0;
}
