/* Running a launch on the calling thread alone, once it has proved cheaper than waking the others.

   Such a launch is still cut into one share for each thread. The caller takes them in turn and reads the clock between
   them; once it is overdue, all threads take the rest. A wrong guess therefore costs about one share. */
#ifndef TEFF_OPENMP_PACE_H
#define TEFF_OPENMP_PACE_H

#include <teff/core/box.h>

TEFF_IMPL_BEGIN_C

/* What one host thread has learnt of one launch in the source. It starts as all zeros. Times are in seconds. */
typedef struct {
  teff_index alone_up_to; /* items */
  float credit;           /* what running alone has saved, and may lose again */
  float pause;            /* to be spent on all threads before the next try */
  unsigned untimed;       /* launches on all threads since the last that was timed */
} teff_impl_habit;

/* One launch's course. */
typedef struct {
  teff_impl_habit *habit; /* NULL unless the launch is timed */
  teff_index count;
  double start, deadline;
  bool alone, overdue;
} teff_impl_pace;

/* Decides whether a launch of `count` items on `threads` starts alone. `pace` starts as all zeros. */
void teff_impl_pace_begin(teff_impl_pace *pace, teff_impl_habit *habit, teff_index count, int threads);

/* For a launch that runs alone, before each share but the first. If it is true, the caller leaves the region. */
bool teff_impl_pace_is_overdue(teff_impl_pace *pace);

void teff_impl_pace_learn(teff_impl_pace *pace);

/* After the parallel region: whether it must be entered again, by all threads. */
TEFF_IMPL_INLINE bool teff_impl_pace_again(teff_impl_pace *pace) {
  if (!pace->habit) return false;
  teff_impl_pace_learn(pace);
  return pace->overdue;
}

/* The items that the next parallel region is to be told of, as it wakes no thread for one. */
TEFF_IMPL_INLINE teff_index teff_impl_pace_items(const teff_impl_pace *pace, teff_index count) {
  return pace->alone ? 1 : count;
}

TEFF_IMPL_END_C

#endif
