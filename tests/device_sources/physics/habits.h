/* What old codes do with static memory. */
#ifndef PHYSICS_HABITS_H
#define PHYSICS_HABITS_H

struct totals {
  double energy;
  int hot;
};

extern struct totals totals;

double fit(int i, double refit);
void clear_words(int *words, int count);
double initial(int i);
void *grab(unsigned bytes);
void keep(double **where, int count, ...);

#endif
