/* What a GPU cannot run. CASE chooses the body of `culprit`. */
#include <stdio.h>
#include <stdlib.h>

double helper(int i);

#if CASE == 5
_Thread_local int per_thread;
#endif

#if CASE == 7
int namesake(void);
int namesake(void) {
  static int calls;
  return calls++;
}
#endif

static double culprit(int i) {
#if CASE == 1
  return fopen("table", "r") ? i : 0;
#elif CASE == 2
  return (double)(size_t)malloc((size_t)i);
#elif CASE == 3
  return (double)(i / 3.0L + 1);
#elif CASE == 4
  __asm__ volatile("nop");
  return i;
#elif CASE == 5
  return per_thread + i;
#elif CASE == 6
  double cells[i + 1];
  for (int c = 0; c <= i; c++) cells[c] = c;
  return cells[i * i % (i + 1)];
#elif CASE == 7
  static int calls;
  return i + calls++;
#elif CASE == 8
  return (double)((unsigned __int128)i << (i & 127));
#endif
}

double helper(int i) { return culprit(i) + 1; }
