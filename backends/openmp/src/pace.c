#include <teff/base/config.h>
#include <teff/openmp/pace.h>

#include <omp.h>

enum {
  MOST_ITEMS = 1 << 16, /* no more are worth trying alone */
  TIMED_EVERY = 7,      /* of the launches on all threads; odd, to fall out of step with a program's own cycles */
  /* The next five are multiples of the time that waking the threads takes. */
  DEADLINE = 2,
  FIRST_CREDIT = 4, /* the first launches alone find their data in other cores' caches */
  MOST_CREDIT = 256,
  PAUSE = 1024,   /* after a failed try, so that trying costs under 1% */
  RECHECK = 4096, /* spent alone before the threads are timed again, as they may have been asleep the last time */
  REPAYMENT = 16, /* a pause is longer by this many times what was lost */
};

/* Waking threads that share their cores with others can take far longer, and is no reason to do long work alone. */
static const double slowest_waking = 20e-6;

/* The shortest launch that has been seen on this many threads. */
static _Thread_local struct {
  int threads;
  double seconds;
} waking;

static _Thread_local double alone_since_recheck;

static double lesser(double a, double b) { return a < b ? a : b; }

void teff_impl_pace_begin(teff_impl_pace *pace, teff_impl_habit *habit, teff_index count, int threads) {
#ifdef TEFF_CHECKED
  threads = 1; /* races must have their chance to show */
#endif
  if (count < 2 || count > MOST_ITEMS || threads < 2) return;
  const bool alone = count <= habit->alone_up_to && threads == waking.threads;
  if ((!alone && ++habit->untimed < TIMED_EVERY) || omp_in_parallel()) return;
  if (!alone) habit->untimed = 0;
  if (threads != waking.threads) waking.seconds = slowest_waking;
  waking.threads = threads;
  const double now = omp_get_wtime();
  *pace = (teff_impl_pace){habit, count, now, now + DEADLINE * waking.seconds, alone, false};
}

bool teff_impl_pace_is_overdue(teff_impl_pace *pace) { return pace->overdue = omp_get_wtime() > pace->deadline; }

static void learn_from_all_threads(teff_impl_habit *habit, teff_index count, double seconds) {
  waking.seconds = lesser(waking.seconds, seconds);
  if (habit->pause > 0) habit->pause -= (float)(TIMED_EVERY * seconds);
  if (habit->pause > 0 || seconds > DEADLINE * waking.seconds) return;
  const bool rechecked = habit->alone_up_to == 0 && habit->credit > 0;
  habit->alone_up_to = count;
  if (!rechecked) habit->credit = (float)(FIRST_CREDIT * waking.seconds);
}

static void learn_from_alone(teff_impl_habit *habit, teff_index count, double seconds, bool finished) {
  const double saved = (finished ? waking.seconds : 0) - seconds;
  habit->credit = (float)lesser(habit->credit + saved, MOST_CREDIT * waking.seconds);
  alone_since_recheck += seconds;
  if (habit->credit < 0) {
    habit->alone_up_to = count / 2;
    habit->pause = (float)(PAUSE * waking.seconds - REPAYMENT * habit->credit);
    habit->credit = 0;
  } else if (alone_since_recheck > RECHECK * waking.seconds) {
    habit->alone_up_to = 0;
    alone_since_recheck = 0;
  }
}

void teff_impl_pace_learn(teff_impl_pace *pace) {
  const double seconds = omp_get_wtime() - pace->start;
  if (pace->alone)
    learn_from_alone(pace->habit, pace->count, seconds, !pace->overdue);
  else
    learn_from_all_threads(pace->habit, pace->count, seconds);
  pace->habit = NULL;
  pace->alone = false;
}
